// The worker: the same core as in Node, on packs in the browser's private file system.

import { expose, transfer } from "comlink";
import lexiconUrl from "../../../../models/lexicon.bin?url";
import { placeByRef } from "../../../../src/agent/services/details.ts";
import type { AskOptions } from "../../../../src/answer/answer.ts";
import { cardOf } from "../../../../src/answer/app/card.ts";
import { exampleQuestions } from "../../../../src/answer/app/examples.ts";
import { suggest } from "../../../../src/answer/app/suggest.ts";
import { type Tap, tappedPlace } from "../../../../src/answer/app/tapped.ts";
import {
  type RouteEnd,
  type RouteRequest,
  routeBetween,
} from "../../../../src/answer/journeys/route-between.ts";
import { type SearchOptions, searchPlaces } from "../../../../src/answer/search.ts";
import { GodwitError } from "../../../../src/base/errors.ts";
import type { Point } from "../../../../src/geo/point.ts";
import { MapTiles } from "../../../../src/pack/map/map-tiles.ts";
import type { Context } from "../../../../src/search/context.ts";
import { contextOf } from "../../../../src/search/open-context.ts";
import type { News, Report } from "../messages.ts";
import type { ModelChoice } from "../types.ts";
import { Answerer } from "./answerer.ts";
import { Depot } from "./depot.ts";
import { Models } from "./models.ts";
import { OpenPacks } from "./open-packs.ts";
import { Refiner } from "./refiner.ts";
import { startSqlite } from "./sqlite.ts";
import { Store } from "./store.ts";

/** The page names the worker after the site's address. */
const site = self.name;
const tell = (news: News) => self.postMessage(news);
const report: Report = (changed) =>
  tell({ news: "holdings", changed: { ...changed, refines: refiner.isAvailable } });

const store = new Store(site);
const sqlite = startSqlite();
const packs = new OpenPacks(store, sqlite, report);
const depot = new Depot(site, store, packs, report);
const refiner = new Refiner(site, store, packs);
const models = new Models(site, store, packs, report);
const answerer = new Answerer(refiner, models);
const askings = new Map<number, AbortController>();

let lexicon: Uint8Array;
let opened: { from: OpenPacks["current"]; context: Context; tiles: MapTiles } | undefined;

function present() {
  const from = packs.current;
  if (opened?.from !== from) {
    const context = contextOf(from.packs, from.gazetteer, lexicon);
    opened = { from, context, tiles: new MapTiles(context.library) };
  }
  return opened;
}

function withPacks<T>(work: (context: Context) => T | Promise<T>): Promise<T> {
  return packs.reading(() => work(present().context));
}

function needingPacks<T>(work: (context: Context) => Promise<T>): Promise<T> {
  if (packs.current.packs.length === 0)
    throw new GodwitError("No pack is installed yet; add one to ask about a place.");
  return withPacks(work);
}

async function card(ref: string | undefined, options: AskOptions, context: Context) {
  const place = ref ? placeByRef(context, ref) : undefined;
  return place && cardOf(place, options, context.library);
}

async function fetchLexicon(): Promise<void> {
  const response = await fetch(lexiconUrl);
  if (!response.ok) throw new Error(`The site answered with error ${response.status}.`);
  lexicon = new Uint8Array(await response.arrayBuffer());
}

const calls = {
  start: async () => void (await Promise.all([sqlite, fetchLexicon(), depot.refresh()])),
  refresh: () => depot.refresh(),
  readCatalogue: () => depot.readCatalogue(),
  catchUp: () => depot.catchUp(),
  install: (id: string) => depot.install(id),
  installFile: (file: File, kind: "pack" | "model") => depot.installFile(file, kind),
  cancel: (id: string) => depot.cancel(id),
  remove: (id: string) => depot.remove(id),
  openModel: async (choice: ModelChoice) => (await models.get(choice))?.name,

  ask(asking: number, question: string, options: AskOptions, choice: ModelChoice) {
    return needingPacks((context) => {
      const stop = new AbortController();
      askings.set(asking, stop);
      return answerer
        .ask(question, options, choice, context, {
          signal: stop.signal,
          onQuick: (answer) => tell({ news: "quick", asking, answer }),
          onEvent: (event) => tell({ news: "event", asking, event }),
        })
        .finally(() => askings.delete(asking));
    });
  },
  abandon: (asking: number) => askings.get(asking)?.abort(),
  search: (query: string, options: SearchOptions) =>
    needingPacks((context) => searchPlaces(query, options, context)),
  route: (from: RouteEnd, to: RouteEnd, options: RouteRequest) =>
    needingPacks((context) => routeBetween(from, to, options, context)),
  suggest: (text: string, near?: Point) => withPacks(({ library }) => suggest(text, library, near)),
  place: (ref: string, options: AskOptions) => withPacks((context) => card(ref, options, context)),
  placeAt: (tap: Tap, options: AskOptions) =>
    withPacks((context) => card(tappedPlace(tap, context.library)?.ref, options, context)),
  examples: (near?: Point) => withPacks((context) => exampleQuestions(context, near)),
  async tile(z: number, x: number, y: number) {
    const bytes = await packs.reading(() => present().tiles.tile(z, x, y));
    return bytes && transfer(bytes, [bytes.buffer]);
  },
};

export type WorkerCalls = typeof calls;
expose(calls);
