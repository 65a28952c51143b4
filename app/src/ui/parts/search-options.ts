import { Bookmark, Building2, History, type LucideIcon, MapPin, MessageCircle, Search } from "lucide-preact";
import { capitalised, lengthInWords } from "../../../../src/answer/wording/phrases.ts";
import type { Suggestion } from "../../engine/index.ts";
import { saved } from "../../saved/store.ts";
import { ask, askAgain } from "../state/conversation.ts";
import { examples } from "../state/examples.ts";
import { openPlace, STREET_ZOOM } from "../state/places.ts";
import { position } from "../state/position.ts";
import { dotted, nameOf } from "../words.ts";

/** A row under the search box. Choosing it either does something or completes the text. */
export interface Option {
  icon: LucideIcon;
  title: string;
  detail?: string;
  run?: () => void;
  completion?: string;
}

const ICONS = { place: MapPin, area: Building2, kind: Search };
const AREA_ZOOM = 11;

function suggested({ type, label, detail, question, alone, pin, meters }: Suggestion): Option {
  const away = position.value && meters !== undefined && lengthInWords(meters);
  const row = { icon: ICONS[type], title: label, detail: capitalised(dotted(away, detail)) };
  if (!alone) return { ...row, completion: `${question} ` };
  if (!pin) return { ...row, run: () => ask(question) };
  const isArea = type === "area";
  return {
    ...row,
    run: () => openPlace({ ...pin, kind: isArea ? detail : "" }, isArea ? AREA_ZOOM : STREET_ZOOM),
  };
}

/** With nothing typed: recent questions and examples. Otherwise the question itself, then what it may be the start of. */
export function optionsFor(typed: string, suggestions: Suggestion[]): Option[] {
  const fits = (text: string) => text.toLowerCase().includes(typed.toLowerCase());
  const { places, history } = saved.value;
  const recent = history
    .filter(({ question, earlier }) => earlier.length === 0 && question !== typed && fits(question))
    .slice(0, typed ? 2 : 4)
    .map((asked) => ({ icon: History, title: asked.question, run: () => askAgain(asked) }));
  if (!typed) {
    const fresh = examples.value.filter((example) => !recent.some(({ title }) => title === example));
    return [...recent, ...fresh.map((title) => ({ icon: MessageCircle, title, run: () => ask(title) }))];
  }
  const own = places.filter((place) => fits(nameOf(place))).slice(0, 2);
  return [
    { icon: MessageCircle, title: `Ask “${typed}”`, run: () => ask(typed) },
    ...own.map((place) => ({
      icon: Bookmark,
      title: nameOf(place),
      detail: "Saved place",
      run: () => openPlace(place, STREET_ZOOM),
    })),
    ...recent,
    ...suggestions
      .filter(({ pin, alone }) => !alone || !own.some(({ ref }) => ref === pin?.ref))
      .map(suggested),
  ];
}
