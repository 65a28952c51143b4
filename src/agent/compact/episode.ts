import type { AskOptions } from "../../answer/answer.ts";
import { askDirect } from "../../answer/direct.ts";
import type { ChatRequest, Message } from "../../model/language/language-model.ts";
import type { Context } from "../../search/context.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { nameKey } from "../../text/words.ts";
import { failing, verdictOf } from "../../verify/verdict.ts";
import { cached } from "../call-cache.ts";
import { type Briefing, type Episode, type Move, type Outcome, unfinished } from "../episode.ts";
import type { Emit } from "../events.ts";
import { inertLine } from "../inert.ts";
import { newOptions, type Option, optionsText } from "./candidates.ts";
import { composeDecline, composePick } from "./compose.ts";
import { constraintFor, parseChoice } from "./grammar.ts";

export const SYSTEM_PROMPT = `You answer a traveller by choosing from lettered places, each with numbered lines. Reply with one JSON object:
{"pick": "<line>"} for the line that answers, or {"pick": "<letter>"} if the place is right but no line answers;
{"search": "<other words>"} to look again;
{"decline": true} if no place fits.`;
const REPAIR_REQUEST =
  "Reply with only one JSON object: a pick of a listed letter or line, a search, or decline.";

/** With the harness's own, these make the three searches that the other protocol allows. */
const MOST_SEARCHES = 2;
const MOST_TOKENS = 96;

const askAgain = (context: Context, query: string, options: AskOptions) => askDirect(query, options, context);

/** For tiny models and slow devices: the harness retrieves, and the model picks, searches again or declines. */
export class CompactEpisode implements Episode {
  readonly protocol = "compact";
  readonly briefing: Briefing;
  readonly messages: Message[];
  calls = 0;
  capped = false;
  outcome: Outcome | undefined;
  readonly #opening: Option[];
  #options: Option[];
  #repaired = false;

  constructor(briefing: Briefing, opening = newOptions(briefing.direct, [], briefing)) {
    const { request, earlier, wording } = briefing;
    this.briefing = briefing;
    this.#opening = opening;
    this.#options = opening;
    const asked = [
      ...earlier.map(({ question }) => `Earlier: ${inertLine(question)}`),
      `Question: ${inertLine(request.text)}`,
    ];
    this.messages = [
      { role: "system", content: wording.system ?? SYSTEM_PROMPT },
      { role: "user", content: [...asked, optionsText(opening)].join("\n") },
    ];
  }

  reset(): CompactEpisode {
    return new CompactEpisode(this.briefing, this.#opening);
  }

  prompt(): ChatRequest {
    const keys = this.#options.map(({ key }) => key);
    const constraint = constraintFor(keys, this.calls < MOST_SEARCHES);
    return { messages: [...this.messages], constraint, maxTokens: MOST_TOKENS };
  }

  async step({ text: final, finish }: Move, emit: Emit = () => {}): Promise<void> {
    if (this.outcome) throw new Error("This episode is over; reset it to play again.");
    this.messages.push({ role: "assistant", content: final });
    const choice = parseChoice(final);
    if (!choice)
      return this.#reject(unfinished(finish === "length" ? "truncated" : "no_answer", final), emit);
    if ("search" in choice) {
      if (++this.calls <= MOST_SEARCHES) return this.#search(choice.search, emit);
      this.capped = true;
      return this.#reject(unfinished("over_budget", final), emit);
    }
    const option = "pick" in choice && this.#options.find(({ key }) => key === choice.pick);
    if (option === undefined) {
      const verdict = verdictOf(failing("object", "picks something that was not retrieved"));
      return this.#reject({ ending: "ok", final, verdict }, emit);
    }
    const answer = option
      ? composePick(option, this.#options, this.briefing)
      : composeDecline(this.#options, this.briefing);
    this.outcome = { ending: "ok", final, verdict: verdictOf([]), answer };
  }

  /** A reply that the grammar would not have admitted gets one more try. */
  #reject(outcome: Outcome, emit: Emit): void {
    if (this.#repaired || !this.briefing.repairs) this.outcome = outcome;
    else {
      this.#repaired = true;
      const request = this.capped ? "No searches are left. Pick or decline." : REPAIR_REQUEST;
      this.messages.push({ role: "user", content: request });
      emit({ type: "repair", request });
    }
  }

  /** The model's words, kept to the town that the question names. */
  #queryFor(words: string): string {
    const { request, assist } = this.briefing;
    const town = assist ? mainMention(request.mentions)?.senses[0]?.area.name : undefined;
    return town && !nameKey(words).includes(nameKey(town)) ? `${words} in ${town}` : words;
  }

  async #search(words: string, emit: Emit): Promise<void> {
    const { request, context } = this.briefing;
    const call = { id: `call_${this.calls}`, name: "search", arguments: { query: words } };
    emit({ type: "call", call });
    let found: Option[] = [];
    try {
      if (words.trim()) {
        const asking = { at: request.anchor, now: request.now };
        const answer = await cached(askAgain, context, this.#queryFor(words), asking);
        found = newOptions(answer, this.#options, this.briefing);
      }
    } catch (error) {
      const text = `search error: ${(error as Error).message}`;
      this.outcome = { ending: "backend_error", error: text };
      return emit({ type: "result", call, status: "failed", text, refs: [], handles: [] });
    }
    this.#options = [...this.#options, ...found];
    const text = found.length > 0 ? optionsText(found) : "(no other places found)";
    this.messages.push({ role: "user", content: text });
    const refs = found.filter(({ evidence }) => !evidence).map(({ place }) => place.ref);
    emit({ type: "result", call, status: "ok", text, refs, handles: [] });
  }
}
