import { statSync } from "node:fs";
import { parse } from "node:path";
import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import type { LayerName } from "../pack/format.ts";
import type { PackMeta, PackSource, Shelved } from "../pack/records.ts";
import { gatherContents } from "./contents.ts";
import type { Atlas } from "./gazetteer/atlas.ts";
import { CountryTags } from "./gazetteer/country-tags.ts";
import { WorldGazetteer } from "./gazetteer/world-gazetteer.ts";
import { GraphBuilder } from "./graph/graph-builder.ts";
import { checkOutput, recognise } from "./inputs.ts";
import type { LinkReport } from "./link/link.ts";
import { MapBuilder } from "./map/map-builder.ts";
import type { Cut } from "./osm/cut.ts";
import { openMap } from "./osm/read-map.ts";
import { writePack } from "./pack/writer.ts";
import { readAtlas } from "./read-atlas.ts";
import { recordsIn, watched } from "./scratch/record-list.ts";
import { Scratch } from "./scratch/scratch.ts";

export interface BuildOptions {
  progress?: Progress;
  /** Stops the build, leaving any earlier pack whole. */
  signal?: AbortSignal;
}

/** What only Godwit's own commands ask for. */
interface CommandOptions extends BuildOptions {
  cut?: Cut;
  amend?: (meta: PackMeta) => PackMeta;
}

export interface BuildSummary {
  /** How many records each layer has. */
  counts: Record<LayerName, number>;
  /** Present when a guide was joined to a map. */
  link?: LinkReport;
  /** Posts and encyclopedia articles that are about nowhere that could be found. */
  unplaced?: number;
  /** How often each flaw in the inputs was met. */
  problems: Record<string, number>;
  bytes: number;
  seconds: number;
}

const SHELVES: (keyof Shelved)[] = ["places", "addresses", "pages", "passages", "gazetteer"];

/** Makes a pack from maps, guides and elevation tiles, each recognised for what it is. */
export function buildPack(
  inputs: string[],
  output: string,
  options: CommandOptions = {},
): Promise<BuildSummary> {
  return withWorld((world) => build(inputs, output, world, options));
}

/** Reads guides once, and returns a `buildPack` that adds them to every pack that it makes. */
export async function builderWithGuides(dumps: string[], progress?: Progress): Promise<typeof buildPack> {
  const atlas = await withWorld((world) => readAtlas({ guides: dumps, prose: [] }, world, progress));
  return (inputs, output, options = {}) => withWorld((world) => build(inputs, output, world, options, atlas));
}

async function withWorld<T>(work: (world: WorldGazetteer) => Promise<T>): Promise<T> {
  const world = new WorldGazetteer();
  try {
    return await work(world);
  } finally {
    world.close();
  }
}

/** The parts of one dump are one source, as recent as the newest. */
function distinct(sources: PackSource[]): PackSource[] {
  const oldestFirst = sources.toSorted((a, b) => (a.date ?? "").localeCompare(b.date ?? ""));
  const newest = new Map(oldestFirst.map((source) => [`${source.kind} ${source.name}`, source]));
  return sources.filter((source) => newest.get(`${source.kind} ${source.name}`) === source);
}

async function build(
  paths: string[],
  output: string,
  world: WorldGazetteer,
  { progress: tell, signal, cut, amend = (meta) => meta }: CommandOptions,
  readyAtlas?: Atlas,
): Promise<BuildSummary> {
  const started = performance.now();
  const progress: Progress = (stage, done, total) => {
    signal?.throwIfAborted();
    tell?.(stage, done, total);
  };
  await checkOutput(output, paths);
  const { maps, guides, prose, elevation } = await recognise(paths);
  if (maps.length === 0 && (elevation.length > 0 || (guides.length + prose.length === 0 && !readyAtlas))) {
    const lacking = elevation.length > 0 ? "Elevation tiles need a map" : "There is nothing to build from";
    throw new GodwitError(`${lacking}; add an OpenStreetMap extract.`);
  }

  const scratch = new Scratch();
  const drawing = new MapBuilder(scratch);
  try {
    const [graph, tags] = [new GraphBuilder(scratch), new CountryTags()];
    const map =
      maps.length > 0
        ? await openMap(maps, scratch, { progress, cut, visitors: [graph, tags, drawing] })
        : undefined;
    if (map && !map.coverage)
      throw new GodwitError(
        `There are no places or streets in ${cut ? "that part of " : ""}${maps.join(" or ")}.`,
      );
    const atlas = readyAtlas ?? (await readAtlas({ guides, prose }, world, progress, map));
    const { contents, link } = gatherContents(
      map && { ...map, countryTags: tags.list() },
      atlas,
      world,
      progress,
    );

    const sites = new Set(Array.from(recordsIn(contents.pages), ({ site }) => site));
    const unplaced = [...atlas.articles.values()].filter(({ scenes }) => scenes?.length === 0).length;
    const counts = { places: 0, addresses: 0, pages: 0, passages: 0, gazetteer: 0, graph: 0, map: 0 };
    await writePack(output, async (writer) => {
      const coverage = map?.coverage;
      if (coverage) {
        await drawing.frame(coverage, progress);
        // Records are labelled as they are written, so that each is made only once.
        contents.places = watched(contents.places, (place) => drawing.labelPlace(place));
        contents.addresses = watched(contents.addresses, (street) => drawing.labelHouses(street));
      }
      for (const name of SHELVES) {
        counts[name] = contents[name].length;
        await writer.addShelf<typeof name>(name, contents[name], progress);
      }
      if (coverage) counts.map = await drawing.write(writer, progress);
      const routes = map && (await graph.write(writer, { elevationFiles: elevation, progress }));
      counts.graph = routes?.edges ?? 0;
      signal?.throwIfAborted();
      const sources = [
        ...(map ? [map.source] : []),
        ...atlas.sources.filter(({ name }) => sites.has(name)),
        ...(routes?.sources ?? []),
        ...world.sources,
      ];
      return amend({
        name: parse(output).name,
        built: new Date().toISOString(),
        sources: distinct(sources),
        coverage,
      });
    });
    return {
      counts,
      link: map && atlas.articles.size > 0 ? link : undefined,
      ...(unplaced > 0 && { unplaced }),
      problems: map?.problems ?? {},
      bytes: statSync(output).size,
      seconds: (performance.now() - started) / 1000,
    };
  } catch (error) {
    // A reader may take the abort for a fault in its file.
    signal?.throwIfAborted();
    throw error;
  } finally {
    drawing.close();
    scratch.close();
  }
}
