import { afterAll, beforeAll } from "vitest";
import type { Answer, AskOptions } from "../../../src/answer/answer.ts";
import type { Godwit } from "../../../src/godwit.ts";
import { buildPack } from "../../../src/import/build.ts";
import { openGodwit } from "../../../src/node/open.ts";
import { visibleText } from "../../../src/text/markup.ts";
import { scratchFolder } from "../../import/scratch.ts";

// Invented places at the positions of real towns: a map of Vaduz, and guides to it and to two Springfields.

export const HERE = { lat: 47.14, lng: 9.52 };
/** A Wednesday, at 14:00 in Vaduz. */
const NOW = new Date("2026-06-03T12:00:00Z");

/** Each place lies this many metres east of `HERE`. */
const PLACES: [meters: number, name: string, tags: string][] = [
  [
    50,
    "Plover Pharmacy",
    "amenity=pharmacy|phone=+423 111 11 11|opening_hours=Mo-Fr 08:00-18:00; Sa 09:00-13:00",
  ],
  [400, "Dunlin Pharmacy", "amenity=pharmacy|opening_hours=Mo-Su 07:00-22:00"],
  [900, "Curlew Pharmacy", "amenity=pharmacy"],
  [100, "Café Wagtail", "amenity=cafe|opening_hours=Sa-Su 10:00-16:00|internet_access=no"],
  [200, "Café Bittern", "amenity=cafe|opening_hours=Mo-Fr 08:00-17:00|phone=+423 222 22 22"],
  [300, "Café Avocet", "amenity=cafe|opening_hours=Mo-Su 09:00-19:00|internet_access=wlan"],
  [820, "Café Lapwing", "amenity=cafe"],
  [150, "Trattoria Merlo", "amenity=restaurant|cuisine=italian"],
  [350, "Sanderling Kitchen", "amenity=restaurant|cuisine=regional|diet:vegan=only"],
  [800, "Kingfisher Museum", "tourism=museum|opening_hours=Tu-Fr 10:00-17:00; Sa 11:00-15:00"],
  [250, "Hotel Osprey", "tourism=hotel"],
  [600, "Hotel Goshawk", "tourism=hotel"],
  [650, "Hotel Redshank", "tourism=hotel"],
  [700, "Hotel Whimbrel", "tourism=hotel"],
  [950, "Hotel Nightjar", "tourism=hotel"],
];

const longitudeOf = (name: string) =>
  (HERE.lng + (PLACES.find((place) => place[1] === name)?.[0] ?? 0) / 75_630).toFixed(6);

function mapXml(): string {
  const nodes = PLACES.map(([, name, tags], i) => {
    const pairs = [`name=${name}`, ...tags.split("|")].map((tag) => tag.split("="));
    const body = pairs.map(([key, value]) => `<tag k="${key}" v="${value}"/>`).join("");
    return `<node id="${i + 1}" lat="${HERE.lat}" lon="${longitudeOf(name)}">${body}</node>`;
  });
  return `<osm version="0.6"><bounds minlat="47.13" minlon="9.51" maxlat="47.15" maxlon="9.54"/>${nodes.join("")}
    <node id="100" lat="47.1401" lon="9.519"/><node id="101" lat="47.1401" lon="9.534"/>
    <way id="1"><nd ref="100"/><nd ref="101"/><tag k="highway" v="residential"/><tag k="name" v="Uferweg"/></way></osm>`;
}

function guideXml(pages: Record<string, string>): string {
  const all = Object.entries(pages).map(
    ([title, text]) =>
      `<page><title>${title}</title><ns>0</ns><revision><text>${text}</text></revision></page>`,
  );
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Guide</sitename>
    <base>https://guide.example/wiki/Main_Page</base><license>Apache-2.0</license></siteinfo>${all.join("")}</mediawiki>`;
}

const listing = (type: string, name: string, fields: string) =>
  `* {{${type}|name=${name}|lat=${HERE.lat}|long=${longitudeOf(name)}|${fields}}}`;

const VADUZ = `'''Vaduz''' is a small town below a castle.
==See==
${listing("see", "Kingfisher Museum", "price=CHF 12|content=A room of old fishing boats from the upper Rhine valley. The attic holds a collection of painted oars.")}
==Sleep==
${listing("sleep", "Hotel Osprey", "price=CHF 180")}
${listing("sleep", "Hotel Goshawk", "price=CHF 240")}
${listing("sleep", "Hotel Redshank", "price=€40")}
${listing("sleep", "Hotel Whimbrel", "price=CHF 95")}
{{geo|47.141|9.521}}`;

const springfield = (
  state: string,
  hotel: string,
  lat: number,
  lng: number,
) => `'''Springfield''' is a city in ${state}.
==Sleep==
* {{sleep|name=${hotel}|lat=${lat}|long=${lng}|content=A hotel with twelve rooms.}}
{{geo|${lat}|${lng}}}`;

const STATES = {
  "Springfield (Illinois)": springfield("Illinois", "Prairie Hotel", 39.8, -89.65),
  "Springfield (Missouri)": springfield("Missouri", "Ozark Hotel", 37.21, -93.29),
};

export type Heard = Answer & { said: string; names: string[] };

/** Builds the packs once for a test file. `talk` asks the last of some questions, parted by " | ", after the others. */
export function openTowns() {
  const file = scratchFolder();
  const packs = [file("vaduz.godwit"), file("states.godwit")];
  let godwit: Godwit;
  beforeAll(async () => {
    await buildPack(
      [file("map.osm", mapXml()), file("vaduz.xml", guideXml({ Vaduz: VADUZ }))],
      file("vaduz.godwit"),
    );
    await buildPack([file("states.xml", guideXml(STATES))], file("states.godwit"));
    godwit = await openGodwit({ packs });
  });
  afterAll(() => godwit.close());
  const talk = async (
    questions: string,
    options: AskOptions = { at: HERE },
    asked = godwit,
  ): Promise<Heard> => {
    const history = questions.split(" | ");
    const question = history.pop() as string;
    const answer = await asked.ask(question, { quick: true, now: NOW, history, ...options });
    return { ...answer, said: visibleText(answer.text), names: answer.pins.map(({ name }) => name) };
  };
  return { talk, packs };
}
