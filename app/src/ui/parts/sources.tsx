import { BookOpen, Calculator, Map as MapIcon } from "lucide-preact";
import type { Source } from "../../../../src/answer/answer.ts";
import { textParts } from "../../../../src/text/markup.ts";
import { open } from "../state/navigation.ts";
import { dayOf, dotted } from "../words.ts";
import { Row, Section } from "./controls.tsx";

const SORTS = {
  w: { icon: BookOpen, name: "Passage from a guide" },
  o: { icon: MapIcon, name: "Tags on the map" },
  c: { icon: Calculator, name: "Worked out on this device" },
};

export function sortOf({ handle }: Source) {
  return SORTS[handle.charAt(0) as keyof typeof SORTS] ?? SORTS.w;
}

/** A link, not a button, so that a long label wraps with its sentence. */
export function Citation({ source, label }: { source: Source; label: string }) {
  const show = (event: Event) => {
    event.preventDefault();
    open({ type: "source", source });
  };
  return (
    <a class="citation" href={`#${source.handle}`} title={`Source: ${source.title}`} onClick={show}>
      {label}
    </a>
  );
}

export function CitedText({ text, sources }: { text: string; sources: Source[] }) {
  return (
    <p class="answer-text">
      {textParts(text).map((part, index) => {
        const source = sources.find(({ handle }) => handle === part.handle);
        return source ? <Citation key={index} source={source} label={part.text} /> : part.text;
      })}
    </p>
  );
}

export function SourceList({ sources }: { sources: Source[] }) {
  if (sources.length === 0) return null;
  return (
    <Section title="Sources">
      <ul class="quiet">
        {sources.map((source) => (
          <Row
            key={source.handle}
            icon={sortOf(source).icon}
            title={source.title}
            detail={dotted(source.date && dayOf(source.date), source.attribution) || sortOf(source).name}
            onClick={() => open({ type: "source", source })}
          />
        ))}
      </ul>
    </Section>
  );
}
