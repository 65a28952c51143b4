import { sentences } from "../../text/sentences.ts";
import type { ArticleListing } from "./article.ts";
import { bulletListing } from "./bullets.ts";
import { withContinuation } from "./continuation.ts";
import {
  fieldsOf,
  hasName,
  inlineText,
  isPointer,
  type ListingFields,
  toListing,
  toPoint,
} from "./listings.ts";
import type { Line } from "./prose.ts";
import { detached } from "./strings.ts";
import type { Block } from "./wikitext/blocks.ts";
import { plainText, SLOT, type Template } from "./wikitext/markup.ts";

const LEADING_SLOT = new RegExp(`^[\\s']*${SLOT.source}`);
const MAX_MARKER_ITEM = 1200;

/** Sorts an article's blocks into listings and lines of prose. */
export class Body {
  readonly listings: ArticleListing[] = [];
  readonly lines: Line[] = [];
  /** The listing that indented lines would continue. */
  private open: { entry: ArticleListing; block: Block } | undefined;

  /** `templates` holds the listing templates, by the numbers of their slots. */
  constructor(
    private readonly page: string,
    private readonly templates: Template[],
  ) {}

  add(block: Block): void {
    const { section, bullet, markup } = block;
    const entry = this.leadingListing(block) ?? this.plainListing(block);
    if (entry) {
      this.open = { entry, block };
      return;
    }
    const text = this.render(markup, section, bullet !== "");
    if (!text) return;
    if (this.open && continues(block, this.open.block)) {
      const { listing } = this.open.entry;
      listing.text = detached(`${listing.text}\n${text}`.trim());
      return;
    }
    this.open = undefined;
    const isLabel = bullet === ";" || (!bullet && /^'''[^']+''':?$/.test(markup));
    this.lines.push({ section, text, role: isLabel ? "label" : bullet ? "item" : "paragraph" });
  }

  private fields(template: Template, section: string[]): ListingFields {
    return fieldsOf(template, section, (value) =>
      this.render(value.replace(/\n[*:#]+|\n\n/g, "<br>"), section, false),
    );
  }

  private keep(fields: ListingFields, section: string[], template?: Template): ArticleListing {
    const position =
      template && toPoint(template.named.get("lat"), template.named.get("long") ?? template.named.get("lon"));
    const entry = toListing(fields, this.page, section, position);
    this.listings.push(entry);
    return entry;
  }

  /** A block that opens with a full listing is that listing, and whatever follows is more of its description. */
  private leadingListing({ markup, section, bullet }: Block): ArticleListing | undefined {
    const [opening = "", index] = LEADING_SLOT.exec(markup) ?? [];
    const template = this.templates[Number(index)];
    if (!template || template.name === "marker" || isPointer(template, section)) return undefined;
    const after = markup.slice(opening.length);
    if (!bullet && !template.named.has("content") && after.trim()) return undefined;
    if (!hasName(template)) return undefined;
    const fields = this.fields(template, section);
    const more = this.render(after, section, false).replace(/^[\s,.:;–—-]+/, "");
    const text = [fields.text, more].filter(Boolean).join(" ");
    return fields.name ? this.keep({ ...fields, text }, section, template) : undefined;
  }

  private plainListing({ markup, section, bullet }: Block): ArticleListing | undefined {
    const mayBeListing = (bullet.endsWith("*") || /[☏☎]/.test(markup)) && markup.search(SLOT) < 0;
    const fields = mayBeListing ? bulletListing(markup, section) : undefined;
    return fields && this.keep(fields, section);
  }

  /** Plain text. Each marker in it is kept as a listing, described by its list item or its sentence. */
  private render(markup: string, section: string[], isItem: boolean): string {
    const markers: { template: Template; fields: ListingFields }[] = [];
    const text = plainText(markup).replace(SLOT, (_slot, index: string) => {
      const template = this.templates[Number(index)];
      // Each template is read once, so that nothing can nest within itself.
      delete this.templates[Number(index)];
      if (!template) return "";
      const fields = this.fields(template, section);
      markers.push({ template, fields });
      return inlineText(fields);
    });
    const places = markers.filter(({ template, fields }) => fields.name && !isPointer(template, section));
    const wholly = isItem && places.length === 1 && text.length <= MAX_MARKER_ITEM;
    const parts = places.length && !wholly ? sentences(text) : [];
    for (const { template, fields } of places) {
      const at = parts.findIndex((sentence) => sentence.includes(fields.name as string));
      const around =
        at < 0 ? text.slice(0, MAX_MARKER_ITEM) : withContinuation(parts[at] as string, parts[at + 1], text);
      this.keep(
        { ...fields, text: fields.text ?? (around === fields.name ? "" : around) },
        section,
        template,
      );
    }
    return text.trim();
  }
}

function continues(block: Block, listing: Block): boolean {
  if (block.section !== listing.section || block.markup.search(SLOT) >= 0) return false;
  return block.bullet.endsWith(":") || (listing.bullet !== "" && block.bullet.length > listing.bullet.length);
}
