import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { createGodwit, type Godwit } from "../godwit.ts";
import type { Encoder } from "../model/encoder.ts";
import type { Pack } from "../pack/pack.ts";
import type { Context } from "../search/context.ts";
import { contextOf } from "../search/open-context.ts";
import { defaultPackPaths } from "./packs.ts";
import { LEXICON, WORLD_GAZETTEER } from "./paths.ts";
import { loadReader } from "./reader.ts";
import { openPackFile } from "./sqlite.ts";

export interface OpenOptions {
  /** Pack files. By default the installed packs, or the sample when there are none. */
  packs?: string[] | undefined;
  /** Hears what is worth telling the user but stops nothing, such as a reader that did not load. */
  onNotice?: (notice: string) => void;
}

export async function openContext(paths = defaultPackPaths()): Promise<Context> {
  const lexicon = await readFile(LEXICON);
  const opened: Pack[] = [];
  try {
    for (const path of new Map(paths.map((each) => [resolve(each), each])).values())
      opened.push(openPackFile(path));
    return contextOf(opened, openPackFile(WORLD_GAZETTEER), lexicon);
  } catch (error) {
    for (const pack of opened) pack.close();
    throw error;
  }
}

export async function loadEncoder(onNotice: OpenOptions["onNotice"]): Promise<Encoder | undefined> {
  try {
    return await loadReader();
  } catch (error) {
    onNotice?.(
      `Answering without the reader, which did not load: ${(error as Error).message.split("\n")[0]}`,
    );
    return undefined;
  }
}

/** Opens packs for questions. Nothing that follows uses the network. */
export async function openGodwit({ packs, onNotice }: OpenOptions = {}): Promise<Godwit> {
  return createGodwit(await openContext(packs?.length ? packs : undefined), () => loadEncoder(onNotice));
}
