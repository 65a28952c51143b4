import { summaryOf } from "../../../../src/answer/app/summary.ts";
import { GodwitError } from "../../../../src/base/errors.ts";
import { boxesOverlap } from "../../../../src/geo/point.ts";
import { CATALOGUE_FILE, type Offer, offersIn } from "../../../../src/serve/site/catalogue.ts";
import { ENCODER, GAZETTEER, MODEL, packId, TOKENIZER } from "../../../../src/serve/site/ids.ts";
import type { Report } from "../messages.ts";
import { runtime } from "../offline/runtimes.ts";
import type { OfferedPack } from "../types.ts";
import { checksumOf, copy, download, type Watch } from "./download.ts";
import type { OpenPacks } from "./open-packs.ts";
import { ENCODER_RUNTIME, MODEL_RUNTIME } from "./runtime-urls.ts";
import type { Entry, Store, SyncFile } from "./store.ts";
import { Transfers } from "./transfers.ts";

const CATALOGUE_MS = 15_000;
const RUNTIMES: Record<string, string> = { [ENCODER]: ENCODER_RUNTIME, [MODEL]: MODEL_RUNTIME };

const subjectOf = ({ id, name, kind, bytes }: Offer) => ({ id, name, kind, total: bytes });

/** Brings files into the store, from the site or the device, and takes them out. */
export class Depot {
  readonly #site: string;
  readonly #store: Store;
  readonly #packs: OpenPacks;
  readonly #report: Report;
  readonly #transfers: Transfers;
  readonly #otherTabs: BroadcastChannel;
  /** What the user has cancelled is not fetched again unasked. */
  readonly #declined = new Set<string>();
  #offers: Offer[] | undefined;

  constructor(site: string, store: Store, packs: OpenPacks, report: Report) {
    [this.#site, this.#store, this.#packs, this.#report] = [site, store, packs, report];
    this.#transfers = new Transfers(store, report);
    this.#otherTabs = new BroadcastChannel(`godwit-files ${site}`);
    this.#otherTabs.onmessage = async ({ data: cancelled }: MessageEvent<string | undefined>) => {
      if (cancelled) await this.#transfers.stop(cancelled);
      await this.refresh();
      this.#transfers.dropStopped(
        (id) => this.#offers?.some((offer) => offer.id === id && this.#has(offer)) ?? false,
      );
    };
  }

  async refresh(): Promise<void> {
    await this.#packs.refresh();
    this.#showOffers();
    for (const { key, offer } of await this.#store.wanted())
      if (!(await this.#store.isWorkedOn(offer.id)))
        this.#transfers.showStopped(subjectOf(offer), await this.#store.sizeOf(key));
  }

  /** Reads the site's list, and says whether it came. */
  async readCatalogue(): Promise<boolean> {
    const signal = AbortSignal.timeout(CATALOGUE_MS);
    const offers = await fetch(new URL(CATALOGUE_FILE, this.#site), { cache: "no-cache", signal })
      .then(async (response) => offersIn(await response.json()))
      .catch(() => undefined);
    this.#offers = offers ?? this.#offers ?? [];
    this.#showOffers();
    return !!offers;
  }

  /** Goes on with unfinished downloads, and fetches what answers need besides packs. */
  async catchUp(): Promise<void> {
    for (const { offer } of await this.#store.wanted()) {
      const current = this.#offers?.find(({ id }) => id === offer.id) ?? offer;
      this.#fetch(current).catch(() => {});
    }
    this.#fetchSupport(this.#packs.current.packs.length > 0);
  }

  async install(id: string): Promise<void> {
    const isOnline = await this.readCatalogue();
    const offer = this.#offers?.find((each) => each.id === id);
    if (!offer)
      throw new GodwitError(
        isOnline ? "The site no longer offers this." : "The site cannot be reached; go online and try again.",
      );
    if (this.#has(offer)) return;
    const fetching = this.#fetch(offer);
    this.#fetchSupport(true, fetching);
    await fetching;
  }

  async installFile(source: File, kind: "pack" | "model"): Promise<void> {
    const name = source.name.replace(/\.(?:godwit|gguf)\b.*$/i, "") || source.name;
    const subject = { id: `file/${source.name}`, name, kind, total: source.size };
    const key = crypto.randomUUID();
    const copying = this.#transfers.run(subject, async (watch) => {
      try {
        if (kind === "model") await runtime(this.#site, MODEL_RUNTIME, watch.signal);
        const sha256 = await this.#writing(key, (file) =>
          copy(source, file, watch).then(() => checksumOf(file, watch)),
        );
        const summary = kind === "pack" ? await this.#inspect(key, source.name, source.size) : undefined;
        if (summary && !summary.layers.some((layer) => layer !== "gazetteer"))
          throw new GodwitError(`${source.name} holds no map and no guide.`);
        const replaced = summary && this.#replacedBy(summary, sha256);
        const isTaken = this.#packs.entries.has(packId(name));
        const id = summary ? (replaced?.id ?? packId(isTaken ? `${name} ${key}` : name)) : MODEL;
        await this.#commit({
          id,
          kind,
          name: replaced?.name ?? name,
          key,
          bytes: source.size,
          sha256,
          summary,
        });
      } catch (error) {
        await this.#store.discard(key);
        throw error;
      }
    });
    this.#fetchSupport(true, copying);
    // A copy cannot be resumed, so a failed one is not left in the list.
    await copying.finally(() => this.#transfers.stop(subject.id));
  }

  async cancel(id: string): Promise<void> {
    this.#declined.add(id);
    this.#otherTabs.postMessage(id);
    await this.#transfers.stop(id);
    await this.#store.working(id, undefined, async () => {
      for (const { key, offer } of await this.#store.wanted())
        if (offer.id === id) await this.#store.discard(key);
    });
    this.#otherTabs.postMessage(id);
    await this.#transfers.stop(id);
  }

  async remove(id: string): Promise<void> {
    await this.cancel(id);
    await this.#store.forget(id);
    await this.#changed();
  }

  #has({ id, sha256 }: Offer): boolean {
    return this.#packs.entries.get(id)?.sha256 === sha256;
  }

  #showOffers(): void {
    if (!this.#offers) return;
    const catalogue = this.#offers.flatMap((offer): OfferedPack[] => {
      const { id, bytes, pack } = offer;
      if (!pack) return [];
      const built = this.#packs.entries.get(id)?.summary?.built;
      // A pack from the device may be newer than the site's.
      const status = !built ? "available" : this.#has(offer) || built > pack.built ? "installed" : "update";
      return [{ ...pack, id, bytes, status }];
    });
    const model = this.#offers.find(({ id }) => id === MODEL);
    this.#report({ catalogue, offeredModel: model && { name: model.name, bytes: model.bytes } });
  }

  /** The encoder only sharpens answers, so it waits for the pack and the gazetteer. */
  #fetchSupport(withEncoder: boolean, pack?: Promise<void>): void {
    let before: Promise<unknown> | undefined;
    for (const id of withEncoder ? [GAZETTEER, TOKENIZER, ENCODER] : [GAZETTEER]) {
      const offer = this.#offers?.find((each) => each.id === id);
      const isDue = offer && !this.#has(offer) && !this.#declined.has(id);
      before = Promise.allSettled([isDue ? this.#fetch(offer, before) : before, pack]);
    }
  }

  #fetch(offer: Offer, after?: Promise<unknown>): Promise<void> {
    const work = async (watch: Watch) => {
      // Another tab may have fetched it meanwhile.
      await this.#packs.refresh();
      const earlier = (await this.#store.wanted()).filter((wanted) => wanted.offer.id === offer.id);
      const resumed = earlier.find((wanted) => wanted.offer.sha256 === offer.sha256 && !this.#has(offer));
      for (const { key } of earlier) if (key !== resumed?.key) await this.#store.discard(key);
      if (!this.#has(offer)) await this.#complete(offer, resumed?.key, watch);
    };
    return this.#transfers.run(subjectOf(offer), work, after);
  }

  async #complete(offer: Offer, resumed: string | undefined, watch: Watch): Promise<void> {
    const { id, kind, name, bytes, sha256 } = offer;
    const key = resumed ?? crypto.randomUUID();
    if (!resumed) await this.#store.want({ key, offer });
    const isRight = await this.#writing(key, (file) => download(offer, this.#site, file, watch));
    if (!isRight) {
      await this.#store.discard(key);
      // The fault may lie in the part that was kept.
      if (resumed) return this.#complete(offer, undefined, watch);
      throw new GodwitError(`${name} arrived damaged and was not installed; try again.`);
    }
    if (RUNTIMES[id]) await runtime(this.#site, RUNTIMES[id], watch.signal);
    const isPack = kind === "pack" || kind === "gazetteer";
    const summary = isPack ? await this.#inspect(key, name) : undefined;
    await this.#commit({ id, kind, name, key, bytes, sha256, summary });
  }

  async #writing<T>(key: string, work: (file: SyncFile) => Promise<T>): Promise<T> {
    const file = await this.#store.open(key, "readwrite");
    return work(file).finally(() => file.close());
  }

  /** Opens a file before it may replace another. One that came with no checksum is read through. */
  async #inspect(key: string, label: string, uncheckedBytes?: number) {
    const pack = await this.#packs.openFile(key, label);
    try {
      const pragma = (name: string) => pack.database.rows(`PRAGMA ${name}`)[0]?.[0];
      const length = Number(pragma("page_count")) * Number(pragma("page_size"));
      if (uncheckedBytes && (uncheckedBytes < length || pragma("quick_check(1)") !== "ok"))
        throw new GodwitError(`${label} is cut short or damaged; get it again.`);
      return summaryOf(pack);
    } finally {
      pack.close();
    }
  }

  /** The installed pack that a file is another edition of. Two regions may well share a name. */
  #replacedBy({ name, bounds, coverage }: NonNullable<Entry["summary"]>, sha256: string): Entry | undefined {
    return [...this.#packs.entries.values()].find(({ kind, summary: own, sha256: ownSha256 }) => {
      if (kind !== "pack" || !own) return false;
      const overlaps = !bounds || !own.bounds || boxesOverlap(bounds, own.bounds);
      return ownSha256 === sha256 || (own.name === name && !own.coverage === !coverage && overlaps);
    });
  }

  async #commit(entry: Omit<Entry, "version" | "added">): Promise<void> {
    await this.#store.commit({ ...entry, version: 1, added: Date.now() });
    await this.#changed();
  }

  async #changed(): Promise<void> {
    await this.refresh();
    this.#otherTabs.postMessage(undefined);
  }
}
