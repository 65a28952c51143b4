import type { Look } from "../../pack/map/format.ts";
import { unitsPerMeter, zoomShowing } from "../../pack/map/mercator.ts";
import { settlementZoom } from "../../pack/map/town-labels.ts";
import type { Place } from "../../pack/records.ts";
import { kindLineage } from "../../pack/terms.ts";
import { remembering } from "../remember.ts";
import { addNames } from "./looks.ts";

/** What a label is drawn as, the zooms between which fame and size place it, and the kinds that get it. */
type Rule = [kind: string, earliest: number, latest: number, kinds: string];

/** Names that are written across the map, with no symbol. */
const NAMES: Rule[] = [
  ["region", 6, 8, "place/state,province"],
  ["city", 4, 8, "place/city"],
  ["town", 7, 10, "place/town"],
  ["village", 10, 12, "place/village"],
  ["hamlet", 13, 13, "place/hamlet"],
  ["hamlet", 15, 15, "place/locality,isolated_dwelling,farm"],
  ["district", 11, 12, "place/borough,suburb"],
  ["district", 14, 14, "place/quarter,neighbourhood"],
  ["island", 7, 13, "place/island,archipelago"],
  ["island", 11, 15, "place/islet natural/cape"],
  ["water", 7, 14, "natural/bay,strait,glacier"],
  ["lake", 7, 17, "natural/water"],
  ["square", 15, 16, "place/square highway/pedestrian_area man_made/bridge"],
];

/** Places that are drawn with a symbol. */
export const SYMBOLS: Rule[] = [
  ["airport", 9, 13, "aeroway/aerodrome"],
  ["rail", 12, 14, "railway/station,halt public_transport/station_train,station_train_halt"],
  ["rail-metro", 13, 14, "public_transport/station_subway,station_light_rail,station_monorail"],
  [
    "rail-light",
    16,
    16,
    "railway/tram_stop public_transport/platform/tram_point,stop_position_tram,station_tram",
  ],
  ["bus", 14, 15, "amenity/bus_station public_transport/station_bus"],
  ["bus", 17, 17, "highway/bus_stop public_transport/platform/bus_point,stop_position_bus"],
  ["ferry", 13, 15, "amenity/ferry_terminal public_transport/station_ferry"],
  ["aerialway", 15, 15, "aerialway/station public_transport/station_aerialway"],
  ["fuel", 15, 15, "amenity/fuel"],
  ["charging-station", 17, 17, "amenity/charging_station"],
  ["parking", 17, 17, "amenity/parking"],
  ["harbor", 14, 16, "leisure/marina"],
  ["mountain", 10, 12, "natural/peak,volcano"],
  ["saddle", 12, 14, "natural/saddle mountain_pass"],
  ["park", 9, 16, "leisure/park,nature_reserve boundary/national_park"],
  ["garden", 14, 17, "leisure/garden"],
  ["beach", 12, 14, "natural/beach"],
  ["waterfall", 13, 15, "waterway/waterfall"],
  ["viewpoint", 14, 15, "tourism/viewpoint"],
  ["campsite", 13, 15, "tourism/camp_site,caravan_site"],
  ["shelter", 12, 13, "tourism/alpine_hut,wilderness_hut"],
  ["golf", 13, 15, "leisure/golf_course"],
  ["stadium", 13, 16, "leisure/stadium"],
  ["swimming", 15, 17, "leisure/water_park,swimming_area amenity/public_bath"],
  ["playground", 17, 17, "leisure/playground"],
  ["cemetery", 14, 16, "landuse/cemetery"],
  ["museum", 13, 16, "tourism/museum"],
  ["art-gallery", 15, 17, "tourism/gallery amenity/arts_centre"],
  ["castle", 12, 15, "historic/castle,fort,city_gate building/palace,castle"],
  ["monument", 13, 16, "historic/monument,archaeological_site,ruins"],
  ["monument", 15, 18, "historic tourism/artwork"],
  ["lighthouse", 13, 15, "man_made/lighthouse"],
  ["zoo", 12, 15, "tourism/zoo,aquarium"],
  ["amusement-park", 12, 15, "tourism/theme_park"],
  ["attraction", 13, 16, "tourism/attraction"],
  ["theatre", 14, 16, "amenity/theatre"],
  ["cinema", 15, 17, "amenity/cinema"],
  ["religious-christian", 13, 16, "amenity/place_of_worship/christian"],
  ["religious-muslim", 13, 16, "amenity/place_of_worship/muslim"],
  ["religious-jewish", 13, 16, "amenity/place_of_worship/jewish"],
  ["religious-buddhist", 13, 16, "amenity/place_of_worship/buddhist"],
  ["religious-shinto", 13, 16, "amenity/place_of_worship/shinto"],
  ["place-of-worship", 13, 16, "amenity/place_of_worship,monastery"],
  ["restaurant", 16, 17, "amenity/restaurant,food_court"],
  ["fast-food", 17, 17, "amenity/fast_food"],
  ["cafe", 16, 17, "amenity/cafe"],
  ["ice-cream", 17, 17, "amenity/ice_cream"],
  ["bar", 16, 17, "amenity/bar,nightclub"],
  ["beer", 16, 17, "amenity/pub,biergarten"],
  ["bakery", 17, 17, "shop/bakery,pastry"],
  ["lodging", 15, 16, "tourism/hotel leisure/resort"],
  ["lodging", 17, 17, "tourism/hostel,guest_house,motel,chalet"],
  ["grocery", 14, 16, "shop/supermarket amenity/marketplace"],
  ["grocery", 17, 17, "shop/convenience,greengrocer"],
  ["shop", 14, 16, "shop/mall,department_store"],
  ["shop", 16, 18, "shop"],
  ["hospital", 13, 15, "amenity/hospital"],
  ["doctor", 17, 17, "amenity/clinic,doctors,dentist"],
  ["pharmacy", 16, 16, "amenity/pharmacy"],
  ["town-hall", 14, 16, "amenity/townhall,courthouse"],
  ["college", 14, 16, "amenity/university,college"],
  ["school", 16, 17, "amenity/school"],
  ["library", 15, 17, "amenity/library"],
  ["police", 16, 16, "amenity/police"],
  ["post", 17, 17, "amenity/post_office"],
  ["bank", 17, 17, "amenity/bank,bureau_de_change"],
  ["embassy", 17, 17, "office/diplomatic amenity/embassy"],
  ["information", 16, 16, "tourism/information/office,visitor_centre"],
  ["toilet", 17, 17, "amenity/toilets"],
  ["drinking-water", 17, 17, "amenity/drinking_water natural/spring"],
];

/** A symbol alone says enough about these. */
const NAMELESS = new Set(
  "parking fuel charging-station viewpoint playground pharmacy toilet drinking-water".split(" "),
);
/** Rivers are named along their lines. */
const FLOWING = /^natural\/water\/(?:river|stream|canal)/;
const SETTLEMENTS = new Set(["city", "town", "village"]);
/** However famous, a small one of these is not named from afar. */
const SIZED = new Set(["lake", "park"]);
const LABEL_PIXELS = 70;
/** A place this well known is named from its earliest zoom, and one this little known from its latest. */
const [FAMOUS, OBSCURE] = [0.6, 0.18];

/** `a/b,c d` stands for `a/b`, `a/c` and `d`. */
function byKind(layer: "names" | "places", rules: Rule[]) {
  return rules.flatMap(([kind, earliest, latest, kinds]) =>
    kinds.split(" ").flatMap((group) => {
      const stem = group.slice(0, group.lastIndexOf("/") + 1);
      const leaves = group.slice(stem.length).split(",");
      return leaves.map((leaf) => [stem + leaf, { layer, kind, earliest, latest }] as const);
    }),
  );
}

const RULES = new Map([...byKind("names", NAMES), ...byKind("places", SYMBOLS)]);

const ruleOfKind = remembering((kind: string) =>
  kindLineage(kind)
    .map((each) => RULES.get(each))
    .find(Boolean),
);

/** The label of a place, if it is the sort of thing that a map names. */
export function labelOf(place: Place): Look | undefined {
  const { ref, name, kinds, tags, fame, extent, lat } = place;
  if (place.closed || place.approximate || kinds.some((kind) => FLOWING.test(kind))) return undefined;
  const rule = kinds.map(ruleOfKind).find(Boolean);
  if (!rule || (!name && !NAMELESS.has(rule.kind))) return undefined;
  const { layer, kind, earliest, latest } = rule;
  const byFame = latest - ((latest - earliest) * (fame - OBSCURE)) / (FAMOUS - OBSCURE);
  const bySize = extent ? zoomShowing(2 * extent * unitsPerMeter(lat), LABEL_PIXELS) : latest;
  const byBoth = Math.min(bySize, SIZED.has(kind) ? Math.max(byFame, bySize - 1) : byFame);
  const zoom = SETTLEMENTS.has(kind) ? settlementZoom(fame) : Math.round(byBoth);
  const minzoom = Math.min(latest, Math.max(earliest, zoom));
  const height = kind === "mountain" || kind === "saddle" ? Math.round(Number(tags.ele)) : 0;
  const look: Look = { layer, form: "point", kind, minzoom };
  addNames(look, name, tags);
  look.place = ref;
  look.fame = fame;
  if (height) look.height = height;
  return look;
}
