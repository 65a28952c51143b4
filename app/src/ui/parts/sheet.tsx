import { signal } from "@preact/signals";
import { ArrowLeft, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { minBy } from "../../../../src/base/collections.ts";
import { isWide } from "../state/appearance.ts";
import { close, closeAll, type SheetScreen, sheet, stack } from "../state/navigation.ts";
import { IconButton } from "./controls.tsx";

const SIZES = ["peek", "low", "half", "full"] as const;
type Size = (typeof SIZES)[number];

const FOCUSABLE = "button, a[href], input, summary";
const LEAST_DRAG = 6;
/** A drag is taken to carry on for this long, so that a flick is enough. */
const GLIDE_MS = 180;

/** Heights are fixed, not fitted to the content, so that what arrives late moves nothing. */
export const sheetSize = signal<Size>("low");
/** How each screen was left, for when the user comes back to it. */
const left = new WeakMap<SheetScreen, { scroll: number; control: number; size: Size }>();
let hasNavigated = false;
/** A drag with a mouse ends in a click, which must not count as one. */
let draggedUntil = Number.NEGATIVE_INFINITY;

function heightOf(size: Size): number {
  return document.querySelector(`.ruler[data-size="${size}"]`)?.clientHeight ?? 0;
}

/** How much of the map the sheet hides once it has settled. A full one is taken as half, for when it is lowered. */
export function sheetCover(): { bottom: number; left: number } {
  if (isWide.peek()) return { bottom: 0, left: document.querySelector(".panel")?.clientWidth ?? 0 };
  return { bottom: Math.min(heightOf(sheetSize.peek()), heightOf("half")), left: 0 };
}

/** For when the control that has the focus is about to go. */
export function focusTitle(): void {
  document.getElementById("sheet-title")?.focus();
}

/** Makes room to see the map. */
export function lowerSheet(): void {
  if (sheetSize.value === "full") sheetSize.value = "half";
}

function drag(down: JSX.TargetedPointerEvent<HTMLElement>): void {
  const { style, classList } = document.documentElement;
  if (isWide.value) return;
  const start = heightOf(sheetSize.value);
  const listening = new AbortController();
  let last: PointerEvent = down;
  let speed = 0;
  const heightAt = ({ clientY }: PointerEvent) => start + down.clientY - clientY;
  const move = (event: PointerEvent) => {
    if (last === down && Math.abs(event.clientY - down.clientY) < LEAST_DRAG) return;
    speed = (last.clientY - event.clientY) / Math.max(1, event.timeStamp - last.timeStamp);
    last = event;
    classList.add("dragging");
    style.setProperty(
      "--dragged",
      `${Math.min(heightOf("full"), Math.max(heightOf("peek"), heightAt(event)))}px`,
    );
  };
  const end = ({ timeStamp }: PointerEvent) => {
    listening.abort();
    if (last === down) return;
    draggedUntil = timeStamp;
    const aim = heightAt(last) + speed * GLIDE_MS;
    sheetSize.value = minBy(SIZES, (size) => Math.abs(heightOf(size) - aim)) ?? "half";
    classList.remove("dragging");
    style.removeProperty("--dragged");
  };
  addEventListener("pointermove", move, { signal: listening.signal });
  addEventListener("pointerup", end, { signal: listening.signal });
  addEventListener("pointercancel", end, { signal: listening.signal });
}

/** Holds whichever screen is open: a sheet at the bottom of a phone, or a panel on a wide screen. */
export function Sheet({ children }: { children: ComponentChildren }) {
  const isFull = sheetSize.value === "full";
  const toggle = ({ timeStamp, detail }: MouseEvent) => {
    if (detail > 0 && timeStamp - draggedUntil < GLIDE_MS) return;
    sheetSize.value = isFull || sheetSize.value === "peek" ? "half" : "full";
  };
  return (
    <section class="sheet" aria-labelledby="sheet-title">
      <button
        type="button"
        class="grip"
        aria-label={isFull ? "Lower the panel" : "Raise the panel"}
        onPointerDown={drag}
        onClick={toggle}
      />
      {children}
      {SIZES.map((size) => (
        <div key={size} class="ruler" data-size={size} />
      ))}
    </section>
  );
}

interface PageProps {
  title: string;
  subtitle?: string;
  size?: Size;
  children: ComponentChildren;
}

/** A screen in the sheet. It takes the focus when it opens, and gives it back to the control that left it. */
export function Page({ title, subtitle, size = "half", children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const screen = sheet.value;
  const depth = stack.value.indexOf(screen);

  useLayoutEffect(() => {
    const element = body.current as HTMLElement;
    const controls = () => [...element.querySelectorAll<HTMLElement>(FOCUSABLE)];
    const was = left.get(screen);
    sheetSize.value = depth >= 0 && was ? was.size : size;
    element.scrollTop = was?.scroll ?? 0;
    hasNavigated ||= depth >= 0;
    if (hasNavigated) (controls()[was?.control ?? -1] ?? heading.current)?.focus({ preventScroll: true });
    return () => {
      const control = controls().indexOf(document.activeElement as HTMLElement);
      left.set(screen, { scroll: element.scrollTop, control, size: sheetSize.peek() });
    };
  }, [screen, size]);

  const rise = () => {
    if (sheetSize.value === "peek") sheetSize.value = size;
  };

  return (
    <>
      <header class="page-head" onPointerDown={drag}>
        {depth > 0 && <IconButton icon={ArrowLeft} label="Back" onClick={() => close()} />}
        <div class="page-titles">
          <h2 id="sheet-title" ref={heading} tabIndex={-1}>
            <bdi>{title}</bdi>
          </h2>
          {subtitle !== undefined && <p>{subtitle}</p>}
        </div>
        {depth >= 0 && <IconButton icon={X} label="Close" onClick={closeAll} />}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <div class="page-body" ref={body} tabIndex={0} onFocusIn={rise}>
        {children}
      </div>
    </>
  );
}
