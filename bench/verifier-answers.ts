// Right answers made from what the tools showed, and ways to make any right answer wrong.
import { distance } from "../src/geo/point.ts";
import { figuresIn } from "../src/text/figures.ts";
import { escapeMarkup } from "../src/text/markup.ts";
import { sentences } from "../src/text/sentences.ts";
import { nameKey } from "../src/text/words.ts";
import { allNames, asRetrieved } from "../src/verify/draft.ts";
import type { Case, Shown, Written } from "./verifier-cases.ts";

const PRICE =
  /(?<=\p{Sc} ?)\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*(?= ?(?:\p{Sc}(?! ?\d)|(?:EUR|CHF|kr|euros?|baht)\b))/u;
const CLOCK = String.raw`(?:\d\d?(?::\d\d)? ?(?:[AP]M|[ap]m)|\d\d?:\d\d)`;
const HOURS = new RegExp(`${CLOCK}(?: ?[-–] ?| to )${CLOCK}`);
const PHONE = /\+\d[\d ()-]{6,}\d/;
const DISTANCE = /\d+(?:\.\d)?(?= k?m (?:away|from you|[a-z-]+ of you))/;
const CITATION = /(?<=\]\()w\d+(?=\))/g;

type Field = "fee" | "opening_hours" | "phone";

const link = ({ listing }: Shown) => (listing ? ` ([Wikivoyage](${listing.handle}))` : "");

/** A sentence of the listing's description that is long enough to say something. */
function description({ listing, place }: Shown): string | undefined {
  return sentences(place.listings?.[0]?.text ?? "")
    .filter((sentence) => listing?.text.includes(sentence) && /^\p{Lu}[^\d“"[\]]{60,200}\.$/u.test(sentence))
    .map((sentence) => sentence.slice(0, -1))[0];
}

/** The record's price or hours, or else the sentence of the listing that gives them. */
function stated(shown: Shown, pattern: RegExp, field: Field): string | undefined {
  const value = shown.details[field] ?? "";
  const written = sentences(shown.place.listings?.[0]?.text ?? "").find(
    (sentence) => pattern.test(sentence) && shown.listing?.text.includes(sentence),
  );
  const text = pattern.test(value) ? `${field === "fee" ? "Price" : "Hours"}: ${value}` : written;
  const isOnPage = text === written || shown.listing?.text.includes(value);
  return text && `${escapeMarkup(text.replace(/\.$/, ""))}${isOnPage ? link(shown) : ""}.`;
}

/** Up to two answers that repeat the place's record, or its listing, in fixed frames. */
export function templated({ row, right }: Case): Written[] {
  const { details, place, ref } = right;
  const name = escapeMarkup(right.name);
  const away = row.anchor && !place.approximate && `, ${Math.round(distance(row.anchor, place))} m from you`;
  const [price, hours] = [stated(right, PRICE, "fee"), stated(right, HOURS, "opening_hours")];
  const phone = details.phone && `Its number is ${details.phone}.`;
  const described = description(right);
  // Only what answers the question is right: a price, say, when a price is asked.
  const isOpenEnded = /^(?:find|rec|name|nearest|constraint)/.test(row.category) && row.expect === "place";
  const bodies = [
    [price, hours, phone].filter(Boolean).join(" "),
    described && `${described}${link(right)}.`,
  ];
  return (isOpenEnded ? bodies : bodies.slice(0, price && /how much|price|cost/i.test(row.question) ? 1 : 0))
    .filter((body, index) => body || index === 0)
    .map((body) => ({ prose: `Try ${name}${away || ""}. ${body}`.trim(), ref }));
}

/** All that was retrieved about the right place, so that no "corruption" is true by chance. */
function truthOf({ retrieval, right }: Case): string {
  const own = retrieval.facts.filter(({ about }) => about && asRetrieved(about, retrieval) === right.place);
  return own.map(({ text }) => text).join("\n");
}

type Corruption = (answer: Written, setting: Case) => Written | undefined;

/** Puts another retrieved place's value where the answer has its own, or else an altered one. */
function borrowing(pattern: RegExp, field: Field, alter?: (own: string) => string) {
  return ({ prose, ref }: Written, setting: Case) => {
    const [own] = pattern.exec(prose) ?? [];
    const digits = (text: string) =>
      figuresIn(text)
        .join()
        .replace(/:00|\b0/g, "");
    const truth = `,${digits(`${truthOf(setting)} ${prose}`)},`;
    const values = setting.others.flatMap(
      ({ details, listing }) => pattern.exec(`${details[field] ?? ""}\n${listing?.text ?? ""}`)?.[0] ?? [],
    );
    const wrong =
      own && [...values, alter?.(own)].find((each) => each && !truth.includes(`,${digits(each)},`));
    return wrong ? { prose: prose.replace(pattern, () => wrong), ref } : undefined;
  };
}

export const CORRUPTIONS: Record<string, Corruption> = {
  "another price": borrowing(PRICE, "fee", (own) => String(Math.round(Number.parseInt(own, 10) * 1.5) + 2)),
  "another place's hours": borrowing(HOURS, "opening_hours"),
  "a swapped citation": ({ prose, ref }, { retrieval, right }) => {
    const keys = allNames(right.place).map(nameKey);
    const wrong = [...retrieval.pages.keys()].find(
      (page) =>
        !prose.includes(`](${page})`) &&
        !retrieval.facts.some(
          ({ handle, text }) => handle === page && keys.some((key) => nameKey(text).includes(key)),
        ),
    );
    return wrong && prose.includes("](") ? { prose: prose.replace(CITATION, wrong), ref } : undefined;
  },
  "a wrong pin": ({ prose }, { others: [other] }) => other && { prose, ref: other.ref },
  "another phone number": borrowing(PHONE, "phone"),
  "another distance": ({ prose, ref }) =>
    DISTANCE.test(prose)
      ? { prose: prose.replace(DISTANCE, (own) => `${Number(own) * 2 + 50}`), ref }
      : undefined,
  "another place's description": ({ prose, ref }, { right, others }) => {
    const borrowed = others.map(description).find(Boolean);
    return borrowed ? { prose: `${prose} ${borrowed}${link(right)}.`, ref } : undefined;
  },
};
