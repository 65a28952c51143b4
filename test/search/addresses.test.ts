import { afterAll, beforeAll, expect, test } from "vitest";
import { writePack } from "../../src/import/pack/writer.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import type { Pack } from "../../src/pack/pack.ts";
import type { StreetNumbers } from "../../src/pack/records.ts";
import { findAddress } from "../../src/search/addresses.ts";
import { scratchFolder } from "../import/scratch.ts";

const STREETS = {
  Lindenstraße: ["4", "4a", "10-14", "21;23"],
  Birkenweg: ["6"],
  Ahornweg: ["8"],
  "Karl-Marx-Straße": ["7"],
  "Münchner Straße": ["2"],
  "Straße des 17. Juni": ["135"],
  "Fifth Avenue": ["230"],
  "West 42nd Street": ["11"],
  "East 42nd Street": ["11"],
  "Saint Mark's Place": ["9"],
  "Am Weiher": ["9"],
  ถนนนิมมานเหมินทร์: ["24"],
  Broadway: ["2"],
  "Rua das Flores": ["12"],
  "Calle Mayor": ["3"],
  "Plaza Mayor": ["3"],
  "Rue de l'Église": ["5 bis"],
  "улица Петровка": ["17 с2"],
};

const file = scratchFolder();
let pack: Pack;
beforeAll(async () => {
  const streets = Object.entries(STREETS).map(
    ([street, numbers]): StreetNumbers => ({
      street,
      town: "Alder",
      lat: 1,
      lng: 1,
      numbers: numbers.map((number) => [number, `${street} ${number}`, 1, 1]),
    }),
  );
  await writePack(file("streets.godwit"), async (writer) => {
    await writer.addShelf("addresses", [
      ...streets,
      { street: "Ahornweg", town: "Birch", lat: 0, lng: 0, numbers: [] },
    ]);
    return { name: "streets", built: "2026-01-01T00:00:00Z", sources: [] };
  });
  pack = openPackFile(file("streets.godwit"));
});
afterAll(() => pack.close());

const find = (question: string) => findAddress(question, [pack.shelf("addresses") ?? []].flat());

test.each([
  ["Linden Str. 4", "Lindenstraße 4"],
  ["lindenstr 4 a", "Lindenstraße 4a"],
  ["4A Lindenstrasse", "Lindenstraße 4a"],
  ["Lindenstraße Nr. 12", "Lindenstraße 10-14"],
  ["Lindenstraße 23", "Lindenstraße 21;23"],
  ["Karlmarxstr. 7", "Karl-Marx-Straße 7"],
  ["Muenchnerstrasse 2", "Münchner Straße 2"],
  ["Strasse des 17. Juni 135", "Straße des 17. Juni 135"],
  ["230 5th Ave", "Fifth Avenue 230"],
  ["11 W 42nd St", "West 42nd Street 11"],
  ["11 e. 42 street", "East 42nd Street 11"],
  ["9 St Marks Pl", "Saint Mark's Place 9"],
  ["9 Am Weiher", "Am Weiher 9"],
  ["ถนนนิมมานเหมินทร์ 24", "ถนนนิมมานเหมินทร์ 24"],
  ["Rue de l'Église 5Bis", "Rue de l'Église 5 bis"],
  ["2 Broadway", "Broadway 2"],
  ["R. das Flores 12", "Rua das Flores 12"],
  ["Rua Flores, nº 12", "Rua das Flores 12"],
  ["C/ Mayor 3", "Calle Mayor 3"],
  ["5 bis rue de l’eglise", "Rue de l'Église 5 bis"],
  ["ул. Петровка, 17 с2", "улица Петровка 17 с2"],
])("%s is %s", (written, ref) => {
  const question = `where is ${written} in Alder?`;
  expect(find(question).map(({ start, end, found }) => [question.slice(start, end), found?.ref])).toEqual([
    [written, ref],
  ]);
});

test.each([
  ["Birkenweg 8", "Birkenweg"],
  ["Lindenstraße 11", "Lindenstraße"],
  ["Lindenstraße 4c", "Lindenstraße"],
])("%s names its street, and borrows no other number", (question, street) => {
  expect(find(question).map((match) => [match.street.street, match.found])).toEqual([[street, undefined]]);
});

test("every street that fits is offered, those with the number first", () => {
  expect(find("Ahornweg 8").map(({ street }) => street.town)).toEqual(["Alder", "Birch"]);
  expect(
    find("11 42nd St")
      .map(({ found }) => found?.ref)
      .sort(),
  ).toEqual(["East 42nd Street 11", "West 42nd Street 11"]);
});

test.each([
  "cafe on Lindenstraße",
  "Lindenstraße 4 minutes away",
  "within 500 m of Calle Mayor",
  "Calle Mayor 500m",
  "Fifth Avenue 9:30",
  "tickets for 2 Broadway shows",
  "Eichenweg 8",
])("finds no address in %s", (question) => {
  expect(find(question)).toEqual([]);
});
