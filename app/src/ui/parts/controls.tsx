import { ChevronRight, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { safeHref } from "../links.ts";

type ButtonProps = JSX.IntrinsicElements["button"] & { icon?: LucideIcon };
interface Parent {
  children?: ComponentChildren;
}

export function Button({
  icon: Icon,
  look = "tonal",
  children,
  ...rest
}: ButtonProps & { look?: "primary" | "tonal" | "outline" | "plain" | "danger" }) {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon size={18} />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={22} />
    </button>
  );
}

/** It names no file types, since iOS greys out files of a type that it does not know. */
export function FileButton({ onFile, ...rest }: ButtonProps & { onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const [file] = currentTarget.files ?? [];
    if (file) onFile(file);
    currentTarget.value = "";
  };
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={take} />
    </>
  );
}

/** A link when the address is safe to follow, and otherwise its text. */
export function Link({
  href,
  children,
  ...rest
}: Parent & { href: string | null | undefined; class?: string }) {
  const safe = safeHref(href);
  if (!safe) return <span>{children}</span>;
  return (
    <a
      href={safe}
      target={safe.startsWith("tel:") ? undefined : "_blank"}
      rel="noopener noreferrer"
      {...rest}
    >
      {children}
    </a>
  );
}

interface LabelProps {
  icon?: LucideIcon;
  /** Stands in for the icon. */
  badge?: ComponentChildren;
  title: string;
  detail?: string;
}

/** The inside of a row in a list. */
export function Label({ icon: Icon, badge, title, detail }: LabelProps) {
  return (
    <>
      {badge ?? <span class="row-icon">{Icon && <Icon size={18} />}</span>}
      <span class="row-text">
        <bdi class="row-title">{title}</bdi>
        {detail && <span class="row-detail">{detail}</span>}
      </span>
    </>
  );
}

/** A list item that opens something. Its children are further buttons. */
export function Row({ onClick, children, ...label }: LabelProps & Parent & { onClick: () => void }) {
  return (
    <li class="row">
      <button type="button" class="row-main" onClick={onClick}>
        <Label {...label} />
        {!children && <ChevronRight size={18} class="row-more" />}
      </button>
      {children}
    </li>
  );
}

export function Section({ title, children }: Parent & { title: string }) {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Something to know. Its children are what can be done about it. */
export function Note({ text, warns, children }: Parent & { text: string; warns?: boolean }) {
  const Icon = warns ? TriangleAlert : Info;
  return (
    <div class={warns ? "note warning" : "note"}>
      <Icon size={18} />
      <div>
        <p role={warns ? "alert" : undefined}>{text}</p>
        {children && <div class="buttons">{children}</div>}
      </div>
    </div>
  );
}

export function Busy({ children }: Parent) {
  return (
    <span class="busy">
      <span class="spinner" />
      {children}
    </span>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: { value: T; label: string; icon?: LucideIcon }[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(({ value: own, label, icon: Icon }) => (
        <label key={own}>
          <input type="radio" name={name} checked={own === value} onChange={() => onChange(own)} />
          {Icon && <Icon size={18} />}
          {label}
        </label>
      ))}
    </fieldset>
  );
}
