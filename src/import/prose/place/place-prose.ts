import { readFileSync } from "node:fs";
import type { Progress } from "../../../base/progress.ts";
import { distance, type Point } from "../../../geo/point.ts";
import { Lexicon } from "../../../model/lexicon.ts";
import { LEXICON } from "../../../node/paths.ts";
import type { Area, Excerpt } from "../../../pack/records.ts";
import { nameKey, type Span } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import type { WorldGazetteer } from "../../gazetteer/world-gazetteer.ts";
import type { Article, Scene } from "../../guide/article.ts";
import { sentenceSpans } from "../../link/mentions.ts";
import { worldNames } from "../../link/name-resolver.ts";
import { holds, type Itinerary, itineraryOf } from "./itinerary.ts";
import { type Run, runsIn } from "./name-runs.ts";
import { type Sighting, Sightings } from "./sightings.ts";
import { spotPlace } from "./spot-places.ts";
import { subjectOf } from "./subject.ts";

// Follows a text from town to town, and lists the places that it names in each.

/** A passage with its names, by sentence. Its heading counts only for the first passage under it. */
interface Reading {
  excerpt: Excerpt;
  sentences: Span[];
  runs: Run[][];
  heading?: Run[];
}

/** A town after these words is where the writer came from, or what something is measured against. */
const NOT_HERE =
  /\b(?:from|than|like|unlike|leaving|left|after|before|outside(?: of)?|towards?|between|(?:north|south|east|west)\w* of|compared? (?:to|with)|similar to|(?:back|next) (?:to|than)) (?:the )?$/i;
/** What these sections of an encyclopedia name is gone, elsewhere or no place to visit. */
const NOT_FOR_VISITORS =
  /history|etymolog|twin|sister|relations|notable|people|demograph|media|popular culture|education|econom/i;
const FAMOUS = 0.55;
const SAME_CITY = 40_000;
/** The middle of a wider area is too poor a pin for anything in it. */
const SMALL_AREA = 45_000;
const MOST_SIGHTINGS = 60;

function isSmall(area: Area): boolean {
  const discs = area.shape.discs ?? [];
  return isSettlement(area) || discs.every(([lat, lng]) => distance(area, { lat, lng }) < SMALL_AREA);
}

class Placer {
  readonly #lexicon = new Lexicon(readFileSync(LEXICON));
  readonly #notPlaces = new Set(worldNames().map(nameKey));
  readonly #world: WorldGazetteer;

  constructor(world: WorldGazetteer) {
    this.#world = world;
  }

  place(article: Article): void {
    article.scenes = [];
    if (article.clues?.genre === "encyclopedia") this.#placeSubject(article);
    else this.#placePost(article);
  }

  #read(prose: Excerpt[]): Reading[] {
    return prose.map((excerpt, at) => {
      const sentences = sentenceSpans(excerpt.text);
      const runs = sentences.map(({ start, end }) => runsIn(excerpt.text.slice(start, end), this.#lexicon));
      const isFirst = excerpt.section.join() !== (prose[at - 1]?.section.join() ?? "");
      // Whatever a heading is wholly made of, the text under it is about.
      const heading = isFirst ? runsIn(`in ${excerpt.section.at(-1) ?? ""}`, this.#lexicon) : undefined;
      return { excerpt, sentences, runs, heading };
    });
  }

  #placePost(article: Article): void {
    const readings = this.#read(article.prose);
    const runs = readings.flatMap(({ runs, heading = [] }) => [...heading, ...runs.flat()]);
    const itinerary = itineraryOf(article, runs, this.#world, this.#lexicon);
    if (!itinerary) return;
    const { lat, lng } = article.page.unlocated ? itinerary.home : article.page;
    moveTo(article, { lat, lng });
    this.#follow(article, readings, itinerary);
  }

  #placeSubject(article: Article): void {
    const subject = subjectOf(article, this.#world);
    if (!subject) return;
    const { area, entry, isArea } = subject;
    moveTo(article, entry.position as Point);
    const scene: Scene = { area, ...(entry.position as Point), listings: [entry], prose: article.prose };
    article.scenes = [scene];
    if (!isArea) {
      scene.subject = entry.listing;
      return;
    }
    if (!isSmall(area)) return;
    const sightings = new Sightings();
    for (const { excerpt, sentences, runs } of this.#read(article.prose)) {
      if (excerpt.section.some((heading) => NOT_FOR_VISITORS.test(heading))) continue;
      const seen = runs.flatMap((names, at) =>
        names.some((run) => this.#isElsewhere(run, area))
          ? []
          : this.#spot(names, false).map((each) => ({ ...each, scene, excerpt, at })),
      );
      sightings.add({ sentences, sightings: seen.slice(0, MOST_SIGHTINGS) }, false);
    }
    sightings.list();
  }

  /** Whether a name is that of a well-known town or country that is not here. */
  #isElsewhere({ name }: Run, here: Area): boolean {
    const namesakes = this.#world.named(name);
    const isHere = (area: Area) => holds(area, here) || distance(area, here) < SAME_CITY;
    return namesakes.some(({ fame }) => fame >= FAMOUS) && !namesakes.some(isHere);
  }

  #spot(runs: Run[], isPersonal: boolean) {
    return runs.flatMap((run) => {
      const key = nameKey(run.name);
      const spotted = !this.#notPlaces.has(key) && spotPlace(run, isPersonal, this.#lexicon);
      if (!spotted) return [];
      const isWellKnown = this.#world
        .named(run.name)
        .some((area) => area.fame >= FAMOUS && nameKey(area.name) === key);
      return isWellKnown
        ? []
        : {
            ...spotted,
            name: run.name.replace(/^\p{Lu}\S+['’]s (?=\S+ \S)/u, (owner) =>
              this.#world.named(owner.slice(0, -3)).some(({ fame }) => fame >= FAMOUS) ? "" : owner,
            ),
          };
    });
  }

  #follow(article: Article, readings: Reading[], { home, stops, announced }: Itinerary): void {
    const { page } = article;
    const scenes = article.scenes as Scene[];
    const sceneIn = (area: Area): Scene => {
      const { lat, lng } = area === home ? page : area;
      if (scenes.at(-1)?.area !== area) scenes.push({ area, lat, lng, listings: [], prose: [] });
      return scenes.at(-1) as Scene;
    };
    const stopOf = (run: Run) => stops.get(nameKey(run.name));
    const isOneTown = [...announced].filter(isSettlement).length === 1;
    const sightings = new Sightings();
    let base = home;
    for (const { excerpt, sentences, runs, heading } of readings) {
      const headed = heading?.map(stopOf).find((area) => area && !holds(area, base));
      if (heading) base = headed ?? (isOneTown && excerpt.section.length < 2 ? home : base);
      const seen: Sighting[] = [];
      // A town that is only passed through holds for the rest of its paragraph.
      let here = base;
      let opening: Scene | undefined;
      for (const [at, names] of runs.entries()) {
        const arrival = names.findLast((run) => {
          const area = stopOf(run);
          return area && !holds(area, here) && !NOT_HERE.test(run.before);
        });
        here = (arrival && stopOf(arrival)) ?? here;
        if (announced.has(here) || !isSettlement(base)) base = here;
        const scene = sceneIn(here);
        opening ??= scene;
        const isTitle = (run: Run) => run.before.length <= "in The ".length && !run.after;
        const all = [...(at === 0 ? (heading ?? []).filter(isTitle) : []), ...names];
        for (const [index, run] of all.entries()) {
          const area = stopOf(run);
          const where = { scene, excerpt, at: names.includes(run) ? at : -1 };
          const next = all[index + 1];
          if (area) {
            if (area === here && isSettlement(area))
              seen.push({ ...where, name: run.name, type: "see", area });
          } else if (
            isSmall(here) &&
            !(
              next &&
              /^ in $/.test(run.after.slice(0, next.start - run.end)) &&
              !stopOf(next) &&
              this.#isElsewhere(next, here)
            )
          ) {
            const isInText = names.includes(run) || runs.flat().some(({ name }) => run.name.startsWith(name));
            for (const each of this.#spot([isInText ? run : { ...run, before: "" }], true))
              seen.push({ ...each, ...where });
          }
        }
      }
      (opening ?? sceneIn(base)).prose.push(excerpt);
      sightings.add({ sentences, sightings: seen.slice(0, MOST_SIGHTINGS) }, true);
    }
    sightings.list();
  }
}

function moveTo({ page }: Article, point: Point): void {
  Object.assign(page, point);
  delete page.unlocated;
}

/** Gives each text its position and its scenes, in place. One about nowhere is left with none. */
export function placeProse(articles: Article[], world: WorldGazetteer, progress?: Progress): void {
  const placer = new Placer(world);
  for (const [done, article] of articles.entries()) {
    progress?.("Finding the places in the writing", done + 1, articles.length);
    placer.place(article);
  }
}
