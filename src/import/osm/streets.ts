import { maxBy, sumBy, unique } from "../../base/collections.ts";
import { isNameKey } from "../../pack/names.ts";
import type { Tags } from "../../pack/records.ts";
import { IdLists } from "../scratch/id-map.ts";
import { Numbering } from "../scratch/numbering.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { groupBy } from "./clusters.ts";
import { absorb, boxOfFeature, type Feature, type Footprint, featureOf, middlemost } from "./feature.ts";
import { FootprintLog } from "./footprint-log.ts";
import type { Localities } from "./localities.ts";
import { diagonalOf, joinBoxes } from "./measure.ts";
import { keyOf } from "./name-keys.ts";
import { identify } from "./place-rules.ts";
import { nameIn, pickTags, usefulTags } from "./place-tags.ts";
import { measurePath, type Stretch } from "./trails.ts";

const STREET =
  /^(?:(?:motorway|trunk|primary|secondary|tertiary)(?:_link)?|unclassified|residential|living_street|pedestrian|service|track|road|busway|footway|path|cycleway|bridleway|steps|via_ferrata)$/;
/** Tags that hold for a whole street. Surface, lighting and the like change from one way to the next. */
const STREET_KEY = /^(?:wikidata|wikipedia|description|start_date|heritage|website)$/;

/** The name of the street that a way is part of. A bridge with its own name stands apart from its road. */
export function streetNameIn(tags: Tags): string | undefined {
  return STREET.test(tags.highway ?? "") ? (tags["bridge:name"] ?? nameIn(tags)) : undefined;
}

interface PieceFacts extends Pick<Feature, "ref" | "name" | "kinds" | "tags" | "timestamp"> {
  highway: string;
  structure?: "man_made/bridge" | "man_made/tunnel";
  stretch?: Stretch | undefined;
}

interface Piece extends Footprint, PieceFacts {
  meters: number;
}

/** Gathers named highways, and joins them into one place for each street. */
export class Streets {
  readonly #pieces: FootprintLog<PieceFacts>;
  readonly #names = new Numbering();
  readonly #byName = new IdLists();

  constructor(scratch: Scratch) {
    this.#pieces = new FootprintLog(scratch);
  }

  add(
    ref: string,
    name: string,
    { tags, timestamp }: { tags: Tags; timestamp?: number },
    footprint: Footprint,
    stretch?: Stretch,
  ): void {
    // A street that is a sight as well, such as an old bridge or a market, keeps all that is said of it.
    const also = tags.tourism || tags.historic || tags.amenity || tags.place || tags.leisure || tags.man_made;
    const kinds = also ? (identify(tags, footprint.form)?.kinds ?? []) : [];
    const kept = also
      ? usefulTags(tags)
      : pickTags(tags, (key) => key !== "name" && (STREET_KEY.test(key) || isNameKey(key)));
    const describesRoad = name === tags["bridge:name"] && name !== tags.name;
    const { lat, lng, form, box } = footprint;
    const index = this.#pieces.length;
    this.#byName.add(this.#names.add(keyOf(name)), index);
    this.#pieces.set(
      index,
      { lat, lng, form, box },
      {
        ref,
        name,
        kinds,
        tags: describesRoad ? {} : kept,
        timestamp,
        highway: (tags.highway as string).replace("_link", ""),
        stretch,
        structure: isSet(tags.bridge)
          ? "man_made/bridge"
          : tags.tunnel === "yes"
            ? "man_made/tunnel"
            : undefined,
      },
    );
  }

  *join(localities: Localities): Generator<Feature> {
    for (const indexes of this.#byName.lists()) {
      for (const pieces of localities.split(indexes.map((index) => this.#pieceAt(index))))
        yield streetOf(pieces);
    }
  }

  #pieceAt(index: number): Piece {
    const { lat, lng, form, box } = this.#pieces.footprintAt(index, false);
    const { ref, name, kinds, tags, timestamp, highway, structure, stretch } = this.#pieces.factsAt(index);
    const meters = box ? diagonalOf(box) : 0;
    return { lat, lng, form, box, ref, name, kinds, tags, timestamp, highway, structure, stretch, meters };
  }
}

function isSet(value: string | undefined): boolean {
  return value !== undefined && value !== "no";
}

function streetOf(pieces: Piece[]): Feature {
  const meters = (some: Piece[]) => sumBy(some, (piece) => piece.meters);
  const main = maxBy(
    groupBy(pieces, ({ highway }) => highway),
    meters,
  ) as Piece[];
  // A square is pinned inside its paving, and a street on its main carriageway.
  const paving = maxBy(
    pieces.filter(({ form }) => form === "area"),
    (piece) => piece.meters,
  );
  const isSquare =
    paving !== undefined && paving.meters * 2 > diagonalOf(joinBoxes(pieces.map(boxOfFeature)));
  const middle = isSquare ? paving : middlemost(main);
  const { lat, lng, box, ref, name, timestamp, highway } = middle;
  const tags: Tags = Object.assign({}, ...pieces.map((piece) => piece.tags), middle.tags, { highway });
  const structures = groupBy(pieces, ({ structure }) => structure)
    .filter((some) => meters(some) * 2 > meters(pieces))
    .flatMap((some) => some[0]?.structure ?? []);
  const extras = pieces.flatMap(({ kinds }) => kinds).filter((kind) => !kind.startsWith("highway/"));
  const kind = isSquare && highway === "pedestrian" ? "highway/pedestrian_area" : `highway/${highway}`;
  const kinds = unique([kind, ...structures, ...extras]);
  const street = featureOf(
    { lat, lng, form: "line", box },
    { ref, name, kinds, tags, timestamp, closed: false },
  );
  absorb(
    street,
    pieces.filter((piece) => piece !== middle),
  );
  if (highway === "path")
    measurePath(
      street,
      pieces.map(({ stretch }) => stretch),
    );
  return street;
}
