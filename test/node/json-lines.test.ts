import { expect, test } from "vitest";
import { type JsonLine, MAX_LINE_LENGTH, readJsonLines } from "../../src/node/json-lines.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();

async function read(path: string): Promise<JsonLine[]> {
  const lines: JsonLine[] = [];
  for await (const line of readJsonLines(path)) lines.push(line);
  return lines;
}

test.each(["\n", "\r\n", "\r"])("a BOM, blank lines and %j change nothing but line numbers", async (end) => {
  expect(await read(file("rows.jsonl", `\uFEFF{"a":"é"}${end}  ${end}[2]${end}`))).toEqual([
    { line: 1, value: { a: "é" } },
    { line: 3, value: [2] },
  ]);
});

test("fences, comments and commas after rows are passed over, and an array is refused", async () => {
  expect(await read(file("pasted.jsonl", '```jsonl\n// Two rows\n{"a":"//"},\n{"a":"},"}\n```\n'))).toEqual([
    { line: 3, value: { a: "//" } },
    { line: 4, value: { a: "}," } },
  ]);
  await expect(read(file("array.json", JSON.stringify([{ a: 1 }], null, 2)))).rejects.toThrow(
    /JSON array.*jq -c/,
  );
});

test("letters and line ends survive being split between reads", async () => {
  const rows = Array.from({ length: 30_000 }, (_, index) => "東".repeat(index % 5));
  const lines = await read(file("long.jsonl", rows.map((row) => JSON.stringify(row)).join("\r\n")));
  expect(lines).toEqual(rows.map((value, index) => ({ line: index + 1, value })));
});

test("a bad or overlong line is reported, and reading goes on", async () => {
  expect(await read(file("bad.jsonl", `{oops\n"${"x".repeat(3 * MAX_LINE_LENGTH)}"\n3`))).toEqual([
    { line: 1, error: expect.stringContaining("Line 1 is not JSON") },
    { line: 2, error: "Line 2 is longer than 1,000,000 characters." },
    { line: 3, value: 3 },
  ]);
});

test("a missing file, a folder and another encoding are refused", async () => {
  await expect(read(file("missing.jsonl"))).rejects.toThrow("There is no file");
  await expect(read(file(""))).rejects.toThrow("is a folder");
  await expect(read(file("wide.jsonl", Buffer.from("\uFEFF{}", "utf16le")))).rejects.toThrow(
    "save it as UTF-8",
  );
});
