import { readFileSync } from "node:fs";
import { Lexicon } from "../../../src/model/lexicon.ts";
import { LEXICON } from "../../../src/node/paths.ts";

export const lexicon = new Lexicon(readFileSync(LEXICON));
