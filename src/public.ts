// What both entry points export. Everything here is promised to keep working in later releases.

export type { AgentOptions } from "./agent/ask.ts";
export type { AgentEvent } from "./agent/events.ts";
export type { Answer, AskOptions, Pin, Source, Status } from "./answer/answer.ts";
export type { RouteEnd, RouteRequest, RouteResult } from "./answer/journeys/route-between.ts";
export type { FoundPlace, SearchOptions } from "./answer/search.ts";
export { GodwitError } from "./base/errors.ts";
export type { Point } from "./geo/point.ts";
export type { Godwit } from "./godwit.ts";
export type { ChatRequest, ChatResult, LanguageModel } from "./model/language/language-model.ts";
export { toGeoJson, toGpx } from "./route/export.ts";
export type { NoRoute, Route, Step } from "./route/route.ts";
export { visibleText } from "./text/markup.ts";
