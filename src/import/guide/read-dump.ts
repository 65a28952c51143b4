import type { Progress } from "../../base/progress.ts";
import type { Guide } from "./article.ts";

export async function readDump(_path: string, _progress?: Progress): Promise<Guide> {
  throw new Error("readDump is not written yet.");
}
