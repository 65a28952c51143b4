import { phraseKey } from "./phrase-key.ts";

export const EATERIES = ["amenity/restaurant", "amenity/fast_food", "amenity/cafe", "amenity/food_court"];

/**
 * Values of OSM's `cuisine` that name where food is from. After `=` come other words for one; after `>`, the
 * values that it covers.
 */
const ORIGINS = `
asian = oriental, pan asian, east asian, southeast asian > chinese japanese thai vietnamese korean indonesian malaysian filipino taiwanese singaporean cambodian lao burmese mongolian indian nepalese sri_lankan noodle
chinese > cantonese sichuan dim_sum hotpot
japanese > sushi ramen udon soba teppanyaki yakitori beef_bowl
italian > pizza pasta
indian > curry
mexican > tacos burrito tex-mex
spanish > tapas paella basque catalan
greek > gyros
german > bavarian
american > burger hot_dog new_american
british = english > fish_and_chips scottish
middle_eastern = mideastern, levantine > lebanese arab syrian persian israeli turkish egyptian falafel shawarma
mediterranean > greek spanish italian lebanese turkish
latin_american = south american, latin > mexican peruvian brazilian argentinian colombian venezuelan cuban chilean
african > ethiopian moroccan nigerian senegalese eritrean egyptian tunisian
caribbean > jamaican cuban
scandinavian = nordic > swedish danish norwegian finnish
balkan > croatian serbian bulgarian
arab = arabic, arabian
persian = iranian
nepalese = nepali
sichuan = szechuan, szechwan
argentinian = argentine, argentinean
filipino = philippine
lao = laotian
afghan = afghani
tex-mex`;
const MORE_ORIGINS = `thai french korean vietnamese turkish portuguese russian indonesian lebanese malaysian georgian
  polish peruvian brazilian bavarian ethiopian taiwanese european moroccan hawaiian ukrainian austrian swiss irish
  scottish belgian dutch hungarian czech croatian serbian bulgarian romanian swedish danish norwegian finnish basque
  catalan maltese syrian israeli egyptian tunisian armenian uzbek pakistani bangladeshi sri_lankan tibetan burmese
  cambodian singaporean mongolian cantonese maldivian nigerian senegalese eritrean jamaican cuban colombian
  venezuelan chilean australian canadian cajun`;

/** The same for dishes. A word after `@` names the place that serves it. */
const DISHES = `
pizza = italian pizza, @pizzeria
burger = hamburger, cheeseburger
sushi = sashimi
kebab = doner, kebap, doner kebab > shawarma gyros
seafood = oyster, shellfish, lobster > fish
fish > seafood fish_and_chips
fish_and_chips = @chippy, @chip shop, @chipper
steak_house = steak, @steakhouse
barbecue = bbq, ribs
noodle > ramen udon soba pho
tacos = @taqueria > mexican
burrito > mexican
curry = @curry house > indian
pho > vietnamese
crepe = @creperie > pancake
pancake > crepe
chicken = fried chicken > wings
wings = chicken wings
donut = doughnut
sandwich = panini, butty
dumpling = gyoza, momo > dim_sum
bubble_tea = boba
fries = french fries, @friterie > friture
tapas = pintxos
gyros = souvlaki > greek
pad_thai = tom yum > thai
bibimbap = bulgogi > korean
biryani = tikka masala, dosa > indian
banh_mi > vietnamese
schnitzel > german austrian
sausage = bratwurst, currywurst
juice = smoothie
pasta = spaghetti
dessert > cake ice_cream`;
const MORE_DISHES = `ramen udon soba teppanyaki yakitori beef_bowl dim_sum hotpot paella falafel shawarma hot_dog
  bagel salad soup waffle poke fondue empanada`;

export interface Cuisine {
  value: string;
  /** What it is called after "serves": "Thai food", "burgers". */
  food: string;
  isDish: boolean;
  /** Its own value first. */
  words: string[];
  covers: string[];
}

/** An origin is a cuisine only when the talk is of food; a venue is a kind of place as well. */
interface CuisineWord {
  cuisine: Cuisine;
  role: "origin" | "dish" | "venue";
}

const COUNTED =
  /^(?:burger|kebab|noodle|burrito|crepe|pancake|donut|sandwich|dumpling|sausage|dessert|hot dog|bagel|salad|waffle|empanada|beef bowl)$/;

function foodName(name: string, isDish: boolean): string {
  if (!isDish) return `${name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())} food`;
  if (name === "steak house") return "steak";
  return COUNTED.test(name) ? `${name}${name.endsWith("ch") ? "es" : "s"}` : name;
}

export const CUISINES = new Map<string, Cuisine>();
/** By phrase key. */
export const CUISINE_WORDS = new Map<string, CuisineWord>();

function addCuisines(table: string, more: string, isDish: boolean): void {
  for (const row of [...table.trim().split("\n"), ...more.split(/\s+/)]) {
    const [naming = "", covered] = row.split(" > ");
    const [value = "", others] = naming.split(" = ");
    const name = value.replaceAll("_", " ");
    const marked = [name, ...(others?.split(", ") ?? [])];
    const words = marked.map((word) => word.replace("@", ""));
    const cuisine = { value, food: foodName(name, isDish), isDish, words, covers: covered?.split(" ") ?? [] };
    CUISINES.set(value, cuisine);
    for (const word of marked) {
      const role = word.startsWith("@") ? "venue" : isDish ? "dish" : "origin";
      CUISINE_WORDS.set(phraseKey(word), { cuisine, role });
    }
  }
}

addCuisines(ORIGINS, MORE_ORIGINS, false);
addCuisines(DISHES, MORE_DISHES, true);

/** A tag's value as the table spells it: `noodles` is `noodle`. */
export function cuisineOfValue(value: string): string {
  return CUISINE_WORDS.get(phraseKey(value))?.cuisine.value ?? value;
}

/** The values that satisfy a wish for a cuisine: Asian takes in Japanese, and so sushi. */
export function valuesWithin(value: string, found = new Set<string>()): Set<string> {
  found.add(value);
  const cuisine = CUISINES.get(value);
  for (const member of cuisine?.covers ?? []) {
    // A dish's stand-ins are not passed on: fish and chips is fish, but not seafood.
    if (cuisine?.isDish || CUISINES.get(member)?.isDish) found.add(member);
    else if (!found.has(member)) valuesWithin(member, found);
  }
  return found;
}
