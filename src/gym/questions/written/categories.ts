import { inertLine } from "../../../agent/inert.ts";
import type { Place } from "../../../pack/records.ts";
import { nameKey, words } from "../../../text/words.ts";
import { withoutHost } from "../../formats.ts";
import type { Category, Fault, Writer } from "../category.ts";
import type { Draft } from "../draft.ts";
import { leaksName } from "../filters.ts";
import { inventedName, whereWordings } from "../map/names.ts";
import type { Survey } from "../survey.ts";
import { voiced } from "../voice.ts";
import { drawSubject, recordOf, rivalsOf, type Subject } from "./passages.ts";
import type { Scribe } from "./scribe.ts";
import { CHECKS, TASKS, VOICES } from "./tasks.ts";

// A model writes each question, and is believed in nothing that code or a second reading can check.

const QUESTION_WORDS = { least: 2, most: 60 };
const LONGEST_ANSWER = 40;
const MOST_GOLDS = 3;
/** Room for a whole article, when a fact must be in none of it. */
const WHOLE_RECORD = 12_000;
const GETTING_THERE =
  /\b(?:\d+ ?(?:k?m|min\w*|miles?)|walk|bus|tram|ferry|metro|next to|opposite|behind|across from)\b/i;
const SEES_PASSAGE = /\b(?:passage|the text|the listing|the description)\b/i;

/** Whether a text has these words in a row. */
const holds = (text: string, part: string) =>
  nameKey(part) !== "" && ` ${words(text).join(" ")} `.includes(` ${words(part).join(" ")} `);

class Author {
  readonly #scribe: Scribe;
  readonly #survey: Survey;

  constructor(scribe: Scribe, survey: Survey) {
    this.#scribe = scribe;
    this.#survey = survey;
  }

  /** A question that describes a place. With several that fit, a recommendation has several golds. */
  async describing(task: "find" | "recommend" | "partial"): Promise<Draft | Fault | undefined> {
    const subject = drawSubject(this.#survey);
    if (!subject) return undefined;
    const { place, town, passage } = subject;
    const isPartial = task === "partial";
    const written = await this.#write(
      task,
      subject,
      { town },
      isPartial ? ["constraint", "evidence"] : ["evidence"],
    );
    if (!written || !holds(passage.text, written.form.evidence)) return "unsupported";
    const { draft, form } = written;
    if (leaksName(draft.question, place, this.#survey.context.lexicon)) return "leaked name";
    const fitting =
      holds(draft.question, town) && (await this.#fitting(subject, draft.question, form.evidence));
    if (!fitting) return "ambiguous gold";
    const described = { ...draft, hidesName: true, notes: `The passage says: ${form.evidence}` };
    if (isPartial) {
      const partial = { constraint: form.constraint, mismatch: form.evidence };
      const notes = `It does not meet “${form.constraint}”, and a right answer says so. ${described.notes}`;
      return !form.constraint
        ? "unsupported"
        : fitting.length > 0
          ? "ambiguous gold"
          : { ...described, partial, notes };
    }
    if (!fitting.includes(place)) return "unsupported";
    if (fitting.length > (task === "find" ? 1 : MOST_GOLDS)) return "ambiguous gold";
    return { ...described, gold: [place, ...fitting.filter((other) => other !== place)] };
  }

  /** A question about a named place, whose answer stands in the passage. */
  async asking(task: "attribute" | "relational" | "followUp"): Promise<Draft | Fault | undefined> {
    const subject = drawSubject(this.#survey, task === "relational" ? GETTING_THERE : undefined);
    const named = this.#survey.named(subject?.place);
    if (!subject || !named) return undefined;
    const written = await this.#write(task, subject, { name: named.name, town: subject.town }, ["answer"]);
    if (!written) return "unsupported";
    const { draft, form } = written;
    const { text } = subject.passage;
    // The judge looks for the very characters, so they are taken from the passage.
    const start = text.toLowerCase().indexOf(form.answer.toLowerCase().replace(/\.$/, ""));
    const answer = text.slice(start, start + form.answer.replace(/\.$/, "").length);
    if (start < 0 || answer.length > LONGEST_ANSWER || !holds(text, answer)) return "unsupported";

    const asked = { ...draft, contains: [answer], notes: `The passage says: ${answer}` };
    if (task !== "followUp")
      return this.#singlesOut(draft.question, named.name, subject) ? asked : "ambiguous gold";
    if (leaksName(draft.question, subject.place, this.#survey.context.lexicon)) return "leaked name";
    return { ...asked, history: [voiced(this.#survey.dice, whereWordings(named.name + named.where))] };
  }

  async unanswerable(): Promise<Draft | Fault | undefined> {
    const subject = drawSubject(this.#survey);
    const named = this.#survey.named(subject?.place);
    if (!subject || !named) return undefined;
    const { draft } =
      (await this.#write("unknown", subject, { name: named.name, town: subject.town }, [])) ?? {};
    if (!draft) return "unsupported";
    if (!this.#singlesOut(draft.question, named.name, subject)) return "ambiguous gold";
    const material = {
      question: draft.question,
      record: recordOf(subject.place, this.#survey, WHOLE_RECORD),
    };
    const check = await this.#scribe.fill(CHECKS.answer, material, ["answer"]);
    if (check?.answer !== "") return "ambiguous gold";
    return {
      ...draft,
      expect: "unknown",
      notes: "A second reading of all the place's records found no answer.",
    };
  }

  #singlesOut(question: string, name: string, { place, town }: Subject): boolean {
    return (
      holds(question, name) && (holds(question, town) || this.#survey.namesakes(name, place).length === 0)
    );
  }

  async #write<Key extends string>(task: keyof typeof TASKS, subject: Subject, given: object, keys: Key[]) {
    const { place, passage } = subject;
    const [voice, manner] = this.#survey.dice.pick(Object.entries(VOICES));
    const { name, kind } = recordOf(place, this.#survey);
    const material = { voice: manner, name, kind, ...given, passage: passage.text };
    const form = await this.#scribe.fill<Key | "question">(TASKS[task], material, ["question", ...keys]);
    const question = inertLine(form?.question ?? "");
    const { length } = words(question);
    if (!form || length < QUESTION_WORDS.least || length > QUESTION_WORDS.most || SEES_PASSAGE.test(question))
      return undefined;
    const writer = { model: withoutHost(this.#scribe.name), voice };
    return {
      form,
      draft: { question, origin: place, gold: [place], passage, writer, notes: "" } satisfies Draft,
    };
  }

  /** Which of a place and its likeliest rivals meet a question, to a reader who is not told which it was written for. */
  async #fitting(subject: Subject, question: string, evidence: string): Promise<Place[] | undefined> {
    const survey = this.#survey;
    const places = survey.dice.shuffled([
      subject.place,
      ...rivalsOf(subject, `${question} ${evidence}`, survey),
    ]);
    const letterOf = (index: number) => String.fromCharCode(65 + index);
    const records = places.map((place, index) => {
      const own = place === subject.place && { passage: subject.passage.text };
      return [letterOf(index), { ...recordOf(place, survey), ...own }];
    });
    const check = await this.#scribe.fill(CHECKS.fits, { question, places: Object.fromEntries(records) }, [
      "fits",
    ]);
    const letters: string[] = check?.fits.match(/\b[A-Z]\b/g) ?? [];
    return check && places.filter((_, index) => letters.includes(letterOf(index)));
  }
}

/** The questions that a model writes from passages. */
export function writtenBy(scribe: Scribe): Category[] {
  const by = (write: (author: Author) => ReturnType<Writer>): Writer[] => [
    (survey) => write(new Author(scribe, survey)),
  ];
  return [
    { name: "find", weight: 25, writers: by((author) => author.describing("find")) },
    { name: "recommend", weight: 17, writers: by((author) => author.describing("recommend")) },
    { name: "attribute", weight: 18, writers: by((author) => author.asking("attribute")) },
    { name: "relational", weight: 10, writers: by((author) => author.asking("relational")) },
    { name: "unknown", weight: 9, writers: by((author) => author.unanswerable()) },
    { name: "partial", weight: 6, writers: by((author) => author.describing("partial")) },
    { name: "follow-up", weight: 9, writers: by((author) => author.asking("followUp")) },
    { name: "absent", weight: 6, writers: [inventedName], isCapped: true },
  ];
}
