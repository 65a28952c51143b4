import { useSignal, useSignalEffect } from "@preact/signals";
import { ArrowLeft, Menu, Search, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Suggestion } from "../../engine/index.ts";
import { ask, turnInView } from "../state/conversation.ts";
import { engine, packs } from "../state/engine.ts";
import { close, open, sheet, top } from "../state/navigation.ts";
import { mapCenter, position } from "../state/position.ts";
import { IconButton, Label } from "./controls.tsx";
import { type Option, optionsFor } from "./search-options.ts";

/**
 * A combobox in all but its role: the focus stays in the box, and the arrow keys move through a listbox.
 * A searchbox may not have `aria-expanded`, so a live region says when there are suggestions.
 */
export function SearchBox() {
  const input = useRef<HTMLInputElement>(null);
  const text = useSignal("");
  const suggestions = useSignal<Suggestion[]>([]);
  const active = useSignal(-1);
  const isOpen = top.value.type === "search";
  const options = isOpen ? optionsFor(text.value.trim(), suggestions.value) : [];

  useSignalEffect(() => {
    const typed = text.value;
    if (!typed.trim() || packs.value.length === 0) {
      suggestions.value = [];
      return;
    }
    // Suggestions are a nicety, and asking will report whatever is wrong.
    const found = engine.suggest(typed, position.peek() ?? mapCenter.peek()).catch(() => []);
    found.then((rows) => {
      if (text.peek() !== typed) return;
      suggestions.value = rows;
      active.value = -1;
    });
  });

  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent) => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  useEffect(() => {
    document.getElementById(`option-${active.value}`)?.scrollIntoView({ block: "nearest" });
  }, [active.value]);

  const show = () => {
    if (top.value.type !== "search") open({ type: "search" });
  };
  const type = (value: string) => {
    text.value = value;
    active.value = -1;
  };
  const choose = ({ completion, run }: Pick<Option, "completion" | "run">) => {
    type(completion ?? "");
    run?.();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const question = text.value.trim();
    const option = options[active.value] ?? (question && { run: () => ask(question) });
    if (option) choose(option);
  };
  const move = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") close("search");
    if (!step || event.isComposing) return;
    event.preventDefault();
    show();
    const stops = options.length + 1;
    active.value = ((active.value + 1 + step + stops) % stops) - 1;
  };
  const clear = () => {
    type("");
    input.current?.focus();
  };

  return (
    <search class={isOpen ? "search open" : "search"}>
      <form class="search-bar" onSubmit={submit}>
        {isOpen ? (
          <IconButton icon={ArrowLeft} label="Close suggestions" onClick={() => close("search")} />
        ) : (
          <Search class="search-icon" size={20} />
        )}
        <input
          ref={input}
          type="search"
          aria-label="Ask a question or find a place"
          aria-autocomplete="list"
          aria-haspopup="listbox"
          aria-controls="options"
          aria-activedescendant={options[active.value] && `option-${active.value}`}
          placeholder={turnInView() ? "Ask a follow-up, or something new" : "Ask anything, or find a place"}
          autocomplete="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="search"
          dir="auto"
          value={text.value}
          onClick={show}
          onKeyDown={move}
          onInput={({ currentTarget }) => {
            type(currentTarget.value);
            show();
          }}
        />
        {text.value ? (
          <IconButton icon={X} label="Clear" onClick={clear} />
        ) : (
          <IconButton
            icon={Menu}
            label="Menu"
            onClick={() => (sheet.value.type === "menu" ? close() : open({ type: "menu" }))}
          />
        )}
      </form>
      <div
        id="options"
        class="options"
        role="listbox"
        aria-label="Suggestions"
        tabIndex={-1}
        hidden={options.length === 0}
      >
        {options.map((option, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box handles the keys
          <div
            key={index}
            id={`option-${index}`}
            class="row-main"
            role="option"
            tabIndex={-1}
            aria-selected={index === active.value}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(option)}
          >
            <Label icon={option.icon} title={option.title} detail={option.detail} />
          </div>
        ))}
      </div>
      <p class="unseen" role="status">
        {options.length > 1 && `${options.length} suggestions. Use the arrow keys to choose.`}
      </p>
    </search>
  );
}
