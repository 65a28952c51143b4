import { unique } from "../base/collections.ts";
import type { Library } from "../pack/library.ts";
import type { Excerpt, Listing, Place } from "../pack/records.ts";
import { escapeMarkup } from "../text/markup.ts";
import type { Source } from "./answer.ts";

const OSM_TYPES: Record<string, string> = { N: "node", W: "way", R: "relation" };
const OSM_CREDIT = "© OpenStreetMap contributors, ODbL";
/** Hours, prices and phone numbers older than this are given with their year. */
const STALE_MS = 2 * 365 * 24 * 3_600_000;

/** Everything that one answer rests on. Each method records evidence and returns the link that cites it. */
export class Ledger {
  readonly sources: Source[] = [];
  readonly #library: Library;
  readonly #now: Date;

  constructor(library: Library, now: Date) {
    this.#library = library;
    this.#now = now;
  }

  /** Cites exact words of a guide. With `perishable`, old words say their year. */
  excerpt(excerpt: Excerpt | Listing, quote: string, perishable = false): string {
    const page = this.#library.page(excerpt.page);
    const site = page?.site ?? "the guide";
    const date = ("edited" in excerpt ? excerpt.edited : undefined) ?? page?.edited;
    const heading = excerpt.section.at(-1)?.replaceAll(" ", "_");
    const handle = this.#add("w", {
      title: page ? `${page.title} – ${site}` : excerpt.page,
      url: heading ? `${excerpt.page}#${encodeURIComponent(heading)}` : excerpt.page,
      quote,
      ...(date && { date }),
      ...(page && { attribution: unique([page.author ?? site, site, page.license]).join(", ") }),
    });
    return `[${escapeMarkup(site)}](${handle})${perishable ? this.#age(date) : ""}`;
  }

  /** Cites some of an OSM object's tags, along with its name. */
  tags(place: Place, keys: string[], perishable = false): string {
    const type = OSM_TYPES[place.ref.charAt(0)];
    const date =
      place.tags.check_date?.match(/^\d{4}-\d\d-\d\d$/)?.[0] ?? place.edited ?? this.#mapDate(place);
    const used = [...new Set(["name", ...keys])].filter(
      (key) => place.tags[key] !== undefined || (key === "name" && place.name),
    );
    const handle = this.#add("o", {
      title: `${place.name ?? `${type} ${place.ref.slice(1)}`} – OpenStreetMap`,
      // Objects drawn in an editor and never uploaded have negative ids, and no page.
      url:
        type && !place.ref.includes("-")
          ? `https://www.openstreetmap.org/${type}/${place.ref.slice(1)}`
          : null,
      quote: used.map((key) => `${key}=${place.tags[key] ?? place.name}`).join("; "),
      ...(date && { date }),
      attribution: OSM_CREDIT,
    });
    return `[OpenStreetMap](${handle})${perishable ? this.#age(date) : ""}`;
  }

  /** Records a fact that Godwit worked out, and returns its handle. */
  computed(title: string, quote: string): string {
    return this.#add("c", { title, url: null, quote });
  }

  #mapDate(place: Place): string | undefined {
    return this.#library.mapAt(place)?.meta.sources.find(({ kind }) => kind === "map")?.date;
  }

  #age(date: string | undefined): string {
    if (!date || this.#now.getTime() - Date.parse(date) < STALE_MS) return "";
    this.computed("Age of the source", `Last edited on ${date}`);
    return `, as of ${date.slice(0, 4)}`;
  }

  #add(letter: string, source: Omit<Source, "handle">): string {
    const family = this.sources.filter(({ handle }) => handle.startsWith(letter));
    const same = family.find(
      ({ title, url, quote }) => title === source.title && url === source.url && quote === source.quote,
    );
    if (same) return same.handle;
    const handle = `${letter}${family.length + 1}`;
    this.sources.push({ handle, ...source });
    return handle;
  }
}
