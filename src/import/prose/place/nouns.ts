import { sortOfWord } from "../../../pack/same-name.ts";

/** Words for what a place is, by the type of listing that a guide would give it. */
const NOUNS: Record<string, string> = {
  eat: "restaurant restaurante ristorante trattoria osteria pizzeria bistro brasserie bakery pastelaria pasticceria cafe caffe diner eatery taverna steakhouse gelateria deli canteen",
  drink: "bar pub tavern brewery winery distillery nightclub teahouse",
  sleep: "hotel hostel guesthouse lodge inn motel resort campsite campground",
  buy: "market mercado mercato bazaar souk shop store mall bookshop bookstore",
  go: "station airport",
  do: "bath baths spa sauna pool trail track stadium arena theatre theater cinema opera zoo aquarium school academy farm vineyard",
  see: `falls waterfall cave caves lake lagoon loch mount mountain mountains peak hill volcano glacier canyon gorge valley
    island islands isle cape cove point cliffs rock rocks forest reserve desert geyser springs river canal harbour harbor
    pier waterfront promenade lighthouse viewpoint lookout miradouro mirador gate porta arch wall walls hall house villa
    estate citadel ruins amphitheatre synagogue cemetery mausoleum fountain fontana observatory building dam mine mines
    sound gap column obelisk tunnel tunnels crevasse crater dune dunes delta marsh wetlands woods woodlands grotto reef fjord strait peninsula
    ridge plateau terraces shipwreck wreck aqueduct viaduct shrine sanctuary pagoda windmill pavilion
    casa torre ponte puente playa plage laguna cueva volcan rue rua calle
    via side quarter district neighborhood neighbourhood village town place lago praia ilha isla cerro monte`,
};
const TYPES = new Map(
  Object.entries(NOUNS).flatMap(([type, list]) => list.split(/\s+/).map((noun) => [noun, type])),
);
/** These sorts have words, such as "coffee" and "train", that say nothing by themselves. */
const UNSURE_SORT = /^(?:food|lodging|shop|station|mission|hospital)$/;

/** Places so large or remote that a writer names them while still far away. */
export const FAR_FLUNG =
  /\b(?:Islands?|Ilha|Isla|National Park|Desert|Valley|Falls|Mountains|Lake|Bay|Salar)\b/;

/** The type of listing for a place that a folded word describes, if it describes one. */
export function typeOfNoun(word: string): string | undefined {
  const sort = word.length > 2 ? sortOfWord(word) : undefined;
  return TYPES.get(word) ?? (sort && !UNSURE_SORT.test(sort) ? "see" : undefined);
}
