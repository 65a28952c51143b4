// Draws the places that the reader's questions are written about, and deals them into a sheet for each writer.
// Usage: tsx tools/reader/draw-cards.ts PACK_FOLDER OUT_DIR EVALUATION_BANK…

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { distance, type Point } from "../../src/geo/point.ts";
import { readBank } from "../../src/gym/bank.ts";
import { Dice } from "../../src/gym/dice.ts";
import { openContext } from "../../src/node/open.ts";
import type { Place } from "../../src/pack/records.ts";
import {
  type Card,
  HELD_OUT_VOICE,
  headingOf,
  type Source,
  shown,
  sourceOf,
  type Task,
  textOf,
} from "./cards.ts";

const CLEAR_OF_EVALUATION = 25_000;
const SHEETS = 11;
const MAPS = ["cairo-nasr-city", "hanoi", "maldives", "moscow", "taichung", "volos"];
const VOICES =
  "plain plain plain plain terse terse chatty chatty typos non-native dictated half-remembered texting".split(
    " ",
  );
const WHERES = "town town town town town town region region here here partial misleading none".split(" ");
const SEEKING = "find find find find rec rec rec rec relational".split(" ");
const ASKING =
  "attribute attribute attribute attribute attribute described unknown unknown unknown absent".split(" ");
const FACTUAL = "attribute attribute attribute attribute described unknown".split(" ");

const [packs = "", out = "", ...banks] = process.argv.slice(2);
const dice = new Dice("reader cards");
const evaluated: Point[] = (await Promise.all(banks.map(readBank)))
  .flat()
  .flatMap(({ anchor, gold }) => [anchor ?? [], gold?.points ?? []].flat());
const isClear = (place: Place) => evaluated.every((point) => distance(point, place) > CLEAR_OF_EVALUATION);
const drawn = new Set<string>();

function taskOf(categories: string[], voices: string[]): Task {
  const category = dice.pick(categories) as Task["category"];
  const stray = /find|rec/.test(category) && dice.chance(0.25);
  return { category, where: dice.pick(WHERES) as Task["where"], voice: dice.pick(voices), stray };
}

async function draw(region: string, source: Source, count: number, voices = VOICES): Promise<Card[]> {
  const { library } = await openContext([join(packs, `${region}.godwit`)]);
  const all = library
    .shelves("places")
    .flatMap((shelf) => [...shelf].filter((place) => sourceOf(place) === source));
  const cards: Card[] = [];
  for (const place of dice.shuffled(all)) {
    if (cards.length === count) break;
    const name = place.listings?.[0]?.name ?? place.tags["name:en"] ?? place.name ?? "";
    const text = textOf(place);
    const isTold = source === "map" ? text.split("[").length > 3 : text.replace(/\[.*/, "").length > 90;
    const isPlaced = !place.approximate || region === "prose";
    // What is only measured on may share an area with other evaluation banks.
    const isAllowed = source === "encyclopedia" || isClear(place);
    if (!/\p{sc=Latin}{3}/u.test(name) || !isTold || !isPlaced || !isAllowed || drawn.has(place.ref))
      continue;
    drawn.add(place.ref);
    const { ref, lat, lng } = place;
    const tasks = [
      taskOf(source === "map" ? ["attribute", "find"] : SEEKING, voices),
      taskOf(ASKING, voices),
    ];
    const heading = headingOf(place, name, library);
    cards.push({ id: String(drawn.size), source, region, ref, name, lat, lng, heading, text, tasks });
  }
  console.error(`${region}: ${cards.length} ${source} cards`);
  library.close();
  return cards;
}

const training = [
  ...(await draw("world", "listing", 2_900)),
  ...(await draw("world", "prose", 300)),
  ...(await draw("prose", "blog", 160)),
];
for (const map of MAPS) training.push(...(await draw(map, "map", 30)));
// Picking words is learned from nothing, and costs less to train than ranking, so it gets more questions.
for (const { tasks } of training) tasks.push(taskOf(FACTUAL, VOICES));
const heldOut = [
  ...(await draw("world", "listing", 200, [HELD_OUT_VOICE])),
  ...(await draw("prose", "encyclopedia", 110)),
];

const dealt = dice.shuffled(training);
const sheets = Array.from({ length: SHEETS }, (_, sheet) => dealt.filter((_, i) => i % SHEETS === sheet));
mkdirSync(out, { recursive: true });
writeFileSync(join(out, "cards.json"), JSON.stringify([...training, ...heldOut]));
for (const [i, cards] of [...sheets, heldOut].entries())
  writeFileSync(join(out, `sheet-${i + 1}.txt`), cards.map(shown).join(""));
