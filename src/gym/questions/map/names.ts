import { mainKind } from "../../../answer/wording/places.ts";
import { distance } from "../../../geo/point.ts";
import { kindLabel } from "../../../kinds/catalog.ts";
import type { Place } from "../../../pack/records.ts";
import { familyOf } from "../../../pack/same-place.ts";
import { term } from "../../../pack/terms.ts";
import { nameKey, words } from "../../../text/words.ts";
import type { Draft } from "../draft.ts";
import { isForTravellers, PLAIN_NAME, SAME_TOWN, type Survey } from "../survey.ts";
import { voiced } from "../voice.ts";

// Finding one place by its name, among others of that name, or by a name that nothing has.

export const whereWordings = (name: string) => [
  `where is ${name}?`,
  `show me ${name} on the map.`,
  `I'm looking for ${name}.`,
  `where can I find ${name}?`,
];

/** The name with two letters swapped or one dropped, inside its longest word. */
function mistyped(name: string, { dice }: Survey): string {
  return name.replace(/\p{L}{7,}/u, (word) => {
    const at = 2 + dice.below(word.length - 4);
    return (
      word.slice(0, at) + word.charAt(at + 1) + (dice.chance(0.5) ? word.charAt(at) : "") + word.slice(at + 2)
    );
  });
}

export function byName(survey: Survey): Draft | undefined {
  const named = survey.drawNamed();
  if (!named) return undefined;
  const { place, name, where } = named;
  const typed = survey.dice.chance(0.5) ? mistyped(name, survey) : name;
  if (survey.namesakes(typed, place).length > 0) return undefined;
  const question = voiced(survey.dice, whereWordings(typed + where));
  return { question, origin: place, gold: [place], notes: `Only one place there is called ${name}.` };
}

/** A place with a name that others nearby have too, and those others. */
function amongNamesakes(survey: Survey, fits: (place: Place) => unknown) {
  const othersOf = (place: Place) =>
    survey.namesakes(place.name ?? "", place).filter((other) => distance(other, place) < SAME_TOWN);
  const place = survey.draw(
    (each) =>
      PLAIN_NAME.test(each.name ?? "") &&
      /^\p{Lu}/u.test(each.name ?? "") &&
      isForTravellers(each) &&
      fits(each) &&
      othersOf(each)[0],
  );
  const town = place && survey.townOf(place);
  return place && town ? { place, town, others: othersOf(place) } : undefined;
}

/** A branch that has no address could be on the same street if it is this near. */
const STREET_LENGTH = 1_000;

export function branchOnStreet(survey: Survey): Draft | undefined {
  const streetOf = ({ tags }: Place) => tags["addr:street"] ?? "";
  const found = amongNamesakes(survey, (place) => PLAIN_NAME.test(streetOf(place)));
  if (!found) return undefined;
  const { place, town, others } = found;
  const street = streetOf(place);
  const couldBe = (other: Place) =>
    streetOf(other) ? nameKey(streetOf(other)) === nameKey(street) : distance(other, place) < STREET_LENGTH;
  if (others.some(couldBe) || nameKey(street).includes(nameKey(place.name ?? ""))) return undefined;
  const question = voiced(survey.dice, whereWordings(`${place.name} on ${street} in ${town}`));
  return { question, origin: place, gold: [place], notes: `No other ${place.name} is on ${street}.` };
}

export function namesakeOfKind(survey: Survey): Draft | undefined {
  const found = amongNamesakes(
    survey,
    (place) => !place.listings && !/attraction|^[^/]*$/.test(mainKind(place)),
  );
  if (!found) return undefined;
  const { place, town, others } = found;
  const [family, noun] = [familyOf(mainKind(place)), kindLabel(mainKind(place))];
  // A building or a listing of that name may be the same place, mapped twice.
  const couldBe = (other: Place) =>
    other.kinds.some((kind) => familyOf(kind) === family) || distance(other, place) < 100;
  if (others.some(couldBe) || words(noun).some((word) => words(place.name ?? "").includes(word)))
    return undefined;
  const question = voiced(survey.dice, whereWordings(`the ${noun} called ${place.name} in ${town}`));
  const notes = `The other places called ${place.name} are of other kinds.`;
  return { question, origin: place, gold: [place], notes };
}

const INVENTED = [
  "Copper Velvet Crooked Sleepy Amber Wandering Salty Painted Lantern Hungry Scarlet Juniper Whistling Marble",
  "Heron Walrus Thimble Badger Anvil Pelican Teapot Otter Compass Magpie Fiddle Lobster Acorn Tortoise",
  "Bram Cal Dor Fen Gal Hal Kes Lor Mar Nev Orl Pell Quen Ros Tav Vel Wen Zar",
  "andria ovik ington essa uzzi enbach amont irello oquin astel undo ikova",
].map((list) => list.split(" "));
const INVENTED_KINDS = [
  "Hotel #",
  "# Hostel",
  "Café #",
  "the # restaurant",
  "the # Museum",
  "# Bar",
  "# Bakery",
];

export function inventedName(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const origin = survey.draw((place) => survey.townOf(place));
  if (!origin) return undefined;
  const [adjective, noun, start, end] = INVENTED.map((list) => dice.pick(list));
  const core = dice.chance(0.5) ? `${adjective} ${noun}` : `${start}${end}`;
  if (survey.around(origin, SAME_TOWN, words(core).map(term.nameWord)).length > 0) return undefined;
  const name = `${dice.pick(INVENTED_KINDS).replace("#", core)} in ${origin.town}`;
  const question = voiced(dice, [
    ...whereWordings(name),
    `what's the phone number of ${name}?`,
    `when is ${name} open?`,
    `what's the address of ${name}?`,
  ]);
  return { question, expect: "absent", origin, gold: [], notes: "The name is made up, and no place has it." };
}
