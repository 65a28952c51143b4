import { editDistance } from "../../text/spelling.ts";
import { contentStems, isStopWord, nameKey, stem, words } from "../../text/words.ts";
import type { Draft } from "../draft.ts";
import type { RetrievedPage } from "../retrieval.ts";
import { declines } from "../stance.ts";
import { type Failure, failing } from "../verdict.ts";

const VAGUE =
  /\b(?:(?:travell?ers?|visitors|bloggers?|blogs?|reviews|reviewers|guides?|guidebooks?|sources|locals) (?:\w+ )?(?:says?|reports?|recommends?|notes?|describes?|mentions?|praises?|raves?|suggests?)|according to)\b/i;
const LONGEST_UNCREDITED = 250;
const ANY_PAGE = /^(?:guide|page|article|entry|listing|travel)$/;

/** Half the label's words are in the page's title or site, or the label is nearly its domain. */
function namesPage(label: string, { title, site, url }: RetrievedPage): boolean {
  const own = new Set(contentStems(`${title} ${site}`));
  const said = words(label.replace(/['’]s\b/g, ""))
    .filter((word) => !isStopWord(word) && !ANY_PAGE.test(word))
    .map(stem);
  if (said.length > 0 && said.filter((word) => own.has(word)).length >= said.length / 2) return true;
  const parts = URL.canParse(url) ? new URL(url).hostname.split(".") : [];
  const key = nameKey(label);
  return [parts.join(""), parts.slice(-2).join(""), parts.at(-2) ?? ""].map(nameKey).some((domain) => {
    const edits = Math.floor(0.2 * Math.max(key.length, domain.length));
    return domain !== "" && editDistance(key, domain, edits) <= edits;
  });
}

export function checkCredit(draft: Draft): Failure[] {
  const { prose, own, links, retrieval } = draft;
  const linkFaults = links.map(({ label, handle }) => {
    const page = retrieval.pages.get(handle);
    if (!page) return /^w\d+$/.test(handle) && `cites ${handle}, which no search returned`;
    return !namesPage(label, page) && `labels ${handle} with words that do not name that page`;
  });
  const uncredited = [...retrieval.pages].some(
    ([handle, { fetched }]) => fetched && !links.some((link) => link.handle === handle),
  );
  const isBare = links.length === 0;
  return failing(
    "credit",
    ...linkFaults,
    uncredited && !declines(draft) && "does not credit the page that it fetched",
    isBare && VAGUE.test(own) && "credits unnamed sources",
    isBare &&
      retrieval.pages.size > 0 &&
      prose.length > LONGEST_UNCREDITED &&
      /[\d“"]/.test(prose) &&
      "gives figures or quotations at length and credits no page",
  );
}
