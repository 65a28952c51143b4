import { join } from "node:path";
import { z } from "zod";
import { GodwitError } from "../../base/errors.ts";
import type { Ring } from "../../geo/shape.ts";
import type { RemoteFile } from "../../node/download.ts";
import type { Service } from "./service.ts";
import { Supply, stockFolder } from "./stock.ts";

/** A region whose map Geofabrik offers. */
export interface Extract {
  id: string;
  parent: string | undefined;
  name: string;
  /** Its name, and those in its brackets and id. */
  names: string[];
  /** ISO 3166-1 codes, on countries. */
  countries: string[];
  /** Of its PBF, under the service's address. */
  path: string;
  /** Empty when the index has no outlines. */
  outline: Ring[];
}

const Polygon = z.array(z.array(z.tuple([z.number(), z.number()], z.number())));
const Feature = z.object({
  properties: z.object({
    id: z.string().regex(/^\w[\w/-]*$/),
    parent: z.string().nullish(),
    name: z.string(),
    urls: z.object({ pbf: z.string() }),
    "iso3166-1:alpha2": z.union([z.array(z.string()), z.string()]).nullish(),
  }),
  geometry: z
    .object({ coordinates: z.union([z.array(Polygon), Polygon.transform((polygon) => [polygon])]) })
    .nullish(),
});
const Index = z.object({ features: z.array(z.unknown()) });

/** "Myanmar (a.k.a. Burma)" is also Burma, but "Brandenburg (mit Berlin)" is not Berlin. */
function namesIn(id: string, title: string): [string, ...string[]] {
  const [name = "", bracket] = title.replace(/<br\s*\/?>/g, " ").split(/\s*[()]/);
  const isAlias = bracket && !/^(?:with|mit|includes) |\//.test(bracket);
  const fromId = id.split("/").at(-1) as string;
  // Some regions' names are only their ids.
  const capitalised = fromId.replaceAll("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return [
    name && name !== id ? name : capitalised,
    fromId,
    ...(isAlias ? [bracket.replace("a.k.a. ", "")] : []),
  ];
}

function extractOf({ properties, geometry }: z.infer<typeof Feature>, base: string): Extract {
  const { id, parent, name, urls, "iso3166-1:alpha2": countries } = properties;
  const names = namesIn(id, name);
  // A mirror's copy of the index still names Geofabrik's own server.
  const path = urls.pbf.startsWith(`${base}/`)
    ? urls.pbf.slice(base.length)
    : urls.pbf.replace(/^\w+:\/\/[^/]*/, "");
  return {
    id,
    parent: parent ?? undefined,
    name: names[0],
    names,
    countries: [countries ?? []].flat(),
    path: path.replace(/^\/+/, ""),
    outline: (geometry?.coordinates.flat() ?? [])
      .filter((ring) => ring.length > 3)
      .map((ring) => ring.slice(0, -1).flatMap(([lng, lat]) => [lat, lng])),
  };
}

function featuresIn(text: string): unknown[] {
  try {
    return Index.parse(JSON.parse(text)).features;
  } catch {
    return [];
  }
}

/** Every region, with its outline if the server has the index that gives them. */
export async function fetchExtracts(service: Service): Promise<Extract[]> {
  const text = (await service.text("index-v1.json")) ?? (await service.text("index-v1-nogeom.json"));
  // One odd entry should not cost the rest.
  const features = featuresIn(text ?? "").flatMap((feature) => Feature.safeParse(feature).data ?? []);
  if (features.length > 0) return features.map((feature) => extractOf(feature, service.base));
  throw new GodwitError(
    `${service.base} gave no index of regions; check ${service.variable}, and that the network needs no sign-in.`,
  );
}

/** `europe/georgia` or `us/georgia`: what names an extract and nothing else. */
export function fullId({ id, parent }: Extract): string {
  return parent && !id.includes("/") ? `${parent}/${id}` : id;
}

export async function mapSupply({ id, name, path }: Extract, service: Service): Promise<Supply> {
  const describe = async (): Promise<RemoteFile> => {
    const file = await service.describe(path);
    if (!file)
      throw new GodwitError(
        `The index lists ${name}, but ${service.base}/${path} is missing; try again later.`,
      );
    const md5 = /^\s*([\da-f]{32})\b/i.exec((await service.text(`${path}.md5`)) ?? "")?.[1];
    if (!md5)
      throw new GodwitError(`${file.url} has no checksum beside it to verify it by; try again later.`);
    return { ...file, md5: md5.toLowerCase() };
  };
  const kept = join(stockFolder("maps"), `${id.replaceAll("/", "_")}.osm.pbf`);
  return new Supply(`${name} map`, service, await describe(), kept, describe);
}
