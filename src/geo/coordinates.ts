import { isOnEarth, type Point } from "./point.ts";

/** A position, and the offsets of the text that states it. */
export interface FoundCoordinates {
  point: Point;
  start: number;
  end: number;
}

const LINK = /\b(?:geo:|https?:\/\/|www\.|maps\.(?=google|apple))[^\s<>"]*[^\s<>".,?!)]/gi;
const DEGREES = String.raw`-?\d{1,3}(?:\.\d+)?`;
const PAIR = `(?<lat>${DEGREES})[,~][+ ]*(?<lng>${DEGREES})`;

/** A link's marker comes before the middle of its view. */
const LINK_FORMS = [
  `!3d(?<lat>${DEGREES})!4d(?<lng>${DEGREES})`,
  `[?&]mlat=(?<lat>${DEGREES})&mlon=(?<lng>${DEGREES})`,
  `(?:yandex|2gis)\\..*[?&](?:pt|ll|m)=(?<lng>${DEGREES}),(?<lat>${DEGREES})`,
  `[?&](?:q|query|destination|daddr|coordinate)=(?:loc:)?${PAIR}`,
  `/(?:place|search)/${PAIR}`,
  `^geo:(?!0,0\\?)${PAIR}`,
  `(?:@|[?&](?:ll|center|cp|map)=)${PAIR}`,
  `[?&]lat=(?<lat>${DEGREES})&(?:lon|lng)=(?<lng>${DEGREES})`,
  `#(?:map=)?[\\d.]+/(?<lat>${DEGREES})/(?<lng>${DEGREES})`,
].map((form) => new RegExp(form, "i"));

const NUMBER = String.raw`\d{1,3}(?:[.,]\d+)?`;
const SIXTIETHS = String.raw`[0-5]?\d(?:[.,]\d+)?(?!\d)`;
const SECOND_MARK = `(?:["″”]|['′’]{2})`;
const MINUTES = `${SIXTIETHS}(?:(?: ?['′’] ?|[ :])${SIXTIETHS} ?${SECOND_MARK}?|['′’])?`;
/** Degrees, then perhaps minutes and seconds, with or without their symbols. */
const ANGLE = String.raw`(?:\d{1,3}(?: ?[°º˚] ?|[ :])${MINUTES}|${NUMBER}(?: ?[°º˚])?)`;
const MARKED_ANGLE = String.raw`[-−]?\d{1,3}[°º˚] ?${SIXTIETHS}['′’](?: ?${SIXTIETHS}${SECOND_MARK})?`;
const SIDE = "(?:north|south|east|west|[NSEW])";
const SIGNED = `[-−+]?${NUMBER}`;
const decimal = (mark: string) => String.raw`[-−+]?\d{1,3}${mark}\d+[°º˚]?`;
const GAP = String.raw`(?: ?[,;/] {0,3}|\s{1,3})`;
const LAT = "lat(?:itude)?[ :=]{0,3}";
const LNG = "(?:lng|lon|long|longitude)[ :=]{0,3}";

const standalone = (form: string) =>
  new RegExp(String.raw`(?<![\p{L}\p{N}.:\p{Sc}−-]|\d,)${form}(?![\p{L}\p{N}]|[.:]\d)`, "giu");

const SIDED_FORMS = [
  `(${ANGLE} ?${SIDE})${GAP}?(${ANGLE} ?${SIDE})`,
  `(${SIDE} ?${ANGLE})${GAP}?(${SIDE} ?${ANGLE})`,
].map(standalone);
const EXPLICIT_FORMS = [
  `${LAT}(?<lat>${SIGNED})°?${GAP}(?:and )?${LNG}(?<lng>${SIGNED})°?`,
  `${LNG}(?<lng>${SIGNED})°?${GAP}(?:and )?${LAT}(?<lat>${SIGNED})°?`,
  `(?<lat>${MARKED_ANGLE})${GAP}(?<lng>${MARKED_ANGLE})`,
].map(standalone);
const BARE_FORMS = ["\\.", ","].map((mark) =>
  standalone(`(?<lat>${decimal(mark)})${GAP}(?<lng>${decimal(mark)})`),
);

const UNIT_NEXT =
  /^ ?(?:\p{Sc}|%|(?:eur|euros?|usd|chf|dollars?|pounds?|baht|kr|k?m|miles?|[ap]m|h|hours?)\b)/iu;
const POSITION_WORDS = /\b(?:coord\w*|gps|position|location|lat\W?l\w+)\b\D{0,12}$/i;
const PREPOSITION = /(?:^|\b(?:at|near|around|to|from|of|where is|i'?m)) *\(?$/i;

function degreesOf(angle: string): number {
  const [degrees = 0, minutes = 0, seconds = 0] = (angle.match(/\d+(?:[.,]\d+)?/g) ?? []).map((part) =>
    Number(part.replace(",", ".")),
  );
  const negative = /^[-−]|(?<![a-z])(?:s|w|south|west)(?![a-z])/i.test(angle);
  return (degrees + minutes / 60 + seconds / 3600) * (negative ? -1 : 1);
}

function located({ 0: text, index }: RegExpExecArray, { lat = "", lng = "" } = {}): FoundCoordinates {
  return { point: { lat: degreesOf(lat), lng: degreesOf(lng) }, start: index, end: index + text.length };
}

function* inLinks(text: string): Generator<FoundCoordinates> {
  for (const link of text.matchAll(LINK)) {
    const url = link[0]
      .replace(/%2C/gi, ",")
      .replace(/%20|%2B/gi, " ")
      .replace(/%7E/gi, "~");
    const groups = LINK_FORMS.map((form) => form.exec(url)?.groups).find(Boolean);
    if (groups) yield located(link, groups);
  }
}

function* withHemispheres(text: string): Generator<FoundCoordinates> {
  const isLatitude = (angle: string) => /(?<![a-z])(?:n|s|north|south)(?![a-z])/i.test(angle);
  for (const match of SIDED_FORMS.flatMap((form) => [...text.matchAll(form)])) {
    const [whole, first = "", second = ""] = match;
    // Two whole numbers with letters are more often roads, postcodes or a grid address: "N1 E2", "200 S 100 W".
    if (isLatitude(first) === isLatitude(second) || !/[°º˚]|\d[.,: ]\d/.test(whole)) continue;
    yield located(match, isLatitude(first) ? { lat: first, lng: second } : { lat: second, lng: first });
  }
}

/** Tells a bare pair of decimals from two prices, two times or two round thousands. */
function meansPosition({ 0: pair, index, input, groups = {} }: RegExpExecArray): boolean {
  const before = input.slice(Math.max(0, index - 40), index);
  if (UNIT_NEXT.test(input.slice(index + pair.length)) || /\p{Sc} ?$/u.test(before)) return false;
  const numbers = Object.values(groups);
  const decimals = numbers.map((number) => /[.,](\d+)/.exec(number)?.[1]?.length ?? 0);
  if (Math.max(...decimals) >= 4 || /[°º˚]/.test(pair) || POSITION_WORDS.test(before)) return true;
  if (numbers.some((number) => number.includes(","))) return false;
  const everyday = /^(?:[01]?\d|2[0-4])\.[0-5]\d$|\.(?:\d|\d0|9[59]|\d[05]0)$/;
  if (numbers.every((number) => everyday.test(number) && !/^[-−]/.test(number))) return false;
  return Math.min(...decimals) >= 3 || PREPOSITION.test(before);
}

function* candidates(text: string): Generator<FoundCoordinates> {
  yield* inLinks(text);
  // A link's other numbers are zoom levels and ids.
  const prose = text.replace(LINK, (link) => " ".repeat(link.length));
  yield* withHemispheres(prose);
  for (const form of EXPLICIT_FORMS)
    for (const match of prose.matchAll(form)) yield located(match, match.groups);
  for (const form of BARE_FORMS) {
    for (const match of prose.matchAll(form)) if (meansPosition(match)) yield located(match, match.groups);
  }
}

/** A position written in a text: decimal degrees, degrees and minutes, a `geo:` URI or a map's link. */
export function findCoordinates(text: string): FoundCoordinates | undefined {
  if (!/\d/.test(text)) return undefined;
  for (const found of candidates(text)) if (isOnEarth(found.point)) return found;
  return undefined;
}
