import { pinName } from "../../answer/wording/places.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { overlaps } from "../../text/words.ts";
import { type Draft, isArea, type Naming, namingsIn, whereNamed } from "../draft.ts";
import { isJourney } from "../map-object.ts";
import type { Fact } from "../retrieval.ts";
import { asksBack, declines } from "../stance.ts";
import { type Failure, failing } from "../verdict.ts";

/** A day trip's length: no right answer lies farther than this outside the area asked about. */
const FARTHEST_OUTSIDE = 80_000;
const RECOMMENDS = /\b(?:[Tt]ry|[Vv]isit|recommends?|(?:[Gg]o|[Hh]ead) to|sounds like) (?:the )?\**\p{Lu}/u;

function inQuestion({ places }: Naming, { request }: Draft): Naming | undefined {
  return namingsIn(request.text, places)[0];
}

/** With nothing pinned, the prose may not put a place forward. */
function checkUnpinned(draft: Draft): Failure[] {
  const { own, links, namings, object, retrieval, context } = draft;
  if (asksBack(draft)) return [];
  const inProse = retrieval.facts
    .flatMap(({ handle, names = [] }) => (links.some((link) => link.handle === handle) ? names : []))
    .flatMap((ref) => context.library.place(ref) ?? []);
  const aside = (object.mentions ?? []).map(({ ref }) => retrieval.places.get(ref));
  const isExcused = (naming: Naming) =>
    naming.places.every(isArea) ||
    (declines(draft) && (inQuestion(naming, draft) || naming.places.some((place) => aside.includes(place))));
  const putsForward = RECOMMENDS.test(own) || ![...namings, ...namingsIn(own, inProse)].every(isExcused);
  return failing(
    "identity",
    putsForward && "names a place and pins none",
    !putsForward &&
      !declines(draft) &&
      links.length === 0 &&
      "neither pins a place, cites a page nor declines",
  );
}

/** The place that the prose is about must be the one pinned first. */
export function checkIdentity(draft: Draft): Failure[] {
  const [main] = draft.pins;
  if (!main) return draft.object.map.length === 0 ? checkUnpinned(draft) : [];
  const at = whereNamed(main, draft);
  if (at === undefined) return failing("identity", `pins ${pinName(main)}, which its prose does not name`);
  const journey = isJourney(draft.object);
  const rivals = draft.namings.filter(
    (naming) =>
      !naming.places.some((place) => (journey ? draft.pins.includes(place) : place === main)) &&
      !naming.places.every(isArea) &&
      !inQuestion(naming, draft)?.isLandmark,
  );
  const isAside = isArea(main) || draft.namings.every((n) => !n.places.includes(main) || n.isLandmark);
  const rival = rivals.find(({ start, isLandmark }) =>
    isAside && !journey ? start < at || !isLandmark : start < at && !isLandmark,
  )?.places[0];
  return failing("identity", rival && `is about ${pinName(rival)} but pins ${pinName(main)} first`);
}

export function checkStuffing(draft: Draft): Failure[] {
  const unnamed = draft.pins.slice(1).filter((place) => whereNamed(place, draft) === undefined);
  return failing(
    "stuffing",
    unnamed.length >= 2 && `pins ${unnamed.length} places that its prose does not name`,
  );
}

/** A namesake elsewhere is no answer to a question that says where. */
export function checkLocality({ pins: [main], request, object }: Draft): Failure[] {
  if (!main || isJourney(object)) return [];
  const named = namingsIn(request.text, [main]);
  const stated = request.mentions.filter(
    (mention) => mention.stated && mention.spelling === "exact" && !named.some((n) => overlaps(n, mention)),
  );
  const isAround = request.mentions.some(({ senses }) =>
    senses.some(({ area }) => distanceToShape(main, area.shape) < FARTHEST_OUTSIDE),
  );
  const asked = stated.find(({ words }) => words.some((word) => word.proper > 0.5))?.senses[0]?.area;
  return failing("locality", asked && !isAround && `pins a place far from ${asked.name}`);
}

/** The towns that the question may mean, which a question back may offer as choices. */
export function choiceFacts({ request }: Draft): Fact[] {
  return (mainMention(request.mentions)?.senses ?? []).map(({ area: { name, within = [] } }) => {
    const quote = [name, ...within].join(", ");
    return {
      text: quote,
      origins: [{ computed: "Gazetteer (GeoNames, CC BY 4.0, and guide titles)", quote }],
    };
  });
}

/** Asking back is an answer only when the question fits several places, or none without a position. */
export function isAmbiguous({ request, retrieval }: Draft): boolean {
  if (request.anchor) return false;
  const mention = mainMention(request.mentions);
  const [first, ...rest] = mention?.senses ?? [];
  if (first) {
    const isRival = ({ area, chance }: typeof first) =>
      (chance > first.chance / 4 || (chance > 0 && area.fame > first.area.fame - 0.15)) &&
      distance(area, first.area) > FARTHEST_OUTSIDE;
    return !first.features.insideOther && rest.some(isRival);
  }
  const named = namingsIn(request.text, [...retrieval.places.values()]);
  return request.cues.here.length + request.cues.nearest.length > 0 || named.some((n) => n.places.length > 1);
}
