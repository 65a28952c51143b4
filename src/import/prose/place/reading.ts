import { distance } from "../../../geo/point.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import type { Area, Excerpt } from "../../../pack/records.ts";
import { sentenceSpans } from "../../../text/sentences.ts";
import { nameKey, type Span } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import type { Scene } from "../../guide/article.ts";
import { holds, type LocalGazetteer } from "./local-gazetteer.ts";
import { isWorldName, type Run, runsIn } from "./name-runs.ts";
import { type Spotted, spotPlace } from "./spot-places.ts";

/** A passage with its names, by sentence. Its heading counts only for the first passage under it. */
export interface Reading {
  excerpt: Excerpt;
  sentences: Span[];
  runs: Run[][];
  heading?: Run[] | undefined;
}

const SAME_CITY = 40_000;
/** The middle of a wider area is too poor a pin for anything in it. */
const SMALL_AREA = 45_000;
/** A sentence with more is a list of names. */
const MOST_NAMES = 30;

export function isSmall(area: Area): boolean {
  const discs = area.shape.discs ?? [];
  return isSettlement(area) || discs.every(([lat, lng]) => distance(area, { lat, lng }) < SMALL_AREA);
}

/** Reads the names in prose, and tells which of them are places. */
export class NameReader {
  readonly gazetteer: LocalGazetteer;
  readonly lexicon: Lexicon;

  constructor(gazetteer: LocalGazetteer, lexicon: Lexicon) {
    this.gazetteer = gazetteer;
    this.lexicon = lexicon;
  }

  /** `title` heads the first passage, unless that has a heading of its own. */
  read(prose: Excerpt[], title = ""): Reading[] {
    return prose.map((excerpt, at) => {
      const sentences = sentenceSpans(excerpt.text);
      const runs = sentences.map(({ start, end }) => this.#runs(excerpt.text.slice(start, end)));
      const isFirst = excerpt.section.join() !== prose[at - 1]?.section.join();
      const heading = excerpt.section.at(-1) ?? (at === 0 ? title : "");
      return { excerpt, sentences, runs, heading: isFirst ? this.#runs(`in ${heading}`) : undefined };
    });
  }

  /** Whether a name is that of a well-known town or country that is not here. */
  isElsewhere(name: string, here: Area): boolean {
    const isHere = (area: Area) => holds(area, here) || distance(area, here) < SAME_CITY;
    return !!this.gazetteer.famous(name) && !this.gazetteer.named(name).some(isHere);
  }

  /** The place in a scene that a name stands for, if it stands for one. */
  spot(run: Run, scene: Scene, isPersonal: boolean): (Spotted & { name: string }) | undefined {
    const key = nameKey(run.name);
    const spotted = isWorldName(key) ? undefined : spotPlace(run, scene, isPersonal, this.lexicon);
    if (!spotted || nameKey(this.gazetteer.famous(key)?.name ?? "") === key) return undefined;
    if (spotted.mapped) return { ...spotted, name: run.name };
    // "Beijing Capital Airport" is where the writer set out from.
    const servedTown =
      spotted.type === "go" ? run.name.replace(/(?: Capital| International| Central)? \S+$/, "") : "";
    if (!isSmall(scene.area) || (servedTown && this.isElsewhere(servedTown, scene.area))) return undefined;
    const [owner = "", town = ""] = /^(\p{Lu}\S+)['’]s (?=\S+ \S)/u.exec(run.name) ?? [];
    return {
      ...spotted,
      name: town && this.gazetteer.famous(town) ? run.name.slice(owner.length) : run.name,
    };
  }

  #runs(sentence: string): Run[] {
    return runsIn(sentence, this.lexicon, this.gazetteer.placesIn(sentence)).slice(0, MOST_NAMES);
  }
}
