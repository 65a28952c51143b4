import { LEVELS, type Look } from "../../pack/map/format.ts";
import { remembering } from "../remember.ts";
import { Column } from "../scratch/column.ts";
import { TextLog } from "../scratch/logs.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { coarsened } from "./looks.ts";

/** A look that has been stored under a number. */
export interface Style {
  look: Look;
  number: number;
  /** For each of `LEVELS`, the style that stands for it there, once that is asked for. */
  coarse?: Style[];
}

/** All that putting a tile together needs of a look. */
export interface StoredLook {
  json: string;
  minzoom: number;
  isLine: boolean;
  /** Its lines may be turned round in order to join them. */
  mayTurn: boolean;
}

const LINE = 1;
const MAY_TURN = 2;
const ZOOM_SHIFT = 2;
/** Most looks are either shared by thousands of things, or are met only once. */
const RECENT_LOOKS = 2000;

/** Numbers the looks of a map. A country has millions, so one look may come to have several numbers. */
export class Styles {
  readonly #texts: TextLog;
  readonly #traits = new Column();
  readonly #ofText = remembering<string, { style?: Style }>(() => ({}));
  readonly #ofLook = remembering((look: Look) => this.#shared(look), RECENT_LOOKS);

  constructor(scratch: Scratch) {
    this.#texts = new TextLog(scratch);
  }

  of(look: Look): Style {
    // No two places look alike.
    return look.place ? this.#added(look, JSON.stringify(look)) : this.#ofLook(look);
  }

  /** The style for a level, given that for the level above. */
  below(style: Style, level: number): Style {
    if (style.look.form !== "line") return style;
    style.coarse ??= new Array(LEVELS.length);
    const at = LEVELS.indexOf(level);
    if (!style.coarse[at]) {
      const plainer = coarsened(style.look, level);
      style.coarse[at] = plainer === style.look ? style : this.#shared(plainer);
    }
    return style.coarse[at];
  }

  stored(number: number): StoredLook {
    const traits = this.#traits.at(number);
    return {
      json: this.#texts.at(number),
      minzoom: traits >> ZOOM_SHIFT,
      isLine: (traits & LINE) !== 0,
      mayTurn: (traits & MAY_TURN) !== 0,
    };
  }

  #shared(look: Look): Style {
    const json = JSON.stringify(look);
    const slot = this.#ofText(json);
    slot.style ??= this.#added(look, json);
    return slot.style;
  }

  #added(look: Look, json: string): Style {
    const mayTurn = look.name !== undefined && !look.oneway;
    this.#traits.push(
      (look.minzoom << ZOOM_SHIFT) | (look.form === "line" ? LINE : 0) | (mayTurn ? MAY_TURN : 0),
    );
    return { look, number: this.#texts.add(json), coarse: undefined };
  }
}
