import { distance, type Point } from "../../../geo/point.ts";
import type { Area, Listing, Page } from "../../../pack/records.ts";
import { sentences as sentencesOf } from "../../../text/sentences.ts";
import { nameKey } from "../../../text/words.ts";
import { isSettlement, radiusOf } from "../../gazetteer/area-basics.ts";
import type { ArticleListing, Scene } from "../../guide/article.ts";
import type { Itinerary } from "./itinerary.ts";
import { holds, SAME_TOWN } from "./local-gazetteer.ts";
import { isLocative, type Run } from "./name-runs.ts";
import { FAR_FLUNG } from "./nouns.ts";
import type { NameReader, Reading } from "./reading.ts";
import { kindsOfArea, type Sighting, Sightings } from "./sightings.ts";

// Follows a post from town to town, and lists the places that it names in each.

/** A town after these words is where the writer came from or is bound for, or what something is measured against. */
const NOT_HERE =
  /\b(?:from|than|like|unlike|leaving|left|after(?: visiting| seeing)?|before(?: \w+ing(?: to)?)?|outside(?: of)?|towards?|between|(?:north|south|east|west)\w* of|compared? (?:to|with)|similar to|(?:back|next|half ?way|on (?:the|our|my) way) to) (?:the )?$/i;
const PART_OF_TOWN = /^(?:Upper|Middle|Lower|Old|Central|Downtown|(?:North|South|East|West)(?:ern)?) /;
/** A sentence with this many towns lists a journey, and is set in none of them. */
const A_LIST = 3;

export class PostFollower {
  readonly scenes: Scene[] = [];
  readonly #sightings = new Sightings();
  readonly #page: Page;
  readonly #itinerary: Itinerary;
  readonly #reader: NameReader;
  /** Where the writer is staying. A town that is only passed through holds for the rest of its paragraph. */
  #base: Area;

  constructor(page: Page, itinerary: Itinerary, reader: NameReader) {
    this.#page = page;
    this.#itinerary = itinerary;
    this.#reader = reader;
    this.#base = itinerary.home;
  }

  follow({ excerpt, sentences, runs, heading }: Reading): void {
    const { home, announced } = this.#itinerary;
    const headed = heading
      ?.map((run) => this.#stopOf(run) ?? this.#stopOf({ name: run.name.replace(PART_OF_TOWN, "") }))
      .find((area) => area && !holds(area, this.#base));
    const isOneTown = [...announced].filter(isSettlement).length === 1;
    if (heading) this.#base = headed ?? (isOneTown && excerpt.section.length < 2 ? home : this.#base);
    const seen: Sighting[] = [];
    let here = this.#base;
    for (const [at, names] of runs.entries()) {
      here = this.#arrival(names, here) ?? here;
      if (announced.has(here) || !isSettlement(this.#base)) this.#base = here;
      const scene = this.#sceneIn(here);
      if (at === 0) scene.prose.push(excerpt);
      const subject = at === 0 && heading && this.#subjectOf(heading, runs.flat(), scene);
      if (subject) seen.push({ ...subject, scene, excerpt, at: -1 });
      for (const [index, run] of names.entries()) {
        const place = this.#placeOf(run, names[index + 1], scene);
        if (place) seen.push({ ...place, scene, excerpt, at });
      }
    }
    this.#sightings.add({ sentences, sightings: seen }, true);
  }

  /** Gives the scenes their listings, and returns how often each was named. */
  finish(): Map<ArticleListing, number> {
    const counts = this.#sightings.list();
    const backdrops = new Map(
      this.scenes.flatMap(({ area, backdrop }) => (backdrop ? [[area, backdrop]] : [])),
    );
    for (const scene of this.scenes) {
      const backdrop =
        (this.#isRemote(scene) ? undefined : backdrops.get(scene.area)) ?? this.#addBackdrop(scene);
      if (!backdrop) continue;
      scene.backdrop = backdrop;
      backdrops.set(scene.area, backdrop);
    }
    return counts;
  }

  /** A post's own position may be out in the wilds, far from the nearest town. */
  #isRemote({ area, lat, lng }: Scene): boolean {
    return isSettlement(area) && distance(area, { lat, lng }) > radiusOf(area) + SAME_TOWN;
  }

  #addBackdrop(scene: Scene): Listing | undefined {
    const [excerpt] = scene.prose;
    if (!excerpt) return undefined;
    const isRemote = this.#isRemote(scene);
    const { lat, lng }: Point = isRemote ? scene : scene.area;
    const name = isRemote ? this.#page.title : scene.area.name;
    const listing: Listing = { ...excerpt, text: sentencesOf(excerpt.text)[0] ?? "", type: "see", name };
    const kinds = isRemote ? ["place/locality"] : kindsOfArea(scene.area);
    scene.listings.push({ listing, position: { lat, lng }, kinds });
    return listing;
  }

  #stopOf({ name }: Pick<Run, "name">): Area | undefined {
    return this.#itinerary.stops.get(nameKey(name));
  }

  #sceneIn(area: Area): Scene {
    const { lat, lng } = area === this.#itinerary.home ? this.#page : area;
    if (this.scenes.at(-1)?.area !== area) this.scenes.push({ area, lat, lng, listings: [], prose: [] });
    return this.scenes.at(-1) as Scene;
  }

  /** The town that a sentence moves to. */
  #arrival(names: Run[], here: Area): Area | undefined {
    const arrivals = names.flatMap((run) => {
      const area = this.#stopOf(run);
      if (!area || holds(area, here) || NOT_HERE.test(run.before)) return [];
      return isLocative(run) ||
        run.start === 0 ||
        this.#itinerary.announced.has(area) ||
        /\b(?:was|is) $/.test(run.before)
        ? area
        : [];
    });
    return new Set(arrivals).size < A_LIST ? arrivals.at(-1) : undefined;
  }

  #placeOf(run: Run, next: Run | undefined, scene: Scene) {
    const area = this.#stopOf(run);
    if (area) return area === scene.area ? { name: run.name, type: "see", area } : undefined;
    const isAbroad =
      next &&
      run.after.slice(0, next.start - run.end) === " in " &&
      !this.#stopOf(next) &&
      this.#reader.isElsewhere(next.name, scene.area);
    if (isAbroad || (NOT_HERE.test(run.before) && FAR_FLUNG.test(run.name))) return undefined;
    return this.#reader.spot(run, scene, true);
  }

  /** What a heading that is wholly a name says that the text under it is about. It may be a dish or a festival. */
  #subjectOf([run]: Run[], inText: Run[], scene: Scene) {
    if (!run || run.after || run.before.length > "in The ".length || run.name.includes(" & "))
      return undefined;
    const repeats = inText.filter(({ name }) => run.name.startsWith(name));
    const isGoneTo = repeats.some((each) => isLocative(each) || this.#reader.spot(each, scene, true));
    return this.#placeOf(isGoneTo ? run : { ...run, before: "" }, undefined, scene);
  }
}
