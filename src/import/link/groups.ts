import { addTo, sortedBy, unique } from "../../base/collections.ts";
import { distance, METERS_PER_DEGREE } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { signatureOf } from "../../pack/same-name.ts";
import { type Family, familyOf, kindFit, parsedNames } from "../../pack/same-place.ts";
import { type Entry, raised } from "./entries.ts";
import { bestMatch } from "./map-matcher.ts";

const SAME_ID_REACH = 10_000;
/** How far apart two sources put the middle of one town. */
const ONE_CENTRE = 3000;
/** An article can list an airport that is hours away without giving its position. */
const AIRPORT_REACH = 400_000;

/** The listings of one real place, and its map object if it has one. */
interface Group {
  mapped?: Place;
  entries: Entry[];
}

/** Two listings of one name under one heading are branches, or the page would have listed it once. */
function areBranches({ listing: a, place }: Entry, { listing: b, place: other }: Entry): boolean {
  if (a.page !== b.page) return false;
  if (a.address && b.address && a.address !== b.address && a.type === b.type) return true;
  return a.section.join() === b.section.join() && (a.name !== b.name || distance(place, other) > 30);
}

function signaturesOf({ place }: Entry): string[] {
  return unique(parsedNames(place).map(signatureOf));
}

function idsOf({ listing: { wikidata, name, alt } }: Entry): string[] {
  const airport = /\b[A-Z]{3} IATA/.exec(`${name} ${alt}`)?.[0];
  return [wikidata, airport].filter((id) => id !== undefined);
}

/** Gathers the listings that describe the same place. */
export class Groups {
  private readonly ofMapped = new Map<Place, Group>();
  private readonly unmapped: Group[] = [];
  private readonly ofEntry = new Map<Place, Group>();
  /** Entries by their ids and the signatures of their names. */
  private readonly index = new Map<string, Place[]>();

  addMapped(entry: Entry, mapped: Place): void {
    const group = this.ofMapped.get(mapped) ?? { mapped, entries: [] };
    this.ofMapped.set(mapped, group);
    this.join(entry, group, signaturesOf(entry));
  }

  /** Adds a listing that matched no map object. Returns whether it joined a listing that did. */
  add(entry: Entry): boolean {
    const signatures = signaturesOf(entry);
    const twin = this.sameId(entry) ?? this.sameName(entry, signatures);
    const group = (twin && this.ofEntry.get(twin)) ?? { entries: [] };
    if (!twin) this.unmapped.push(group);
    this.join(entry, group, signatures);
    return group.mapped !== undefined;
  }

  /** The map's places with their listings, followed by the places that only the guide knows. */
  places(mapPlaces: Place[]): Place[] {
    const mapped = mapPlaces.map((place) => {
      const group = this.ofMapped.get(place);
      return group ? merged(group) : place;
    });
    return mapped.concat(this.unmapped.map(merged));
  }

  private join(entry: Entry, group: Group, signatures: string[]): void {
    group.entries.push(entry);
    this.ofEntry.set(entry.place, group);
    for (const key of [...idsOf(entry), ...signatures]) addTo(this.index, key, entry.place);
  }

  private sameId(entry: Entry): Place | undefined {
    const { place } = entry;
    for (const id of idsOf(entry)) {
      const reach = place.approximate && id.endsWith("IATA") ? AIRPORT_REACH : SAME_ID_REACH;
      const twin = this.index
        .get(id)
        ?.find(
          (other) =>
            distance(place, other) <= reach &&
            kindFit(place, other) === "usual" &&
            !this.hasBranch(other, entry),
        );
      if (twin) return twin;
    }
    return undefined;
  }

  private sameName(entry: Entry, signatures: string[]): Place | undefined {
    const { place, setting, listing } = entry;
    const reach = place.approximate ? setting.reach : SAME_ID_REACH;
    const namesakes = signatures.flatMap(
      (signature) =>
        this.index.get(signature)?.filter(
          (other) =>
            Math.abs(place.lat - other.lat) * METERS_PER_DEGREE <= reach &&
            distance(place, other) <= reach &&
            // Two guesses at a position say nothing about being in the same spot, though a post's is only ever its town.
            (!other.approximate ||
              other.listings?.[0]?.page === listing.page ||
              this.isInPost(entry, other)) &&
            kindFit(place, other) === "usual" &&
            !this.hasBranch(other, entry),
        ) ?? [],
    );
    return bestMatch(entry, unique(namesakes), parsedNames);
  }

  private isInPost(entry: Entry, twin: Place): boolean {
    const entries = [entry, ...(this.ofEntry.get(twin)?.entries ?? [])];
    return distance(entry.place, twin) < ONE_CENTRE && entries.some(({ setting }) => setting.home);
  }

  private hasBranch(twin: Place, entry: Entry): boolean {
    return this.ofEntry.get(twin)?.entries.some((other) => areBranches(entry, other)) ?? false;
  }
}

/** A hotel that the guide lists under Eat is a restaurant too, and a bare building is what the guide says. */
function kindsOfGroup(base: Place, joining: Place[]): string[] {
  const families = base.kinds.map(familyOf);
  const listed = joining.flatMap(({ kinds }) => kinds);
  if (families.every((family) => family === "building")) return unique([...listed, ...base.kinds]);
  const isNewTrade = (family: Family) =>
    (family === "food" || family === "lodging") && !families.includes(family);
  return unique([...base.kinds, ...listed.filter((kind) => isNewTrade(familyOf(kind)))]);
}

function merged({ mapped, entries }: Group): Place {
  const ordered = sortedBy(entries, ({ place, fromArticle }) =>
    place.approximate ? Number.POSITIVE_INFINITY : fromArticle,
  );
  const [first, ...others] = ordered.map(({ place }) => place) as [Place, ...Place[]];
  if (!mapped && others.length === 0) return first;
  const joining = mapped ? [first, ...others] : others;
  const base = mapped ?? first;
  const fames = [base, ...joining].map(({ fame }) => fame).sort((a, b) => b - a);
  return {
    ...base,
    name: base.name ?? first.name,
    kinds: kindsOfGroup(base, joining),
    aliases: [...(base.aliases ?? []), ...joining.map(({ ref }) => ref)],
    listings: ordered.map(({ listing }) => listing),
    fame: fames.reduce((fame, more, rank) => raised(fame, more / (rank + 0.5))),
  };
}
