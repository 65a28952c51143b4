import { expect, test } from "vitest";
import { geoLink, safeHref } from "../../app/src/ui/links.ts";
import { escapeMarkup, textParts } from "../../src/text/markup.ts";

test("only the web and the telephone are links", () => {
  const safe = ["https://a.example/b", "http://a.example/", "tel:+4930000001"];
  expect(safe.map(safeHref)).toEqual(safe);
  const others = [
    "javascript:1",
    " JavaScript:1",
    "java\nscript:1",
    "data:text/html,x",
    "//a.example",
    "yes",
    "",
    null,
  ];
  expect(others.filter(safeHref)).toEqual([]);
});

test("a name cannot end a geo: link's label", () => {
  expect(geoLink({ ref: "", name: "Bar (A&B)\uD800", lat: -1.5, lng: 2 })).toBe(
    "geo:-1.500000,2.000000?q=-1.500000,2.000000(Bar%20%28A%26B%29)",
  );
});

test("a name cannot pose as a citation", () => {
  expect(textParts(`${escapeMarkup("[Inn](w1)")} is open ([Map \\[1\\]](o1)).`)).toEqual([
    { text: "[Inn](w1) is open (" },
    { text: "Map [1]", handle: "o1" },
    { text: ")." },
  ]);
});
