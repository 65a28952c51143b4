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

const FAMOUS = 0.5;

function isAway({ request, memory }: Talk, regional: Library): boolean {
  const where = memory.focus ?? memory.area ?? request.anchor;
  return !!where && !regional.coversPoint(where);
}

/** The mentions that may be of somewhere outside the regions, and of nowhere inside them. */
function mentionsAway(wide: Talk, local: Talk): Mention[] {
  const isAlsoHere = (mention: Mention) =>
    local.request.mentions.some(
      (other) => overlaps(other, mention) && other.chance > 0.5 && other.words.length >= mention.words.length,
    );
  return wide.request.mentions.filter((mention) => {
    const area = mention.senses[0]?.area;
    if (!area || local.context.library.coversArea(area) || isAlsoHere(mention)) return false;
    return isLikely(mention) || (mention.spelling === "exact" && area.fame > FAMOUS && mention.chance > 0.15);
  });
}

/** Whether one of them is in words that no place inside the regions accounts for. */
function namesElsewhere(away: Mention[], local: Talk): boolean {
  if (away.length === 0) return false;
  const ranking = quickRanking(local.request, local.context);
  return away.some((mention) => {
    const words = local.request.words.filter((word) => overlaps(word, mention));
    const isTownsOwn = mention.spelling === "exact" && !!mention.senses[0]?.features.ownName;
    const isInName = ranking.some(
      (each) =>
        isNamed(each) &&
        each.name.together &&
        (each.name.words.length > words.length || (each.name.whole && !isTownsOwn)) &&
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
  const away = mentionsAway(wide, local);
  if (namesElsewhere(away, local)) return follow(text, wide);

  const near = await follow(text, local);
  if (near.reply.status !== "absent" && !near.reply.doubtful) return near;
  const far = await follow(text, wide);
  if (near.reply.uncovered) return far;
  if (far.reply.status === "absent") return near;
  const isBetter =
    away.length > 0 || (!far.reply.doubtful && (near.reply.status === "absent" || far.memory.search?.named));
  return isBetter ? far : near;
}
