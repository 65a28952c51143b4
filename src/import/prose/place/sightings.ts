import { addTo, maxBy } from "../../../base/collections.ts";
import { kindsOfListing } from "../../../kinds/catalog.ts";
import type { Area, Excerpt, Listing } from "../../../pack/records.ts";
import { nameKey, type Span, words } from "../../../text/words.ts";
import type { ArticleListing, Scene } from "../../guide/article.ts";
import type { Spotted } from "./spot-places.ts";

// Makes a listing of each place that prose names, described by the sentences around its name.

/** One naming of a place. */
export interface Sighting extends Spotted {
  name: string;
  scene: Scene;
  excerpt: Excerpt;
  /** The number of its sentence; -1 for the heading above. */
  at: number;
  /** When the place is itself a town. */
  area?: Area | undefined;
}

/** Its sentences, and the other places that they name. */
export interface Surroundings {
  sentences: Span[];
  sightings: Sighting[];
}

const MAX_DESCRIPTION = 700;
const SHORT_SENTENCE = 70;
const VILLAGE = 5000;
const MOST_COMPARED = 50;

export function kindsOfArea({ kind, population = 0 }: Area): string[] {
  if (kind === "town") return [population < VILLAGE ? "place/village" : "place/town"];
  return [kind === "district" ? "place/suburb" : `place/${kind}`];
}

/** From the sentence that names a place until another place takes over. */
function description(
  sighting: Sighting,
  { sentences, sightings }: Surroundings,
  isPersonal: boolean,
): string {
  const { at, name, area, excerpt } = sighting;
  const isTaken = (index: number) =>
    sightings.some((other) => other.at === index && other.name !== name && (area || !other.area));
  const isBroken = (index: number) => excerpt.text[sentences[index]?.end ?? 0] === "\n";
  let [first, last] = [Math.max(0, at), Math.max(0, at)];
  const span = (from: number, to: number) => excerpt.text.slice(sentences[from]?.start, sentences[to]?.end);
  const fits = (from: number, to: number) => span(from, to).length <= MAX_DESCRIPTION;
  const isAlone = sightings.filter((other) => other.at === at && !other.area).length <= 2;
  const most = at < 0 || (isPersonal && isAlone) ? sentences.length : Number(isAlone);
  const leansBack = span(first, first).length < SHORT_SENTENCE && isPersonal;
  if (leansBack && first > 0 && !isTaken(first - 1) && !isBroken(first - 1) && fits(first - 1, last)) first--;
  while (last + 1 < sentences.length && last < at + most && fits(first, last + 1)) {
    if (at >= 0 && (isTaken(last + 1) || isBroken(last))) break;
    last++;
  }
  return fits(first, last) ? span(first, last) : "";
}

/** Keeps each place of a text once, under its fullest name and with its longest description. */
export class Sightings {
  readonly #byName = new Map<string, (Sighting & { text: string })[]>();

  add(passage: Surroundings, isPersonal: boolean): void {
    for (const sighting of passage.sightings) {
      const text = description(sighting, passage, isPersonal);
      if (text)
        addTo(this.#byName, sighting.area?.ref ?? sighting.mapped?.ref ?? nameKey(sighting.name), {
          ...sighting,
          text,
        });
    }
  }

  /** Gives each scene its listings, and returns how often each was named. */
  list(): Map<ArticleListing, number> {
    const counts = new Map<ArticleListing, number>();
    const fuller = new Map<string, string>();
    for (const [key, [first]] of this.#byName) {
      const all = words(first?.name ?? "");
      for (let length = 1; length < all.length; length++) fuller.set(all.slice(0, length).join(""), key);
    }
    // "Vergelegen" is short for "Vergelegen Wine Estate", but a town is not short for its castle.
    for (const [key, short] of this.#byName) {
      const whole = this.#byName.get(fuller.get(key) ?? "");
      if (
        !whole ||
        short[0]?.area ||
        short[0]?.mapped ||
        whole[0]?.area ||
        whole[0]?.scene.area !== short[0]?.scene.area
      )
        continue;
      for (const each of short) whole.push(each);
      this.#byName.delete(key);
    }
    for (const all of this.#byName.values()) {
      const { name, area, type, noun, mapped } =
        all.find((each) => each.noun && each.name === all[0]?.name) ?? (all[0] as Sighting);
      // A place is in the town where it is most spoken of, and an opening summary only lists it.
      const votes = ({ scene }: Sighting) => all.filter((other) => other.scene.area === scene.area).length;
      const { scene, excerpt, text } = maxBy(
        all.slice(0, MOST_COMPARED),
        (each) => 300 * votes(each) + each.text.length + (each.at < 0 ? 600 : 0),
      ) as (typeof all)[0];
      const listing: Listing = { page: excerpt.page, section: excerpt.section, text, type, name };
      // The words around a name are about much else, so only the name and its noun tell the kind.
      const kinds = area
        ? kindsOfArea(area)
        : (mapped?.kinds ?? kindsOfListing({ ...listing, alt: noun, text: "", section: [] }));
      const entry: ArticleListing = { listing, kinds };
      const at = area ?? mapped;
      if (at) entry.position = { lat: at.lat, lng: at.lng };
      if (area) scene.backdrop = listing;
      scene.listings.push(entry);
      counts.set(entry, all.length);
    }
    return counts;
  }
}
