import type { Place } from "../pack/records.ts";
import { NameMatcher } from "../search/rank/name-match.ts";
import type { Briefing } from "./episode.ts";

/** How the question matches a place's name, leaving aside its words for where to look. */
export function matchName(place: Place, { request, context }: Briefing) {
  const whereWords = new Set(
    request.mentions.filter(({ chance }) => chance > 0.5).flatMap(({ words }) => words),
  );
  return { name: new NameMatcher(request, context.lexicon).match(place, whereWords), whereWords };
}
