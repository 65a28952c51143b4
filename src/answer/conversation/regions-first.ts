import type { Library } from "../../pack/library.ts";
import { understand } from "../../search/question/request.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { isLikely, type Mention } from "../../search/where/mentions.ts";
import { overlaps } from "../../text/words.ts";
import { follow } from "./converse.ts";
import type { Step, Talk } from "./memory.ts";

// People install maps of where they are going. With the whole world's guide open too, "the insect museum" is
// still the one in their region, and the Madison of "Madison Square Garden" is no town.

function isAway({ request, memory }: Talk, regional: Library): boolean {
  const where = memory.focus ?? memory.area ?? request.anchor;
  return !!where && !regional.coversPoint(where);
}

/** Whether the question names somewhere outside the regions, in words that nothing inside them accounts for. */
function namesElsewhere(wide: Talk, local: Talk): boolean {
  const { library } = local.context;
  const away = wide.request.mentions.filter(
    (mention) => isLikely(mention) && mention.senses[0] && !library.coversArea(mention.senses[0].area),
  );
  const isAlsoHere = (mention: Mention) =>
    local.request.mentions.some(
      (other) => overlaps(other, mention) && other.chance > 0.5 && other.words.length >= mention.words.length,
    );
  const unexplained = away.filter((mention) => !isAlsoHere(mention));
  if (unexplained.length === 0) return false;
  const ranking = quickRanking(local.request, local.context);
  return unexplained.some((mention) => {
    const words = local.request.words.filter((word) => overlaps(word, mention));
    const isInName = ranking.some(
      (each) =>
        isNamed(each) &&
        each.name.together &&
        each.name.words.length > words.length &&
        words.every((word) => each.name.words.includes(word)),
    );
    const isInText =
      !mention.stated && ranking.slice(0, 2).some((each) => words.every((word) => holdsWord(each, word)));
    return !isInName && !isInText;
  });
}

/** Answers from the mapped regions when they can, and otherwise from everywhere. */
export async function followRegionsFirst(wide: Talk): Promise<Step> {
  const { text } = wide.request;
  const library = wide.context.library.regional();
  if (!library || isAway(wide, library)) return follow(text, wide);
  const context = { ...wide.context, library };
  const local = { ...wide, context, request: understand(text, wide.request, context) };
  if (namesElsewhere(wide, local)) return follow(text, wide);

  const near = await follow(text, local);
  if (near.reply.status !== "absent" && !near.reply.doubtful) return near;
  const far = await follow(text, wide);
  const isSure = far.reply.status !== "absent" && !far.reply.doubtful;
  const isBetter =
    near.reply.uncovered || (isSure && (near.reply.status === "absent" || far.memory.search?.named));
  return isBetter ? far : near;
}
