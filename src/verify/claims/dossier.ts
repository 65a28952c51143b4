import { nameKey } from "../../text/words.ts";
import { Evidence, Passage } from "./evidence.ts";
import { type NamedPlace, PlaceFinder } from "./places.ts";
import { readSource } from "./sources.ts";

/** A page or a tool result. */
export interface EvidenceItem {
  text: string;
  /** What an answer cites it by. A handle such as `c1` marks a computed fact, which needs no citation. */
  handle?: string;
  /** Items with one address are parts of one page, and citing any of them cites it. */
  url?: string | null;
  /** The places that it describes, when that is known. */
  about?: NamedPlace[];
  /** Places that its prose names, so that what it says of them is not lent to another. */
  mentioned?: NamedPlace[];
}

interface Entry {
  passage: Passage;
  item: EvidenceItem;
  /** The places that it speaks of; undefined when it may speak of any. */
  refs: string[] | undefined;
}

/** Which passages to take. What is left out does not narrow them. */
export interface Scope {
  /** Those that may speak of one of these places. */
  refs?: string[] | undefined;
  /** Take a page that is about one of the places whole, whichever of its sentences names them. */
  wholePages?: boolean;
  /** Those of these pages, and of whatever `besides` adds. */
  handles?: string[] | undefined;
  besides?: "computed" | "uncitable";
}

const REF = /^[NWRG]-?\d+$/;
const isComputed = ({ handle }: EvidenceItem) => /^c\d+$/.test(handle ?? "");

/** An answer's evidence, filed by page and by place. */
export class Dossier {
  readonly items: EvidenceItem[];
  readonly finder: PlaceFinder;
  readonly #entries: Entry[];
  readonly #scopes = new Map<string, Evidence>();

  constructor(items: EvidenceItem[]) {
    const places = items.flatMap(({ about = [], mentioned = [] }) => [...about, ...mentioned]);
    this.items = items;
    this.finder = new PlaceFinder(places);
    const refsByName = new Map<string, string[]>();
    for (const { ref, names } of places)
      for (const key of names.map(nameKey)) refsByName.set(key, [...(refsByName.get(key) ?? []), ref]);
    this.#entries = items.flatMap((item) => this.#file(item, refsByName));
  }

  /** On a page about several places, a record or a paragraph belongs to the place that it last named. */
  #file(item: EvidenceItem, refsByName: Map<string, string[]>): Entry[] {
    const about = item.about?.length ? item.about.map(({ ref }) => ref) : undefined;
    const isSingle = about?.length === 1 || isComputed(item);
    let [paragraph, named]: [object | undefined, string[] | undefined] = [undefined, undefined];
    return readSource(item.text).map((piece) => {
      const passage = new Passage(piece);
      const ref = piece.labels.find((label) => REF.test(label));
      if (ref || isSingle) return { passage, item, refs: ref ? [ref] : about };
      const owners = piece.labels.map((label) => refsByName.get(nameKey(label))).find(Boolean);
      if (owners) return { passage, item, refs: owners };
      if (piece.paragraph !== paragraph) [paragraph, named] = [piece.paragraph, undefined];
      const subjects = this.finder.mentionsIn(piece.text).filter(({ isLandmark }) => !isLandmark);
      if (subjects.length > 0) named = subjects.flatMap(({ refs }) => refs);
      return { passage, item, refs: named ?? about };
    });
  }

  /** Whether a page names one of the places, or is known to describe it. */
  speaksOf(handle: string, refs: string[]): boolean {
    return this.#entries.some(
      (entry) => entry.item.handle === handle && entry.refs?.some((ref) => refs.includes(ref)),
    );
  }

  /** The running words of all that is known to be about some places, with a space at each end. */
  wordsOf(refs: string[]): string {
    const own = this.#entries.filter((entry) => entry.refs?.every((ref) => refs.includes(ref)));
    return ` ${own.flatMap(({ passage }) => passage.words).join(" ")} `;
  }

  evidence(scope: Scope = {}): Evidence {
    const key = JSON.stringify(scope);
    const known = this.#scopes.get(key);
    if (known) return known;
    const { refs, handles, besides, wholePages } = scope;
    const cited = this.items.filter(({ handle }) => handle && handles?.includes(handle));
    const onPage = (item: EvidenceItem) =>
      !handles ||
      cited.some((page) => page === item || (page.url && page.url === item.url)) ||
      (besides !== undefined && isComputed(item)) ||
      (besides === "uncitable" && !item.handle);
    const ofPlace = (entry: Entry) => {
      const own = wholePages ? entry.item.about?.map(({ ref }) => ref) : entry.refs;
      return !refs || !own?.length || own.some((ref) => refs.includes(ref));
    };
    const evidence = new Evidence(
      this.#entries.filter((entry) => onPage(entry.item) && ofPlace(entry)).map(({ passage }) => passage),
    );
    this.#scopes.set(key, evidence);
    return evidence;
  }
}
