// The entry point for browsers and other runtimes: the caller brings SQLite and the shipped data files.

import { createGodwit, type Godwit } from "./godwit.ts";
import type { Database } from "./pack/database.ts";
import { Pack } from "./pack/pack.ts";
import { contextOf } from "./search/open-context.ts";

export type { Database } from "./pack/database.ts";
export * from "./public.ts";

export interface CoreOptions {
  packs: Database[];
  /** The bytes of `godwit/lexicon.bin`. */
  lexicon: Uint8Array;
  /** `godwit/world.godwit`. Without it, only the towns in the packs are known. */
  gazetteer?: Database;
}

/** Opens packs for questions, which are answered in quick mode. */
export async function openGodwit({ packs, lexicon, gazetteer }: CoreOptions): Promise<Godwit> {
  const opened = packs.map((database) => new Pack(database));
  return createGodwit(contextOf(opened, gazetteer && new Pack(gazetteer), lexicon), async () => undefined);
}
