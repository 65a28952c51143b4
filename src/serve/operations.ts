import type { AgentOptions } from "../agent/ask.ts";
import { placeDetails } from "../agent/services/details.ts";
import { webPage } from "../agent/services/pages.ts";
import { nearestPlaces, type PlaceQuery, searchPlaces } from "../agent/services/places.ts";
import { searchWeb, type WebQuery } from "../agent/services/web.ts";
import { routeBetween } from "../answer/journeys/route-between.ts";
import { findPlaces } from "../answer/search.ts";
import { unique } from "../base/collections.ts";
import type { Point } from "../geo/point.ts";
import { openContext, openGodwit } from "../node/open.ts";
import type { PackSource } from "../pack/records.ts";
import type { AskInput, DetailsInput, GuidesInput, RouteInput, SearchInput } from "./inputs.ts";
import { lookUpPlaces, searchGuides } from "./lookups.ts";

export type Operations = Awaited<ReturnType<typeof openOperations>>;

const timeOf = (iso: string | undefined) => (iso === undefined ? undefined : new Date(iso));

/** All that the servers do with packs. Each operation takes and gives plain JSON. */
export async function openOperations(paths: string[] | undefined, onNotice: (notice: string) => void) {
  const context = await openContext(paths);
  const godwit = await openGodwit({ packs: paths, onNotice });
  const packs = context.library.packs.map(({ meta: { name, built, sources } }) => ({ name, built, sources }));
  const creditFor = (...kinds: PackSource["kind"][]) => {
    const used = packs.flatMap(({ sources }) => sources.filter(({ kind }) => kinds.includes(kind)));
    return unique(used.map(({ credit, license }) => `${credit}, ${license}`)).join("; ");
  };
  return {
    packs: () => packs,
    ask: ({ question, now, ...options }: AskInput, agent?: AgentOptions) =>
      godwit.ask(question, { ...agent, ...options, now: timeOf(now) }),
    search: async ({ query, now, ...options }: SearchInput) => ({
      ...(await findPlaces(query, { ...options, now: timeOf(now) }, context)),
      attribution: creditFor("map", "guide"),
    }),
    details: (input: DetailsInput) => lookUpPlaces(input, context),
    guides: (input: GuidesInput) => searchGuides(input, context),
    route: async ({ from, to, ...options }: RouteInput) => ({
      ...(await routeBetween(from, to, options, context)),
      attribution: creditFor("map"),
    }),

    placesSearch: async (query: PlaceQuery) => (await searchPlaces(context, query)).map(({ row }) => row),
    placesNearest: ({ at, limit }: { at: Point; limit: number | undefined }) =>
      nearestPlaces(context, at, limit).map(({ row }) => row),
    placesDetails: (refs: string[]) => placeDetails(context, refs),
    webSearch: (query: WebQuery) => searchWeb(context, query).map(({ row }) => row),
    webPage: (url: string) => webPage(context, url)?.row,
  };
}
