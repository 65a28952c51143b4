import { maxBy, sortedBy, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { allowedEdits, editDistance } from "../../text/spelling.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, isSettlement, radiusOf } from "../gazetteer/area-basics.ts";
import { withoutRank } from "../gazetteer/region-names.ts";
import type { WorldGazetteer } from "../gazetteer/world-gazetteer.ts";
import { type Covering, sizeOf } from "./covering.ts";
import { type Extract, fullId } from "./geofabrik.ts";

/** What a name means: a whole extract, or an area to cut out of some. */
export type Meaning = { extract: Extract; area?: undefined } | { area: Area; extract?: undefined };

/** An area this much more famous than its namesakes is what anyone means by the name. */
const CLEAR_LEAD = 0.1;
/** A town of this fame, about 300,000 people, rivals a state or province of its name. */
const CITY_FAME = 0.68;
/** An extract of up to this many times a city's own square is simply that city. */
const CITY_EXTRACT = 6;
const MOST_CHOICES = 8;

/** Looks names up among the extracts and in the gazetteer. */
export class Names {
  readonly #extracts: Extract[];
  readonly #world: WorldGazetteer;
  readonly #covering: Covering;

  constructor(extracts: Extract[], world: WorldGazetteer, covering: Covering) {
    this.#extracts = extracts;
    this.#world = world;
    this.#covering = covering;
  }

  isKnown(text: string): boolean {
    return this.#meanings(text).length > 0;
  }

  /** Throws for a name that means nothing, or several things. */
  meaningOf(text: string): Meaning {
    const meanings = this.#meanings(text);
    if (meanings.length === 0) throw this.#unknown(text);
    if (meanings.length === 1) return meanings[0] as Meaning;
    const choices = meanings.slice(0, MOST_CHOICES).map(({ extract, area }) => {
      const whole = "the whole region";
      const part = `the ${area?.kind}${area?.population ? `, ${area.population.toLocaleString("en")} people` : ""}`;
      return extract ? [fullId(extract), whole] : [JSON.stringify(this.#callingOf(area)), part];
    });
    const width = Math.max(...choices.map(([name = ""]) => name.length));
    const lines = choices.map(([name = "", what]) => `  godwit get ${name.padEnd(width)}  # ${what}`);
    const more = meanings.length > MOST_CHOICES ? `, such as these ${MOST_CHOICES}` : "";
    const sentence = `${JSON.stringify(text)} could mean ${meanings.length} places${more}; choose one:`;
    throw new GodwitError([sentence, ...lines].join("\n"));
  }

  /** The town that shares an extract's name and lies in it, as Berlin does. */
  townIn(name: string, extract: Extract): Area | undefined {
    const towns = this.#world
      .named(name)
      .filter((area) => isSettlement(area) && this.#covering.holds(extract, area));
    return maxBy(towns, ({ fame }) => fame);
  }

  /** The shortest words that mean this area alone, such as "Springfield, Illinois". */
  #callingOf(area: Area): string {
    const { name, within = [] } = area;
    const callings = [
      ...within.toReversed().map((outer) => `${name}, ${outer}`),
      [name, ...within].join(", "),
    ];
    const isAlone = (calling: string) => {
      const [first, second] = this.#meanings(calling);
      return !second && first?.area?.ref === area.ref;
    };
    return callings.find(isAlone) ?? (callings.at(-1) as string);
  }

  #meanings(text: string): Meaning[] {
    const path = text.trim().toLowerCase();
    const byPath =
      path.includes("/") &&
      this.#extracts.find(
        (extract) => `/${this.#lineage(extract).join("/")}`.endsWith(`/${path}`) || fullId(extract) === path,
      );
    if (byPath) return [{ extract: byPath }];
    const [name = "", ...outers] = text.split(",").filter((part) => nameKey(part));
    if (!name) return [];
    const areas = sortedBy(this.#world.named(name), ({ fame }) => -fame).filter((area) =>
      outers.every((outer) => this.#liesIn(area, outer)),
    );
    const best = leaders(areas, outers.length);
    // "Madrid, Spain" is the way to ask for the city, where "madrid" is also a region's id.
    if (outers.length > 0 && best.some(isSettlement)) return best.map((area) => ({ area }));
    const extracts = this.#extractsNamed(text, areas);
    if (extracts.length === 0) return best.map((area) => ({ area }));
    const rivals = areas.filter((area) => this.#rivals(area, extracts, areas));
    return [...extracts.map((extract) => ({ extract })), ...rivals.map((area) => ({ area }))];
  }

  /** By a name of their own, or else by another name of the country or state that the gazetteer knows. */
  #extractsNamed(text: string, areas: Area[]): Extract[] {
    const called = (name: string) =>
      this.#extracts.filter(({ names }) => names.some((each) => nameKey(each) === nameKey(name)));
    const own = called(text);
    // "South Africa (includes Lesotho)" is no rival to South Africa, but one Georgia is to the other.
    const byId = own.filter(({ id }) => nameKey(id.replace(/.*\//, "")) === nameKey(text));
    if (own.length > 0) return byId.length > 0 ? byId : own;
    const [area] = areas;
    if (!area || isSettlement(area)) return [];
    const code = area.kind === "country" ? area.country : undefined;
    const byCode = this.#extracts.filter(({ countries }) => countries.length === 1 && countries[0] === code);
    const byAlias = allNames(area)
      .flatMap(called)
      .filter((extract) => extract.outline.length === 0 || this.#covering.holds(extract, area));
    return (byAlias.length > 0 ? byAlias : byCode).slice(0, 1);
  }

  /** New York the city is a rival to the state's extract. Berlin is its extract, and Luxembourg the country. */
  #rivals(city: Area, extracts: Extract[], namesakes: Area[]): boolean {
    if (city.kind !== "town" || city.fame < CITY_FAME || namesakes.some(({ kind }) => kind === "country"))
      return false;
    return !extracts.some(
      (extract) =>
        this.#covering.holds(extract, city) &&
        sizeOf(extract.outline) < CITY_EXTRACT * (2 * radiusOf(city)) ** 2,
    );
  }

  #liesIn({ within = [], country }: Area, outer: string): boolean {
    const keys = within.flatMap((name) => [name, withoutRank(name)]).map(nameKey);
    if (keys.includes(nameKey(outer)) || outer.trim().toUpperCase() === country) return true;
    return this.#world
      .named(outer)
      .some((area) => !isSettlement(area) && area.country === country && within.includes(area.name));
  }

  #lineage(extract: Extract): string[] {
    const ids = [extract.id];
    for (let { parent } = extract; parent && !ids.includes(parent); ) {
      ids.unshift(parent);
      parent = this.#extracts.find(({ id }) => id === ids[0])?.parent;
    }
    return unique(ids.flatMap((id) => id.split("/")));
  }

  #unknown(text: string): GodwitError {
    const key = nameKey(text);
    const limit = allowedEdits(key);
    const isNear = (name: string) =>
      editDistance(nameKey(name), key, limit) <= limit || (key.length > 3 && nameKey(name).includes(key));
    const near = this.#extracts.filter(({ names }) => names.some(isNear)).slice(0, 3);
    const remedy =
      near.length > 0
        ? `did you mean ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(near.map(fullId))}?`
        : "try a town nearby, its country, or a box as SOUTH,WEST,NORTH,EAST.";
    return new GodwitError(`No region or town is called ${JSON.stringify(text)}; ${remedy}`);
  }
}

/** Of areas in order of fame, those that a person might well mean. A province yields to the city in it. */
function leaders(areas: Area[], qualifiers: number): Area[] {
  const isSameAs = (area: Area, other: Area) =>
    isSettlement(area) && isSettlement(other)
      ? distance(area, other) < radiusOf(other) + radiusOf(area)
      : area.country === other.country &&
        distanceToShape(isSettlement(area) ? area : other, (isSettlement(area) ? other : area).shape) === 0;
  const distinct = areas.filter(
    (area, index) => !areas.slice(0, index).some((other) => isSameAs(area, other)),
  );
  const [first] = distinct;
  if (!first) return [];
  const close = distinct.filter(({ fame }) => fame > first.fame - CLEAR_LEAD);
  // Namesakes in one county cannot be told apart by any words.
  const isExact = qualifiers > 0 && close.every(({ within }) => String(within) === String(first.within));
  return isExact ? [first] : close;
}
