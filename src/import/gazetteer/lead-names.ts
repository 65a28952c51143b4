import { sentences } from "../../text/sentences.ts";
import { isStopWord } from "../../text/words.ts";

/** A proper name that an article's opening gives as its whereabouts. */
export interface LeadName {
  name: string;
  isIsland: boolean;
  /** The wording leaves no doubt that it names an area, so one article's word is enough. */
  isPlainlyArea: boolean;
}

const WORD = String.raw`(?:St\. )?\p{Lu}[\p{L}\p{M}-]*(?:['’](?!s\b)[\p{L}\p{M}-]+)?`;
const JOINER = `(?: (?:de|del|della|di|do|da|du|des|la|de la) | d['’]| )`;
const NAME = `(?:(?:Isle|Island|Bay|Gulf|Vale|Valley|Forest|Land) of )?${WORD}(?:(?:['’]s (?=Vineyard|Bay|Island)|${JOINER})${WORD}){0,3}`;
const RANK = "island|region|area|district|province|peninsula|valley|coast|archipelago|mountains";
const NATIONAL =
  "[A-Z][a-z]+(?:ish|ian|can|ean|-speaking)|French|Dutch|Greek|Swiss|Thai|German|Welsh|Czech|Chinese|Japanese|Portuguese";
const IS_NATIONAL = new RegExp(`^(?:${NATIONAL})$`);
const SIDE = `(?:(?:north|south|east|west)(?:ern)?-? ?){1,2}|central |heart |centre |center |middle `;
/** One link of "in the Lake District", "of Cumbria", "on the west coast of the island of Bali". */
const LINK = new RegExp(
  `(in|on|of|['’]s|,) (?:the (?:famous |scenic |beautiful |historic )?)?(?:(?:${SIDE})(?:(?:part|coast|shore|end|tip|edge|corner|side) )?of (?:the )?)?` +
    String.raw`(?:(?:(?:[a-z-]+|${NATIONAL}) )?(${RANK}) of (?:the )?|(?:${SIDE}))?(${NAME})(?: (${RANK})\b)?`,
  "gu",
);
const AREA_WORD =
  /\b(?:Valley|Coast|Peninsula|Mountains|Hills|Highlands|Country|District|Region|Area|Riviera|Alps|Plateau|Delta|Lakes|Panhandle|Forest|Desert|Shore|Plains?|National Park)$|^(?:Costa|Côte|Val|Sierra|Riviera|Greater) /;
const OPENS_A_CHAIN =
  / (?:in|on|within|(?:area|hub|edge|heart|end|part|centre|capital|towns?|villages?|city) of)$/;
const FOLLOWS_A_NAME =
  /^(?:near|between|just|along|around|roughly|known|famous|(?:north|south)?(?:east|west)?)$/;
const ISLAND_WORD = /\b(?:Islands?|Isles?)\b/;
const NOT_AN_AREA =
  /\b(?:River|Rio|Río|Creek|Canal|Sea|Ocean|Atlantic|Pacific|Mediterranean|Highway|Route|Road|Railway|Line|Trail|Street|Interstate|UNESCO|World|Heritage|War|Ages|Empire|Kingdom|Era|Period|Dynasty|University|Airport|January|February|March|April|May|June|July|August|September|October|November|December|English|Europe|Asia|Africa|America)$|^(?:River|Rio|Río|Route|Highway|Interstate|I-|The\b)|^(?:(?:North|South|East|West|Central)(?:ern)?[ -]?)+$|^(?:.{0,3}|District|Region|Lakes?|Islands?|Firth|Coast|Valley|County|Province|Town|City|Village)$/i;

/** Reads "X is a town in the Lake District of Cumbria", but not "X lies 20 km north of Leeds". */
export function namesInLead(lead: string): LeadName[] {
  const opening = sentences(lead.replace(/ ?\([^()]*\)/g, ""))
    .slice(0, 2)
    .join(" ");
  const names: LeadName[] = [];
  let chainEnd = -1;
  for (const { 0: link, 1: joint, 2: before, 3: name = "", 4: after, index } of opening.matchAll(LINK)) {
    const starts = OPENS_A_CHAIN.test(opening.slice(Math.max(0, index - 12), index) + joint);
    if (!starts && !(chainEnd >= 0 && index - chainEnd <= 1)) continue;
    chainEnd = index + link.length;
    const rank = before ?? after;
    const isIsland = rank === "island" || rank === "archipelago" || ISLAND_WORD.test(name);
    // What follows "on" is as often a river or a road, and what follows a comma is the rest of a list.
    const isPlainlyArea = joint !== "," && (rank !== undefined || isIsland || AREA_WORD.test(name));
    // In "the Welsh county" or "the Lahn river" the name only describes the next word.
    const next = /^ (\p{Ll}+)/u.exec(opening.slice(chainEnd))?.[1];
    const describesNext =
      next !== undefined &&
      !after &&
      !AREA_WORD.test(name) &&
      !isStopWord(next) &&
      !FOLLOWS_A_NAME.test(next);
    const isDoubtful = joint === "on" && link.startsWith("on the") && !isPlainlyArea;
    if (NOT_AN_AREA.test(name) || IS_NATIONAL.test(name) || describesNext || isDoubtful) continue;

    // "The Lahn valley" is not the Lahn.
    const feature =
      after && /valley|coast|peninsula/.test(after)
        ? ` ${after.replace(/^./, (first) => first.toUpperCase())}`
        : "";
    names.push({ name: name + feature, isIsland, isPlainlyArea });
  }
  return names;
}
