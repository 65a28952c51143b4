// Times the built `godwit ask` on a bank, with and without the reader, beside SQLite's own full-text search.
// Usage, after `npm run build`: tsx bench/answers.ts PACK BANK
import { spawnSync } from "node:child_process";
import Sqlite from "better-sqlite3";
import type { Answer, Pin } from "../src/answer/answer.ts";
import { pinOf } from "../src/answer/direct.ts";
import { type BankRow, readBank } from "../src/gym/bank.ts";
import { isGold } from "../src/gym/judge.ts";
import { shippedFile } from "../src/node/paths.ts";
import { openPackFile } from "../src/node/sqlite.ts";
import { namesOf } from "../src/pack/names.ts";
import { descriptionsOf } from "../src/pack/terms.ts";
import { isStopWord, words } from "../src/text/words.ts";

interface Run {
  results: { ms: number; pin: Pin | undefined }[];
  peakMegabytes?: number;
}

/** These first questions warm the compiler and are not timed. No question is asked twice. */
const WARM_UP = 20;
const PRINT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

function askGodwit(pack: string, rows: BankRow[], ...flags: string[]): Run {
  const lines = rows.map(({ question, anchor, now }) =>
    JSON.stringify({ question, anchor: anchor && [anchor.lat, anchor.lng], now }),
  );
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [
      "--import",
      PRINT_PEAK,
      shippedFile("dist/cli/main.js"),
      "ask",
      "--batch",
      "-",
      "--pack",
      pack,
      ...flags,
    ],
    { input: lines.join("\n"), encoding: "utf8", maxBuffer: 2 ** 28 },
  );
  if (status !== 0) throw new Error(stderr);
  const answers = stdout
    .trim()
    .split("\n")
    .map((line): Answer => JSON.parse(line));
  return {
    results: answers.map(({ ms, pins }) => ({ ms, pin: pins[0] })),
    peakMegabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6,
  };
}

/** BM25 over every place's names, town and text, for any of the question's words. */
function askFullText(path: string, rows: BankRow[]): Run {
  const pack = openPackFile(path);
  const index = new Sqlite("");
  index.exec("CREATE VIRTUAL TABLE places USING fts5(pin UNINDEXED, text, tokenize = 'porter unicode61')");
  const insert = index.prepare("INSERT INTO places VALUES (?, ?)");
  index.transaction(() => {
    for (const place of pack.shelf("places") ?? [])
      insert.run(
        JSON.stringify(pinOf(place)),
        [...namesOf(place), place.town, ...descriptionsOf(place)].join(" "),
      );
  })();
  pack.close();
  const best = index.prepare<[string], string>("SELECT pin FROM places(?) ORDER BY rank LIMIT 10").pluck();
  const results = rows.map(({ question }) => {
    const started = performance.now();
    const terms = words(question).filter((word) => !isStopWord(word));
    const [pin] = terms.length > 0 ? best.all(terms.map((word) => `"${word}"`).join(" OR ")) : [];
    return { ms: performance.now() - started, pin: pin && JSON.parse(pin) };
  });
  return { results };
}

function figuresOf({ results, peakMegabytes }: Run, rows: BankRow[]) {
  const times = results
    .slice(WARM_UP)
    .map(({ ms }) => ms)
    .sort((a, b) => a - b);
  const quantile = (share: number) => Math.round(times[Math.floor(share * times.length)] ?? Number.NaN);
  const pinned = rows.filter((row, i) => results[i]?.pin && isGold(results[i].pin, row));
  return {
    "median ms": quantile(0.5),
    "95th ms": quantile(0.95),
    ...(peakMegabytes && { "peak MB": Math.round(peakMegabytes) }),
    "first pin": Number((pinned.length / rows.filter(({ gold }) => gold).length).toFixed(2)),
  };
}

const [pack, bank] = process.argv.slice(2);
if (!pack || !bank) {
  console.error('Usage: answers PACK BANK, after "npm run build".');
  process.exit(1);
}
const rows = await readBank(bank);
console.table({
  "godwit ask --quick": figuresOf(askGodwit(pack, rows, "--quick"), rows),
  "godwit ask": figuresOf(askGodwit(pack, rows), rows),
  "SQLite FTS5": figuresOf(askFullText(pack, rows), rows),
});
