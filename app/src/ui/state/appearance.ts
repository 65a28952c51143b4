import { computed, effect, type Signal, signal } from "@preact/signals";

export type Theme = "auto" | "light" | "dark";

/** A setting that outlasts a reload where the browser allows. Losing one does no harm. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `godwit.${name}`;
  const setting = signal(initial);
  try {
    setting.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
  } catch {}
  effect(() => {
    const json = JSON.stringify(setting.value ?? null);
    try {
      localStorage.setItem(key, json);
    } catch {}
  });
  return setting;
}

function matching(query: string): Signal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

const prefersDark = matching("(prefers-color-scheme: dark)");
export const theme = remembered<Theme>("theme", "auto");
export const isDark = computed(() => (theme.value === "auto" ? prefersDark.value : theme.value === "dark"));
/** The sheet is a panel at the side. The style sheets use the same width. */
export const isWide = matching("(min-width: 660px)");

effect(() => {
  const root = document.documentElement;
  root.dataset.theme = isDark.value ? "dark" : "light";
  const surface = getComputedStyle(root).getPropertyValue("--surface");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", surface);
});
