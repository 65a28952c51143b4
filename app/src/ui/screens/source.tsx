import { ExternalLink } from "lucide-preact";
import type { Source } from "../../../../src/answer/answer.ts";
import { safeHref } from "../links.ts";
import { Link } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { sortOf } from "../parts/sources.tsx";
import { dayOf } from "../words.ts";

function Tags({ quote }: { quote: string }) {
  const tags = quote.split(/; (?=[\w:-]+=)/).map((tag) => tag.split(/=(.*)/s));
  return (
    <ul class="tags" aria-label="Tags">
      {tags.map(([key, value], index) => (
        <li key={index}>
          <span class="tag-key">{key}=</span>
          <bdi>
            <Link href={value}>{value}</Link>
          </bdi>
        </li>
      ))}
    </ul>
  );
}

export function SourceScreen({ source }: { source: Source }) {
  const { handle, title, quote, date, attribution, url } = source;
  const href = safeHref(url);
  return (
    <Page title={title} subtitle={sortOf(source).name}>
      {handle.startsWith("o") && quote.includes("=") ? (
        <Tags quote={quote} />
      ) : (
        <blockquote dir="auto">{quote}</blockquote>
      )}
      <dl class="facts">
        {date && (
          <div>
            <dt>Dated</dt>
            <dd>
              <time dateTime={date}>{dayOf(date)}</time>
            </dd>
          </div>
        )}
        {attribution && (
          <div>
            <dt>Credit</dt>
            <dd>{attribution}</dd>
          </div>
        )}
      </dl>
      {href && (
        <div class="buttons">
          <Link class="button tonal" href={href}>
            <ExternalLink size={18} /> Open the original online
          </Link>
        </div>
      )}
    </Page>
  );
}
