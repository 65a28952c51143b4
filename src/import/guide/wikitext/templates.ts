import { BOXES } from "./boxes.ts";
import { BREAK, type Template } from "./markup.ts";
import { renderMeasure, renderMoney } from "./units.ts";

/** Banners, maps, pictures, navigation, footnotes and notes to editors. */
const UNSEEN = new RegExp(
  `^(?:${[
    "pagebanner|banner|map\\w*|gpx.*|route ?box.*|multiple images?|wide image|panorama|legend|stdcolor|flag|flagicon",
    "related.*|main|see ?also|for|about|confused|distinguish|other ?uses|redirect|hatnote|further|\\w+districts",
    "anchor|clear|-|toc.*|column.*|div col.*|colbegin|colend|displaytitle.*|defaultsort.*|short description",
    "dead ?link|cbignore|cit(?:e|ation).*|fact|cn|ref.*|sfn.*|harv.*|efn|note|webarchive|forecast.*|overseasjobscam",
    "merge.*|move.*|style|vfd|update|translate|needs.*|copyvio|crop|districtify|welcome|as of|(?:infobox|use) .*|#.*|label",
  ].join("|")})$`,
);

const first = ({ args }: Template) => args[0] ?? "";
const last = ({ args }: Template) => args.at(-1) ?? "";
const code = (scheme: string) => (template: Template) => `${first(template)} ${scheme}`;
/** Readers see a line's name as a coloured badge. */
const badges = (lines: string[]) => (lines.some(Boolean) ? `(${lines.filter(Boolean).join(", ")})` : "");

const INLINE = new Map<string, string | ((template: Template) => string)>(
  Object.entries({
    "!": "&#124;",
    "=": "&#61;",
    "'": "&#39;",
    "·": " · ",
    nbsp: " ",
    ndash: "–",
    mdash: "—",
    snd: " – ",
    br: BREAK,
    unesco: "UNESCO World Heritage Site",
    iata: code("IATA"),
    icao: code("ICAO"),
    "faa lid": code("FAA LID"),
    isbn: (template: Template) => `ISBN ${first(template)}`,
    phone: (template: Template) => first(template) && `☏ ${first(template)}`,
    email: first,
    ipa: first,
    lang: last,
    transl: last,
    color: last,
    "font color": last,
    abbr: first,
    tooltip: first,
    ill: first,
    w: last,
    frac: ({ args }: Template) =>
      args.length === 1 ? `1/${args[0]}` : args.join(" ").replace(/ (\S+)$/, "/$1"),
    time: ({ args }: Template) => args.join("–"),
    nihongo: ({ args: [english = "", ...japanese] }: Template) => `${english} ${badges(japanese)}`,
    station: ({ args: [name = "", ...lines] }: Template) => `${name} ${badges(lines)}`.trim(),
    rint: ({ args }: Template) => badges(args.slice(args.length > 1 ? 1 : 0)),
    rbe: (template: Template) => badges([first(template)]),
    "routebox entry": (template: Template) => badges([first(template)]),
  }),
);

/** What a reader sees of any template but a listing. An unknown one shows its unnamed arguments. */
export function renderTemplate(template: Template): string {
  const { name, args } = template;
  const known = INLINE.get(name) ?? BOXES.get(name);
  if (known) return typeof known === "string" ? known : known(template);
  if (UNSEEN.test(name)) return "";
  if (name.startsWith("formatnum:")) return name.slice("formatnum:".length);
  // Large airports have a template named after their code.
  const airport = args.length === 0 && /^[a-z]{3}$/.test(name) ? `${name.toUpperCase()} IATA` : undefined;
  return renderMeasure(template) ?? renderMoney(template) ?? airport ?? args.filter(Boolean).join(" ");
}
