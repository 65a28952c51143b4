import type { Lexicon } from "../../../model/lexicon.ts";
import { isStopWord, type Span, stem, tokenize } from "../../../text/words.ts";
import { blanked, type Claim, type Sentence, spansOf } from "../claim.ts";
import type { Evidence, Passage } from "../evidence.ts";
import { opposite, type Stance, stanceAt } from "../stance.ts";
import { ATTRIBUTES, type Attribute } from "./attribute-table.ts";

type Mention = Span & { stance: Stance };

/** A key as common in writing as "street" or "lot" is meant only in the company of its parent's name. */
const DISTINCTIVE = 5.5;

function mentionsOf({ said, against }: Attribute, text: string, rest = text): Mention[] {
  const denials = against ? spansOf(rest, against) : [];
  const mentions = spansOf(denials.length > 0 ? blanked(rest, denials) : rest, said);
  return [
    ...denials.map((span) => ({ ...span, stance: opposite(stanceAt(text, span)) })),
    ...mentions.map((span) => ({ ...span, stance: stanceAt(text, span) })),
  ];
}

/** What the fields say. A group, such as the kinds of parking, says yes if any member does. */
function stancesOfFields({ key, values, feeKey }: Attribute, passages: Passage[]): Stance[] {
  const stances = passages.flatMap(({ piece: { path, isTally }, key: whole, text, flag }): Stance[] => {
    if (!whole || isTally) return [];
    if (feeKey?.test(whole)) return [text === "customers" ? "yes" : opposite(flag ?? "yes")];
    if (!key.test(whole) && !key.test(path.at(-1) ?? ""))
      return flag && key.test(path.at(-2) ?? "") ? [flag] : [];
    const value = text.trim().toLowerCase();
    return [
      (values && Object.hasOwn(values, value) ? values[value] : undefined) ?? flag ?? values?.["*"] ?? "yes",
    ];
  });
  return stances.includes("yes") ? ["yes"] : stances.filter((stance) => stance !== "unknown");
}

function stancesOfProse(attribute: Attribute, passages: Passage[]): Stance[] {
  return passages.flatMap(({ text: raw, flag, key }) => {
    if (flag) return [];
    const text = key ? raw.replaceAll("_", " ") : raw;
    const mentions = mentionsOf(attribute, text);
    const implied = attribute.implied && mentions.length === 0 ? spansOf(text, attribute.implied) : [];
    return [...mentions.map(({ stance }) => stance), ...implied.map((span) => stanceAt(text, span))];
  });
}

/** A field that settles the matter outweighs a passing mention in prose. */
function settled(ofFields: Stance[], ofProse: () => Stance[]): Set<Stance> {
  return new Set(ofFields.length > 0 ? ofFields : ofProse());
}

function agrees(claimed: Stance, stances: Set<Stance>): boolean {
  return stances.has(claimed) || (claimed === "partly" && stances.has("yes"));
}

function tableClaims(sentence: Sentence): Claim[] {
  const claims: Claim[] = [];
  for (const attribute of ATTRIBUTES) {
    const mentions = mentionsOf(attribute, sentence.text, sentence.rest);
    if (mentions.length === 0) continue;
    sentence.rest = blanked(sentence.rest, mentions);
    const stancesIn = (passages: Passage[]) =>
      settled(stancesOfFields(attribute, passages), () => stancesOfProse(attribute, passages));
    for (const { start, end, stance } of mentions.filter((mention) => mention.stance !== "unknown")) {
      const holds = (evidence: Evidence) => agrees(stance, evidence.derived(stancesIn, attribute));
      claims.push({ start, end, kind: "attribute", holds });
    }
  }
  return claims;
}

/** A yes, no or null field that the table lacks, known by the words of its own key. */
interface Flag {
  key: string;
  name: string[];
  parent: string[];
}

const contentOf = (key = "") => key.split(" ").filter((word) => word && !isStopWord(word));

const isInTable = (key: string) =>
  ATTRIBUTES.some((attribute) => attribute.key.test(key) || attribute.feeKey?.test(key));

function flagsOf(passages: Passage[]): Flag[] {
  const flags = new Map<string, Flag>();
  for (const { flag, key, piece } of passages) {
    if (!flag || flags.has(key) || isInTable(key)) continue;
    const name = contentOf(piece.path.at(-1));
    if (name.length > 0) flags.set(key, { key, name, parent: contentOf(piece.path.at(-2)) });
  }
  return [...flags.values()];
}

function flagClaim({ key, name }: Flag, span: Span, stance: Stance): Claim {
  const head = stem(name.at(-1) ?? "");
  const stancesIn = (passages: Passage[]) =>
    settled(
      passages.flatMap((passage) =>
        passage.key === key && passage.flag && passage.flag !== "unknown" ? [passage.flag] : [],
      ),
      () =>
        passages
          .filter((passage) => !passage.flag && passage.words.some((word) => stem(word) === head))
          .flatMap(({ text }) =>
            tokenize(text).flatMap((token) => (stem(token.word) === head ? [stanceAt(text, token)] : [])),
          ),
    );
  const holds = (evidence: Evidence) => agrees(stance, evidence.derived(stancesIn, `flag ${key}`));
  return { start: span.start, end: span.end, kind: "attribute", holds };
}

function flagClaims(sentence: Sentence, flags: Flag[], lexicon: Lexicon): Claim[] {
  if (flags.length === 0) return [];
  // Neither "a lot of" nor the last word of "State Street" speaks of a field.
  const idioms = spansOf(
    sentence.rest,
    /\b(?:a lot(?= of|\W*$)|lots) ?(?:of)?\b|(?<=\p{Lu}\p{L}+ )\p{Lu}\p{L}+/gu,
  );
  const tokens = tokenize(blanked(sentence.rest, idioms));
  const stems = new Set(tokenize(sentence.text).map(({ word }) => stem(word)));
  const parents = new Set<string>();
  const claims = flags.flatMap((flag) => {
    const head = flag.name.at(-1) ?? "";
    const isMeant =
      flag.name.every((word) => stems.has(stem(word))) &&
      (flag.parent.length === 0 ||
        flag.name.length > 1 ||
        lexicon.rarity(head) >= DISTINCTIVE ||
        stems.has(stem(flag.parent.at(-1) ?? "")));
    return (isMeant ? tokens : []).flatMap((token) => {
      const stance =
        token.word.replace(/s$/, "") === head.replace(/s$/, "") ? stanceAt(sentence.text, token) : "unknown";
      if (stance === "unknown") return [];
      parents.add(flag.parent.at(-1) ?? "");
      return [flagClaim(flag, token, stance)];
    });
  });
  // "No street parking" is about one member, and says nothing of parking as a whole.
  sentence.rest = blanked(sentence.rest, [...claims, ...tokens.filter(({ word }) => parents.has(word))]);
  return claims;
}

/** What a place is said to have, allow or be, with its polarity. `known` is all the evidence, for its keys. */
export function attributeClaims(sentence: Sentence, known: Evidence): Claim[] {
  return [...flagClaims(sentence, known.derived(flagsOf), sentence.lexicon), ...tableClaims(sentence)];
}
