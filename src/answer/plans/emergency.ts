import { minBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import { kindTerms, servesAs } from "../../kinds/find-kinds.ts";
import type { Library } from "../../pack/library.ts";
import type { Place } from "../../pack/records.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { townAt } from "../../search/where/surrounding.ts";
import { type EmergencyNumbers, emergencyNumbers } from "../emergency-numbers.ts";
import type { Reply, Turn } from "../reply.ts";
import { listOf, paragraph } from "../wording/phrases.ts";
import { citePlace, hasName, nameOf, offsetOf, withCommas } from "../wording/places.ts";
import { coordinatesInWords, namedPlacesAt } from "./position.ts";
import { soleMapCenter } from "./whereabouts.ts";

type Service = "ambulance" | "police" | "fire";

const SERVICES: [service: Service, cue: RegExp, help: string][] = [
  [
    "fire",
    /\b(?:(?:is|are|['’]s|caught) on fire|there(?:['’]?s| is) a fire(?! (?:station|place|pit|hydrant|show|in the room))|call the fire|smell gas|gas leak)\b|^fire\W*$/i,
    "amenity/fire_station",
  ],
  [
    "police",
    /\b(?:(?:been|being|was|were|got) (?:just )?(?:robbed|mugged|attacked|assaulted|raped|followed|threatened)(?! (?:by the|in \d))|call(?:ing)? the (?:police|cops)|(?:i|we) need (?:the )?police(?! station)|someone is following)\b/i,
    "amenity/police",
  ],
  [
    "ambulance",
    /\b(?:(?:call|need|get|send|for) (?:an |the )?ambulance(?! station)|heart attack|having a (?:stroke|seizure|fit)|chest pains?|(?:not|isn['’]?t|can['’]?t|cannot|stopped) breath\w+|unconscious|(?:has|just|friend|someone|he|she) collapsed|overdos\w+|anaphyla\w+|is (?:choking|drowning)|bleeding (?:badly|heavily|a lot)|badly (?:hurt|injured|bleeding)|broken? (?:my|his|her|their|a) (?:leg|arm|ankle|hip)|hit by a (?:car|bus|truck)|(?:had|been in|there['’]?s been) an? (?:car )?(?:accident|crash)|snake ?bite|bitten by a snake|(?:an|medical) emergency|emergency (?:phone |telephone )?numbers?|mountain rescue)\b|^(?:help\W+)?(?:emergency|sos|ambulance)\b\W*(?:[!,.]|$)|^help\W*$/i,
    "amenity/hospital",
  ],
];

/** Stories about a place are told with the same words as emergencies. */
const STORY = /\b(?:which|museum|memorial|monument|famous|century|history|castle|1\d{3})\b/i;
const HELP_METERS = 60_000;

function nearestHelp(point: Point, kind: string, library: Library): Place | undefined {
  const found = library.shelves("places").flatMap((shelf) => {
    const nearest: Place[] = [];
    for (const { record } of shelf.nearest(point, HELP_METERS, kindTerms([kind]))) {
      if (servesAs(record, [kind]) && !record.approximate && record.tags.emergency !== "no")
        nearest.push(record);
      if (nearest.length === 8) break;
    }
    return nearest;
  });
  // Many things mapped as hospitals are clinics; one known to take emergencies is worth going farther for.
  return minBy(found, (place) => distance(point, place) / (place.tags.emergency === "yes" ? 3 : 1));
}

function callSentence(
  numbers: EmergencyNumbers | undefined,
  service: Service,
  country: string | undefined,
  { ledger }: Turn,
): string {
  const number = numbers?.general ?? numbers?.[service];
  if (!numbers || !number || !country) {
    const handle = ledger.computed(
      "Godwit's table of emergency numbers",
      "Most mobile phones pass 112 and 911 to the local emergency services",
    );
    return `I do not know the emergency number here: [try 112 or 911](${handle}), which most mobile phones pass on.`;
  }
  const all = Object.entries(numbers).map(([each, digits]) => `${each} ${digits}`);
  const name = new Intl.DisplayNames("en", { type: "region" }).of(country);
  const handle = ledger.computed("Godwit's table of emergency numbers", `${name}: ${all.join(", ")}`);
  const others = all.filter((entry) => !entry.endsWith(` ${number}`));
  const detail = numbers.general
    ? ""
    : ` for ${service === "ambulance" ? "an ambulance" : service === "fire" ? "the fire service" : "the police"}${others.length > 0 ? ` (${listOf(others)})` : ""}`;
  return `[Call ${number}](${handle})${detail}.`;
}

/** Leads with the number to call, then the asker's position, then the nearest help. */
export function answerEmergency(turn: Turn): Reply | undefined {
  const { request, context, ledger } = turn;
  const [service, , kind] = SERVICES.find(([, cue]) => cue.test(request.text)) ?? [];
  const isNow = /\b(?:i|we|my|me|us|help|now)\b|!/i.test(request.text);
  if (!service || !kind || (STORY.test(request.text) && (!isNow || request.cues.identify.length > 0)))
    return undefined;
  const { anchor, mentions } = request;
  const named = (mainMention(mentions) ?? mentions.find(({ stated }) => stated))?.senses[0]?.area;
  const point = anchor ?? named ?? soleMapCenter(turn);
  const [landmark] = anchor ? namedPlacesAt(anchor, context.library, 1) : [];
  const isElsewhere = named && /\bnumbers?\b/i.test(request.text);
  const country = isElsewhere
    ? named.country
    : (landmark?.country ??
      (anchor ? undefined : named?.country) ??
      (point && townAt(point, context.library)?.country));
  const call = callSentence(country ? emergencyNumbers(country) : undefined, service, country, turn);
  if (!anchor || isElsewhere) {
    const text = paragraph(call, !isElsewhere && "Give me your position and I will find the nearest help.");
    return { status: country && emergencyNumbers(country) ? "answered" : "partial", text, places: [] };
  }
  const position = `[${coordinatesInWords(anchor)}](${ledger.computed("Your position", coordinatesInWords(anchor))})`;
  const beside = landmark && distance(anchor, landmark) < 300 ? `, by ${nameOf(landmark)}` : "";
  if (landmark && beside) citePlace(landmark, ledger);
  const help = nearestHelp(anchor, kind, context.library);
  const found = help && withCommas(hasName(help) ? nameOf(help) : "", offsetOf(help, anchor, "you", ledger));
  const what =
    help?.tags.emergency === "yes" && service === "ambulance"
      ? "hospital with emergency care"
      : kindLabel(kind);
  return {
    status: help && country && emergencyNumbers(country) ? "answered" : "partial",
    text: paragraph(
      call,
      `You are at ${position}${beside}.`,
      help
        ? `The nearest ${what} in my data is ${found} (${citePlace(help, ledger, ["emergency"])}).`
        : `My data has no ${what} nearby.`,
    ),
    places: help ? [help] : [],
  };
}
