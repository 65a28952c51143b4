import { minBy, sortedBy } from "../../base/collections.ts";
import { boxesAround, distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Place } from "../../pack/records.ts";
import { idsIn } from "../../pack/shelf.ts";
import { FAME_TIERS, term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";
import type { Answer } from "../answer.ts";
import { askDirect } from "../direct.ts";
import { mainKind, OTHER_SCRIPT, readableName } from "../wording/places.ts";

const MOST_READ = 120;
const TRIES_EACH = 2;
const SIGHT =
  /^(?:tourism\/(?!hotel|hostel|guest|apartment|information)|historic|amenity\/(?:place_of|market|theatre)|leisure\/(?:park|garden))/;

interface Sight extends Place {
  name: string;
}

/** A question, and the place that its answer must pin, if there is just one. */
type Example = [question: string, about?: Sight];

/** Each makes one sort of question about a sight, when the sight suits it. */
const SORTS: ((sight: Sight, all: Sight[]) => Example | undefined)[] = [
  (sight) => [`Coffee near ${sight.name}`],
  (sight) =>
    sight.tags.opening_hours || sight.listings?.some(({ hours }) => hours)
      ? [`What are the opening hours of ${sight.name}?`, sight]
      : undefined,
  (sight, all) => {
    const start = all.find((other) => distance(other, sight) > 400 && distance(other, sight) < 2_500);
    return start && [`Walk from ${start.name} to ${sight.name}`, sight];
  },
  (sight) =>
    sight.listings?.some(({ price }) => /\d/.test(price ?? ""))
      ? [`How much does ${sight.name} cost?`, sight]
      : undefined,
  ({ town }) => (town && !OTHER_SCRIPT.test(town) ? [`Vegetarian restaurant in ${town}`] : undefined),
];

function packFor(packs: Pack[], near?: Point): Pack | undefined {
  // A guide stands in for a map that is far away.
  const remoteness = ({ meta }: Pack) =>
    !meta.coverage ? 100_000 : near ? distanceToShape(near, meta.coverage) : 0;
  return minBy(
    packs.filter((pack) => pack.layer("places")),
    remoteness,
  );
}

/** A pack's best-known places with names that are easy to read; in a guide, those around `near`. */
function sightsOf(pack: Pack, near?: Point): Sight[] {
  const shelf = pack.shelf("places");
  if (!shelf) return [];
  const ranges = near && !pack.meta.coverage ? shelf.rangesIn(boxesAround(near, 30_000)) : [];
  const lists = [...FAME_TIERS.toReversed().map(term.fame), term.kind("tourism")].map((each) =>
    shelf.ids(each),
  );
  const nearby = lists.flatMap((ids) => ranges.flatMap((range) => [...idsIn(ids, range)]));
  const ids = new Set([
    ...nearby.slice(0, MOST_READ),
    ...lists.flatMap((list) => [...list.subarray(0, MOST_READ)]),
  ]);
  const sights = [...ids]
    .slice(0, MOST_READ)
    .map((id) => shelf.record(id))
    .map((place) => ({ ...place, name: readableName(place) ?? "" }))
    .filter(({ name, closed }) => /^[\p{sc=Latin}\p{M}'’. -]{4,32}$/u.test(name) && !closed);
  const isFar = (sight: Sight) => ranges.length > 0 && !!near && distance(near, sight) > 50_000;
  return sortedBy(
    sights,
    (sight) => (isFar(sight) ? 2 : 0) + (SIGHT.test(mainKind(sight)) ? 0 : 1) - sight.fame,
  );
}

function isGood({ status, pins: [first] }: Answer, [, about]: Example): boolean {
  return status === "answered" && !!first && (!about || distance(first, about) < 200);
}

/** Questions about the nearest pack. Each is asked first, and kept only when it is answered well. */
export async function exampleQuestions(context: Context, near?: Point): Promise<string[]> {
  const pack = packFor(context.library.packs, near);
  const sights = pack ? sightsOf(pack, near) : [];
  const used = new Set<Sight>();
  const questions: string[] = [];
  for (const sort of SORTS) {
    const freshFirst = sortedBy(sights, (sight) => Number(used.has(sight)));
    let tries = 0;
    for (const sight of freshFirst) {
      const example = sort(sight, sights);
      if (!example) continue;
      if (++tries > TRIES_EACH) break;
      // Lets a real question in between.
      await new Promise((resolve) => setTimeout(resolve));
      if (!isGood(await askDirect(example[0], {}, context), example)) continue;
      questions.push(example[0]);
      used.add(sight);
      break;
    }
  }
  return questions;
}
