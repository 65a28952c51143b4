import { askCommand } from "../ask.ts";
import { runProgram } from "../program.ts";
import { routeCommand } from "../route.ts";

export const run = () => runProgram([askCommand, routeCommand]);

/** For the build, which asks some questions so that their code is in the cache. */
export { openGodwit } from "../../node/open.ts";
