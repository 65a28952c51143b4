import { sumBy } from "../base/collections.ts";
import { bearing, compassPoint, distance, type Point } from "../geo/point.ts";
import type { Costs } from "./costs.ts";
import type { WayFacts } from "./graph/format.ts";
import {
  GENTLE,
  HAIRPIN,
  headingInto,
  isSameTitle,
  isTurning,
  type Leg,
  legsOf,
  metersOf,
  STRAIGHT,
  titleOf,
} from "./legs.ts";
import { type Piece, pointOnPieces } from "./path.ts";
import type { Maneuver, Step } from "./route.ts";

/** A gap between an end and the mapped ways is mentioned from this many metres. */
const NOTABLE_GAP = 30;

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

const TURNS: Partial<Record<Maneuver, string>> = {
  straight: "Continue",
  "keep-left": "Keep left",
  "keep-right": "Keep right",
  "slight-left": "Bear left",
  "slight-right": "Bear right",
  left: "Turn left",
  right: "Turn right",
  "sharp-left": "Turn sharp left",
  "sharp-right": "Turn sharp right",
  "u-turn": "Turn back",
};

const NOUNS: Record<string, string> = {
  sidewalk: "pavement",
  crossing: "crossing",
  square: "square",
  escalator: "escalator",
  driveway: "driveway",
  parking_aisle: "car park lane",
  alley: "alley",
  footway: "footpath",
  path: "path",
  pedestrian: "pedestrian street",
  cycleway: "cycle path",
  bridleway: "bridleway",
  track: "track",
  service: "access road",
  steps: "steps",
  platform: "platform",
  corridor: "corridor",
  elevator: "lift",
  ladder: "ladder",
  via_ferrata: "via ferrata",
  motorway: "motorway",
};

function nounOf({ road, use, structure }: WayFacts): string {
  return NOUNS[use ?? ""] ?? NOUNS[road] ?? (road.endsWith("_link") ? "slip road" : (structure ?? "road"));
}

/** "Alder Street (A1)", "the path (Heron Trail)" or "the slip road towards Alder". */
function wayPhrase({ names: { name, english, ref, trail, towards }, facts }: Leg): string {
  const number = ref?.replaceAll(";", ", ").replace(/^\d/, "route $&");
  // Signs are in the local script, so it stays; English is added for those who cannot read it.
  const gloss = name && /[^\p{Script=Latin}\P{L}]/u.test(name) ? english : undefined;
  const aside = name ? (gloss ?? (facts.car.some(Boolean) ? number : undefined)) : (trail ?? number);
  const isNumberedRoad = !name && number && facts.car.some(Boolean);
  const phrase = isNumberedRoad ? number : `${name ?? `the ${nounOf(facts)}`}${aside ? ` (${aside})` : ""}`;
  return towards && facts.road.endsWith("_link")
    ? `${phrase} towards ${towards.split(";").slice(0, 2).join(", ")}`
    : phrase;
}

function maneuverOf({ turn, turnsBack, rival }: Leg, staysOnStreet: boolean): Maneuver {
  const side = turn < 0 ? "left" : "right";
  const size = Math.abs(turn);
  if (turnsBack || (size > HAIRPIN && staysOnStreet)) return "u-turn";
  if (size > 130) return `sharp-${side}`;
  if (size > GENTLE) return side;
  if (size > STRAIGHT) return `slight-${side}`;
  if (rival) return rival === "left" ? "keep-right" : "keep-left";
  return "straight";
}

/** Counts the ways out that are passed, and the one taken. */
function exitNumber(costs: Costs, { pieces }: Leg): number {
  const { graph } = costs;
  const isExit = (arc: number) =>
    isTurning(costs, arc) && !graph.factsOf(arc).roundabout && graph.factsOf(arc).car.some(Boolean);
  const circling = pieces.filter(({ arc }) => graph.factsOf(arc).roundabout).slice(0, -1);
  return (
    1 + sumBy(circling, ({ arc }) => [...graph.arcsFrom(graph.head[arc] as number)].filter(isExit).length)
  );
}

type Instruction = Pick<Step, "maneuver" | "text">;

function roundaboutInstruction(
  costs: Costs,
  roundabout: Leg,
  exit: Leg | undefined,
  isFirst: boolean,
): Instruction {
  if (!exit) return { maneuver: "roundabout", text: "Enter the roundabout" };
  const number = exitNumber(costs, roundabout);
  const ordinal = ORDINALS[number - 1];
  const which = ordinal ? `the ${ordinal} exit` : `exit ${number}`;
  const text = `${isFirst ? "On" : "At"} the roundabout, take ${which} onto ${wayPhrase(exit)}`;
  return { maneuver: "roundabout", text };
}

function instructionFor(costs: Costs, leg: Leg, previous: Leg | undefined): Instruction {
  const { name } = leg.names;
  if (leg.kind === "ferry") return { maneuver: "ferry", text: `Take the ferry${name ? ` (${name})` : ""}` };
  const pushing = leg.kind === "pushing" ? ", pushing your bike" : "";
  if (!previous || previous.kind === "ferry") {
    const heading = `${compassPoint(headingInto(costs.graph, leg.pieces))} on ${wayPhrase(leg)}${pushing}`;
    if (previous) return { maneuver: "straight", text: `Leave the ferry and head ${heading}` };
    return { maneuver: "start", text: `Head ${heading}` };
  }
  const stays = (leg.names.name ?? leg.names.ref) !== undefined && isSameTitle(leg, previous);
  const maneuver = maneuverOf(leg, stays);
  if (leg.kind === "steps") {
    const steps = `the ${nounOf(leg.facts)}${name ? ` (${name})` : ""}`;
    return {
      maneuver: "steps",
      text: maneuver === "straight" ? `Take ${steps}` : `${TURNS[maneuver]} and take ${steps}`,
    };
  }

  const link =
    maneuver === "u-turn" || (stays && maneuver === "straight") ? "along" : stays ? "to stay on" : "onto";
  return { maneuver, text: `${TURNS[maneuver]} ${link} ${wayPhrase(leg)}${pushing}` };
}

/** "120 m north-east", or nothing for a gap too small to mention. */
function gapPhrase(from: Point, to: Point): string | undefined {
  const meters = distance(from, to);
  return meters < NOTABLE_GAP
    ? undefined
    : `${Math.round(meters / 10) * 10} m ${compassPoint(bearing(from, to))}`;
}

/** Turn-by-turn steps for a path between two asked positions. Their lengths and times add up to the path's. */
export function directionsOf(costs: Costs, pieces: Piece[], from: Point, to: Point): Step[] {
  const { graph } = costs;
  const legs = legsOf(costs, pieces);
  const steps: Step[] = [];
  const done = { meters: 0, roundedMeters: 0, seconds: 0 };
  for (let i = 0; i < legs.length; i++) {
    const leg = legs[i] as Leg;
    const exit = leg.kind === "roundabout" && legs[i + 1]?.kind === "way" ? legs[i + 1] : undefined;
    const { maneuver, text } =
      leg.kind === "roundabout"
        ? roundaboutInstruction(costs, leg, exit, i === 0)
        : instructionFor(costs, leg, legs[i - 1]);
    const { lat, lng } = pointOnPieces(graph, leg.pieces, 0);
    const gap = i === 0 ? gapPhrase(from, { lat, lng }) : undefined;
    done.meters += metersOf(leg) + (exit ? metersOf(exit) : 0);
    const [meters, seconds] = [
      Math.round(done.meters),
      Math.round((exit ?? leg).pieces.at(-1)?.arrival ?? 0),
    ];
    steps.push({
      maneuver: i === 0 ? "start" : maneuver,
      text: gap ? `Join the route ${gap} of your starting point. ${text}.` : `${text}.`,
      name: titleOf((exit ?? leg).names),
      lat,
      lng,
      meters: meters - done.roundedMeters,
      seconds: seconds - done.seconds,
    });
    [done.roundedMeters, done.seconds] = [meters, seconds];
    if (exit) i++;
  }
  const { lat, lng } = pointOnPieces(graph, pieces, Number.POSITIVE_INFINITY);
  const gap = gapPhrase({ lat, lng }, to);
  const text = gap
    ? `The route ends here, with your destination ${gap} in a straight line.`
    : "Arrive at your destination.";
  return [...steps, { maneuver: "arrive", text, lat, lng, meters: 0, seconds: 0 }];
}
