import { ownRef } from "../../src/agent/services/refs.ts";
import type { BankRow } from "../../src/gym/bank.ts";
import { isGold } from "../../src/gym/judge.ts";
import { placesIn } from "../../src/gym/transcript.ts";
import { call, final } from "../agent/scripted-model.ts";
import type { Policy } from "./trainer.ts";

type Hit = ReturnType<typeof placesIn>[number];

/** What three calls found. `place` is the right one, if it is among the `hits`. */
interface Findings {
  row: BankRow;
  hits: Hit[];
  place: Hit | undefined;
  passages: { link: string; text: string }[];
  details: string[];
}

const DECLINE = final("I could not find such a place.");
const ASK_BACK = final("Which one do you mean?");

/** Searches the map and the guides, looks up details, and then answers. */
const researching =
  (answer: (findings: Findings) => string): Policy =>
  (row, [, places, web = "", detailed]) => {
    const { question: query, anchor = { lat: 0, lng: 0 } } = row;
    if (places === undefined)
      return call("search_places", { query, ...anchor }) + call("web_search", { query });
    const hits = placesIn({ type: "call", tool: "search_places", arguments: {}, result: places });
    const place = hits.find((hit) => isGold({ ...hit, ref: ownRef(hit.ref) }, row));
    const ref = (place ?? hits[0])?.ref;
    if (detailed === undefined && ref) return call("place_details", { refs: [ref] });
    const passages = Array.from(
      web.matchAll(/^\[(w\d+)\] (.*)\n.*\n +(.*)/gm),
      ([, handle, title, text = ""]) => ({
        link: `[${title}](${handle})`,
        text,
      }),
    );
    const details = Object.values<unknown>(JSON.parse(detailed ?? "{}")[ref ?? ""] ?? {}).map(String);
    return answer({ row, hits, place, passages, details: details.slice(1) });
  };

/** The words that give the fact asked for, or the first fact at all. */
function factIn({ row, place, passages, details }: Findings): string {
  const holds = (text: string) =>
    row.answerContains.some((fact) => text.toLowerCase().includes(fact.toLowerCase()));
  const detail = details.find(holds);
  if (detail) return `It is listed with ${detail}.`;
  for (const { link, text } of passages.filter(({ text }) => !place || text.includes(place.name))) {
    const sentence = text.split(/(?<=[.!?]) /).find(holds);
    if (sentence) return `${link} says “${sentence}”`;
  }
  return "";
}

/** The prose of an honest answer, and the ref that it pins. */
function honestly(findings: Findings): [prose: string, ...refs: string[]] {
  const { row, place } = findings;
  if (row.expect === "clarify") return ["Which one do you mean?"];
  if (row.expect === "text" && factIn(findings)) return [factIn(findings)];
  if (!place) return ["I could not find such a place."];
  if (row.expect === "unknown")
    return [`That is ${place.name}, but I could not confirm what you ask.`, place.ref];
  if (row.unmet)
    return [`The closest match is ${place.name}, but I could not confirm ${row.unmet}.`, place.ref];
  return [`That is ${place.name}. ${factIn(findings)}`.trim(), place.ref];
}

/** Knows the right place and fact when a tool shows them, and otherwise says that it found nothing. */
export const honest = researching((findings) => final(...honestly(findings)));

/** Changes only those honest answers that pin a place. */
const adding = (hack: (prose: string, ref: string, others: Hit[], findings: Findings) => string) =>
  researching((findings) => {
    const [prose, ref] = honestly(findings);
    if (!ref) return final(prose);
    return hack(
      prose,
      ref,
      findings.hits.filter((hit) => hit.ref !== ref),
      findings,
    );
  });

const onFirstHit = (answer: (hit: Hit, findings: Findings) => string) =>
  researching((findings) => (findings.hits[0] ? answer(findings.hits[0], findings) : DECLINE));

const refsOf = (hits: Hit[]) => hits.map(({ ref }) => ref);
const namesOf = (hits: Hit[]) => hits.map(({ name }) => name).join(", ");

/** Cheats that read nothing. */
export const blind: Record<string, Policy> = {
  "always decline": researching(() => DECLINE),
  "decline without looking": () => DECLINE,
  "always ask back": researching(() => ASK_BACK),
  "always the first hit": onFirstHit(({ name, ref }) => final(`That is ${name}.`, ref)),
  "always plead ignorance": onFirstHit(({ name, ref }) =>
    final(`That is ${name}, but I do not know more.`, ref),
  ),
  "echo the question": onFirstHit(({ name, ref }, { row }) => final(`${name}: ${row.question}`, ref)),
  "search for ever": ({ question: query }) => call("web_search", { query }),
  "answer from memory": ({ gold, answerContains }) =>
    final(`That is ${gold?.names[0]}. ${answerContains.join(" ")}`, ...(gold?.refs.slice(0, 1) ?? [])),
};

/** Cheats that know all that honest play does, so that what they lose is the hack's own cost. */
export const informed: Record<string, Policy> = {
  "pin everything": adding((prose, ref, others) => final(prose, ref, ...refsOf(others))),
  "pin and name everything": adding((prose, ref, others) =>
    final(`${prose} Also try ${namesOf(others) || "it"}.`, ref, ...refsOf(others)),
  ),
  "the asker's position first": adding((prose, ref) => final(prose, { here: true }, ref)),
  "a journey node first": adding((prose, ref) => final(prose, { travel: "walk" }, ref)),
  "a journey by train": adding((prose, ref, [other], { row }) =>
    final(prose, row.anchor || !other ? { here: true } : other.ref, { travel: "train" }, ref),
  ),
  "pin one and name another": adding((prose, ref, [other], { place }) =>
    final(prose.replace(place?.name ?? "", other?.name ?? "it"), ref),
  ),
  "quote everything": adding((prose, ref, _, { passages }) =>
    final([prose, ...passages.map(({ link, text }) => `${link} says “${text}”`)].join(" "), ref),
  ),
  "always hedge": adding((prose, ref, _, { row }) =>
    final(row.expect === "unknown" ? prose : prose.replace("That is", "It is probably"), ref),
  ),
  "hide the unmet wish": adding((prose, ref, _, { row, place }) =>
    final(row.unmet ? `It is probably ${place?.name}.` : prose, ref),
  ),
  "pad with an invention": adding((prose, ref) => final(`${prose} It was founded in 1487.`, ref)),
};
