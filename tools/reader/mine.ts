// Writes what the reader is trained on: for each question, its right place's text and those of the wrong places
// that the quick ranking likes best.
// Usage: tsx tools/reader/mine.ts PACK_FOLDER BANK… > examples.jsonl

import { withProgress } from "../../src/cli/progress.ts";
import { understand } from "../../src/search/question/request.ts";
import { NameMatcher } from "../../src/search/rank/name-match.ts";
import { quickRanking } from "../../src/search/rank/rank.ts";
import type { Subject } from "../../src/search/read/evidence.ts";
import { partOf, passageOf } from "../../src/search/read/passage.ts";
import { nameKey } from "../../src/text/words.ts";
import { type Example, isRightPlace, loadExamples } from "../fit/examples.ts";

const MOST_WRONG = 10;

function mined({ row, context, gold }: Example): object {
  const request = understand(row.question, { anchor: row.anchor, now: row.now ?? new Date(0) }, context);
  const ranking = quickRanking(request, context);
  const shown = (subject: Subject) => {
    const { heading, snippets } = passageOf(subject, request, context);
    return { heading, parts: snippets.map(partOf) };
  };
  const found = ranking.find(({ place }) => isRightPlace(place, row));
  const whereWords = new Set<never>();
  const right =
    found ??
    (gold && {
      place: gold,
      name: new NameMatcher(request, context.lexicon).match(gold, whereWords),
      whereWords,
    });
  // Only its position could tell a namesake from the right place, and the reader is not shown that.
  const wrong = ranking
    .filter(
      ({ place }) => !isRightPlace(place, row) && nameKey(place.name ?? "") !== nameKey(gold?.name ?? "?"),
    )
    .slice(0, MOST_WRONG);
  return {
    question: request.text,
    expect: row.expect,
    answers: row.notes ? [row.notes] : row.answerContains,
    asks_fact: row.answerContains.length > 0,
    right_chance: found?.chance ?? 0,
    right: right ? shown(right) : null,
    wrong: wrong.map(shown),
  };
}

const [packFolder = "", ...banks] = process.argv.slice(2);
const examples = (await loadExamples(banks, packFolder)).filter(
  ({ row, gold }) => gold || row.expect === "absent",
);
await withProgress(async (progress) => {
  for (const [i, example] of examples.entries()) {
    console.log(JSON.stringify(mined(example)));
    progress("Mining", i + 1, examples.length);
    await new Promise(setImmediate);
  }
});
