import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
/** Ends the process at the first attempt to open a connection or look up a host. */
const OFFLINE = `data:text/javascript,import net from "node:net"; import dns from "node:dns";
  net.Socket.prototype.connect = dns.lookup = globalThis.fetch = () => process.exit(99);`;

/** The built command, on the sample pack. */
function ask(args: string[], input = "", env = {}) {
  return spawnSync(process.execPath, ["--import", OFFLINE, shippedFile("dist/cli/main.js"), "ask", ...args], {
    env: { ...process.env, GODWIT_HOME: file("home"), ...env },
    input,
    encoding: "utf8",
  });
}

const rowsOf = (stdout: string) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the terminal shows the answer, the pin with its distance, and credited sources, all without a network", () => {
  const { status, stdout, stderr } = ask(["phone number of the Ateneum", "--at", "60.1699,24.9384"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^The phone number of Ateneum is \+358[\d ]+ \(OpenStreetMap \[1\]/);
  expect(stdout).toMatch(/📍 Ateneum {2}60\.170\d+, 24\.944\d+ {2}3\d0 m east/);
  expect(stdout).toMatch(/https:\/\/www\.openstreetmap\.org\/\w+\/\d+/);
  expect(stdout).toContain("© OpenStreetMap contributors");
  expect(stderr).toBe("");
});

test("a conversation remembers its place, and notices a missing reader once", () => {
  const { stdout, stderr } = ask(
    ["--json"],
    "where is the Ateneum\n\nwhat's its phone number?\nquit\nunheard\n",
    { GODWIT_READER: file("no reader") },
  );
  const answers = rowsOf(stdout);
  expect(answers.map(({ pins }) => pins[0].name)).toEqual(["Ateneum", "Ateneum"]);
  expect(answers[1].text).toContain("+3580294500401");
  expect(stderr.match(/without the reader/g)).toHaveLength(1);
});

describe("--batch", () => {
  const good = [
    { id: 1, question: "nearest pharmacy", anchor: [60.1665, 24.944] },
    { id: "b", question: "what's its website?", history: ["where is the Ateneum"] },
  ].map((row) => JSON.stringify(row));
  const withoutTimes = (stdout: string) => rowsOf(stdout).map(({ ms, ...rest }) => rest);

  test("a bad row costs only its own line", () => {
    const bad = ['{"id": 2, "question": 7}', "{oops", '{"id": 3, "question": "cafe", "anchor": [91, 0]}'];
    const { status, stdout } = ask(["--quick", "--batch", "-"], [good[0], ...bad, good[1]].join("\n"));
    expect(status).toBe(0);
    expect(rowsOf(stdout)).toMatchObject([
      { id: 1, status: "answered" },
      { id: 2, error: expect.stringMatching(/^Line 2: "question" must be a string/) },
      { id: null, error: expect.stringMatching(/^Line 3/) },
      { id: 3, error: expect.stringMatching(/latitude within ±90/) },
      { id: "b", pins: [{ name: "Ateneum" }] },
    ]);
  });

  test("a file saved on Windows reads like a clean one", () => {
    const [clean, saved] = [good.join("\n"), `\uFEFF${good.join("\r\n\r\n")}\r\n`].map((text, i) =>
      withoutTimes(ask(["--quick", "--batch", file(`${i}.jsonl`, text)]).stdout),
    );
    expect(clean).toHaveLength(2);
    expect(saved).toEqual(clean);
  });
});

test.each([
  [["cafe", "--at", "Helsinki"], /latitude within ±90/],
  [["cafe", "--now", "2026-02-30"], /ISO 8601/],
  [["cafe", "--pack", "nowhere.godwit"], /nowhere\.godwit/],
  [["cafe", "--batch", "-"], /either a question or --batch/],
  [["x".repeat(1001), "--quick"], /limit is 1000/],
])("bad usage %# gets one line", (args, cause) => {
  const { status, stdout, stderr } = ask(args);
  expect([status, stdout, stderr.trim().split("\n").length]).toEqual([1, "", 1]);
  expect(stderr).toMatch(cause);
});
