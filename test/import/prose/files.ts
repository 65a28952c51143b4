import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";

// Small files of each format, as the programs that make them would write them.

export function tarOf(members: Record<string, string | Buffer>): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of Object.entries(members)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive as unknown as NodeJS.ReadableStream);
}

export function post(fields: string, body: string): string {
  return `---\n${fields}\n---\n\n${body}\n`;
}

export function pageOf(head: string, body: string): string {
  return `<!DOCTYPE html>\n<html lang="en">\n<head><meta charset="utf-8">${head}</head>\n<body>\n${body}\n</body>\n</html>\n`;
}

export function rssOf(channel: string, ...items: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel>${channel}
${items.map((item) => `<item>${item}</item>`).join("\n")}
</channel>
</rss>
`;
}

export function wikipediaDump(pages: Record<string, string>): string {
  const all = Object.entries(pages).map(
    ([title, text]) =>
      `<page><title>${title}</title><ns>0</ns><revision><timestamp>2025-02-03T00:00:00Z</timestamp><text><![CDATA[${text}]]></text></revision></page>`,
  );
  return `<mediawiki><siteinfo><sitename>Wikipedia</sitename><base>https://en.wikipedia.org/wiki/Main_Page</base></siteinfo>${all.join("\n")}</mediawiki>`;
}

/** An article as Kiwix packs it, closed by its credit. */
export function kiwixPage(title: string, geo: string, body: string): string {
  const origin = `https://en.wikipedia.org/wiki/${title.replaceAll(" ", "_")}?oldid=1`;
  return pageOf(
    `<title>${title}</title>`,
    `<div id="mw-content-text"><span id="coordinates"><span class="geo">${geo}</span></span>${body}
<div>This article is issued from <a title="Last edited on 2024-05-06" href="${origin}">Wikipedia</a>. The text is licensed under <a href="https://creativecommons.org/licenses/by-sa/4.0/">Creative Commons</a>.</div></div>`,
  );
}

function littleEndian(width: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  for (const [at, value] of values.entries()) bytes.writeUIntLE(value, at * width, Math.min(width, 6));
  return bytes;
}

function startsOf(parts: Buffer[], first: number): number[] {
  const starts = [first];
  for (const { length } of parts) starts.push((starts.at(-1) as number) + length);
  return starts;
}

/** A ZIM file with one cluster. `toCluster` is given its content, and puts the byte of flags before it. */
export function zimOf(
  pages: Record<string, string>,
  toCluster = (content: Buffer) => Buffer.concat([Buffer.of(1), content]),
): Buffer {
  const blobs = Object.values(pages).map((html) => Buffer.from(html));
  const cluster = toCluster(
    Buffer.concat([littleEndian(4, ...startsOf(blobs, 4 * blobs.length + 4)), ...blobs]),
  );
  const mimes = Buffer.from("text/html\0\0");
  const entries = Object.keys(pages).map((path, blob) =>
    Buffer.concat([Buffer.from("\0\0\0C"), littleEndian(4, 0, 0, blob), Buffer.from(`${path}\0\0`)]),
  );
  const starts = startsOf(entries, 80 + mimes.length);
  const entryTable = starts.pop() as number;
  const clusterTable = entryTable + 8 * entries.length;
  const header = Buffer.concat([
    littleEndian(4, 0x044d495a, 6, 0, 0, 0, 0, entries.length, 1),
    littleEndian(8, entryTable, 0, clusterTable, 80, 0, clusterTable + 8 + cluster.length),
  ]);
  const tables = littleEndian(8, ...starts, clusterTable + 8);
  return Buffer.concat([header, mimes, ...entries, tables, cluster, Buffer.alloc(16)]);
}
