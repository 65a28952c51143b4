import { Lexicon } from "../model/lexicon.ts";
import { Library } from "../pack/library.ts";
import type { Pack } from "../pack/pack.ts";
import { Router } from "../route/router.ts";
import type { Context } from "./context.ts";
import weights from "./generated/weights.json" with { type: "json" };

/** Puts together all that answering runs on, wherever the packs and the lexicon's bytes came from. */
export function contextOf(packs: Pack[], world: Pack | undefined, lexicon: Uint8Array): Context {
  return {
    library: new Library(packs, world),
    router: new Router(packs),
    lexicon: new Lexicon(lexicon),
    weights,
  };
}
