import { afterAll, beforeAll, expect } from "vitest";
import {
  type Answer,
  type AskOptions,
  buildPack,
  type Godwit,
  openGodwit,
  visibleText,
} from "../../src/index.ts";
import { unsupportedFigures } from "../../src/text/figures.ts";
import { scratchFolder } from "../import/scratch.ts";

/** An invented town in an empty part of Germany, so that it has a country, holidays and a time zone. */
export const CENTER = { lat: 53.2, lng: 11.9 };

export const at = (north: number, east: number, from = CENTER) => ({
  lat: from.lat + north / 111_195,
  lng: from.lng + east / (111_195 * Math.cos((from.lat * Math.PI) / 180)),
});

const xml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** Tags as "key=value|key=value". */
function tagsOf(tags: string): string {
  const pairs = tags.split("|").map((tag) => tag.split(/=(.*)/s));
  return pairs.map(([key, value]) => `<tag k="${xml(key)}" v="${xml(value)}"/>`).join("");
}

/** Writes a map, with ids in order of appearance. Positions are metres north and east of a centre. */
export class ToyMap {
  nodes: string[] = [];
  ways: string[] = [];

  constructor(readonly center = CENTER) {}

  node(north: number, east: number, tags = ""): number {
    const { lat, lng } = at(north, east, this.center);
    const id = this.nodes.length + 1 + Math.round(this.center.lat) * 1000;
    this.nodes.push(`<node id="${id}" lat="${lat}" lon="${lng}">${tags && tagsOf(tags)}</node>`);
    return id;
  }

  way(points: [number, number][], tags: string, closed = false): void {
    const ids = points.map(([north, east]) => this.node(north, east));
    const refs = [...ids, ...(closed ? [ids[0]] : [])].map((id) => `<nd ref="${id}"/>`).join("");
    this.ways.push(`<way id="${this.ways.length + 1}">${refs}${tagsOf(tags)}</way>`);
  }

  toString(): string {
    return `<?xml version="1.0"?>\n<osm version="0.6">\n${[...this.nodes, ...this.ways].join("\n")}\n</osm>`;
  }
}

export function dumpOf(articles: Record<string, string>): string {
  const pages = Object.entries(articles).map(
    ([title, text], i) =>
      `<page><title>${xml(title)}</title><ns>0</ns><id>${i + 1}</id><revision><timestamp>2026-01-05T00:00:00Z</timestamp><text>${xml(text)}</text></revision></page>`,
  );
  const site =
    "<siteinfo><sitename>Toy Guide</sitename><base>https://guide.example/wiki/Main_Page</base></siteinfo>";
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">${site}${pages.join("")}</mediawiki>`;
}

export type Asker = (
  question: string,
  options?: AskOptions,
) => Promise<Answer & { said: string; name?: string }>;

/** Asks in quick mode, and holds every answer to the contract. */
export function askerOf(godwit: () => Godwit): Asker {
  return async (question, options) => {
    const answer = await godwit().ask(question, {
      quick: true,
      now: new Date("2026-06-17T12:00:00+02:00"),
      ...options,
    });
    const said = visibleText(answer.text, (label, handle) => {
      expect(answer.sources.map((source) => source.handle)).toContain(handle);
      return label;
    });
    const evidence = [
      question,
      ...answer.sources.map(({ quote }) => quote),
      ...answer.pins.map(({ name }) => name),
    ];
    expect(unsupportedFigures(said, evidence), said).toEqual([]);
    expect(said.length, said).toBeLessThanOrEqual(400);
    if (answer.status === "absent") expect(answer.pins).toEqual([]);
    return { ...answer, said, name: answer.pins[0]?.name };
  };
}

/** Builds real packs for a test file, one from each list of files' contents. */
export function withPacks(...packs: (ToyMap | string)[][]): Asker {
  const file = scratchFolder();
  let godwit: Godwit;
  beforeAll(async () => {
    const paths = packs.map((_, i) => file(`${i}.godwit`));
    for (const [i, contents] of packs.entries()) {
      const inputs = contents.map((content, j) =>
        file(`${i}-${j}.${typeof content === "string" ? "xml" : "osm"}`, String(content)),
      );
      await buildPack(inputs, paths[i]);
    }
    godwit = await openGodwit({ packs: paths });
  });
  afterAll(() => godwit?.close());
  return askerOf(() => godwit);
}
