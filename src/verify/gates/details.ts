import type { Place } from "../../pack/records.ts";
import type { FactKind } from "../../search/question/facts.ts";
import type { Draft } from "../draft.ts";
import { asksBack, declines } from "../stance.ts";
import { type Failure, failing } from "../verdict.ts";

interface Detail {
  /** Its key in the result of `place_details`. */
  field: string;
  /** Any answer that gives it has this. Whether it is given rightly is the claim checker's to say. */
  given: RegExp;
}

const HOURS: Detail = {
  field: "opening_hours",
  given:
    /\d|\b(?:open|clos|shut|noon|mid|dawn|dusk|sun|daily|every|\w+days?\b|week|morning|afternoon|evening|night|o['’]clock|hour|spring|summer|autumn|winter)/i,
};
const DETAILS: Partial<Record<FactKind, Detail>> = {
  time: HOURS,
  price: {
    field: "fee",
    given: /\d|\b(?:free|fee|charges?|donations?|nothing|included|euros?|dollars?|pounds?|francs?)\b/i,
  },
  phone: { field: "phone", given: /\d(?:\D{0,2}\d){2}/ },
  website: { field: "website", given: /\w\.[a-z]{2}/ },
  address: { field: "address", given: /./ },
};
const EXPERIENCE =
  /\b(?:atmosphere|ambi[ae]nce|vibe|worth (?:it|a|the|visiting|seeing|going)|any good|what(?:['’]?s| is| are) .{1,60} like\W*$)/i;

function wasShown({ field }: Detail, place: Place, { retrieval }: Draft): boolean {
  // A bare "yes" says that there is a fee, and not how much.
  const value = new RegExp(`"${field}": "(?!yes")`);
  return retrieval.facts.some(({ about, handle, text }) => !handle && about === place && value.test(text));
}

/** What was asked must be given, or else looked up and admitted to be missing. */
export function checkDetails(draft: Draft): Failure[] {
  const { prose, links, request, retrieval, pins } = draft;
  const [main] = pins;
  if (!main || asksBack(draft)) return [];
  const asked = request.fact && DETAILS[request.fact.kind];
  const detail = asked ?? (request.when && HOURS);
  const words = draft.namings.reduce(
    (text, { start, end }) => text.replace(draft.own.slice(start, end), ""),
    prose.replace(/\]\(\w+\)/g, ""),
  );
  const isMissing = !!detail && !detail.given.test(words);
  if (declines(draft))
    return failing(
      "details",
      detail && !retrieval.detailed.has(main) && "calls a detail unknown without looking it up",
      asked && isMissing && wasShown(asked, main, draft) && "calls a detail unknown that it had retrieved",
    );
  return failing(
    "details",
    asked && isMissing && "neither gives what was asked nor says that it is missing",
    EXPERIENCE.test(request.text) && links.length === 0 && "says what a place is like and cites no page",
  );
}
