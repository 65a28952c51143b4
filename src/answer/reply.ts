import type { Area, Place } from "../pack/records.ts";
import type { Route } from "../route/route.ts";
import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import type { Status } from "./answer.ts";
import type { Ledger } from "./ledger.ts";

/** What a plan works with while it answers one question. */
export interface Turn {
  request: Request;
  context: Context;
  ledger: Ledger;
  /** In a conversation, the place that "it" or "there" stands for. */
  focus?: Place | undefined;
}

/** An answer before it takes its public shape, with what a follow-up needs. */
export interface Reply {
  status: Status;
  text: string;
  /** The places pinned, the main one first. */
  places: Place[];
  /** The candidates in order; the pinned places when missing. */
  considered?: Place[];
  /** The first pin may not be the place meant. */
  doubtful?: boolean;
  /** It is absent because no pack covers where it was asked about. */
  uncovered?: true;
  /** The areas that a clarifying question offers. */
  choices?: Area[];
  route?: Route;
  legs?: Route[];
}

export function absent(text: string, considered: Place[] = []): Reply {
  return { status: "absent", text, places: [], considered };
}
