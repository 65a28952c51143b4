import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { shippedFile } from "../../../src/node/paths.ts";
import { scratchFolder } from "../../import/scratch.ts";

const file = scratchFolder();

function check(args: string[], input = "") {
  return spawnSync(process.execPath, ["--import", "tsx", shippedFile("src/cli/main.ts"), "check", ...args], {
    input,
    encoding: "utf8",
  });
}

test("a batch gives one line for each row, in order, whatever is wrong with some", () => {
  const rows = [
    { id: "a", text: "Entry is 5 euros.", sources: ['{"fee": "€5"}'] },
    { id: "b", text: "Entry is €6.", sources: ["Entry is €5."] },
    { id: "c", text: "Entry is €6.", sources: [{ fee: 6 }] },
  ];
  const { stdout } = check(["--batch", "-"], `${rows.map((row) => JSON.stringify(row)).join("\r\n")}\r\n{`);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { id: "a", supported: true, unsupported: [] },
    { id: "b", supported: false, unsupported: ["€6"] },
    { id: "c", error: expect.stringMatching(/^Line 3: "sources" must be a list of strings/) },
    { id: null, error: expect.stringMatching(/^Line 4 is not JSON/) },
  ]);
}, 60_000);

test("the exit status tells whether one text is supported", () => {
  const source = file("place.json", '\uFEFF{\r\n"wifi": false\r\n}');
  expect(check(["It has no wifi.", "--source", source]).status).toBe(0);
  expect(check(["-", "--source", source], "It has wifi.")).toMatchObject({
    status: 1,
    stdout: "Not supported by the sources:\n  wifi\n",
  });
  expect(check(["It has wifi.", "--source", file("missing.txt")])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^godwit: There is no file at/),
  });
}, 60_000);
