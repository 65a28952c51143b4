import type { RouteResult } from "../../../../src/answer/journeys/route-between.ts";
import { MODEL } from "../../../../src/serve/site/ids.ts";
import type { Asking, Engine, InstallOptions } from "../types.ts";
import { checkModel } from "./device.ts";
import type { Session } from "./session.ts";

/** Told by its first bytes, since messaging apps change a file's name. */
async function kindOf(file: File): Promise<"pack" | "model"> {
  const start = await file
    .slice(0, 15)
    .text()
    .catch(() => {
      throw new Error(`${file.name} cannot be read; save it on this device first.`);
    });
  if (start.startsWith("GGUF")) return "model";
  if (start === "SQLite format 3") return "pack";
  throw new Error(`${file.name} is not a Godwit pack; make one with "godwit build".`);
}

async function admitModel(bytes: number, { anyway }: InstallOptions): Promise<void> {
  const { verdict, message } = await checkModel(bytes);
  if (verdict === "too-big" || (verdict === "slow" && !anyway)) throw new Error(message);
}

export function engineOf(session: Session): Engine {
  const { notes } = session;
  const askings = new Map<number, Asking>();
  let [asked, typed] = [0, 0];
  let suggesting: Promise<unknown> = Promise.resolve();

  session.onNews = (news) => {
    if (news.news === "quick") askings.get(news.asking)?.onQuick?.(news.answer);
    if (news.news === "event") askings.get(news.asking)?.onEvent?.(news.event);
  };

  function forget(id: string): void {
    const { [id]: _gone, ...others } = notes.get("packs") ?? {};
    notes.set("packs", others);
  }

  return {
    get state() {
      return session.state;
    },
    subscribe(listener) {
      session.listeners.add(listener);
      return () => session.listeners.delete(listener);
    },

    ask(question, asking = {}) {
      const { at, now, history, quick, signal } = asking;
      const id = ++asked;
      return new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        askings.set(id, asking);
        const abandon = () => {
          askings.delete(id);
          reject(signal?.reason);
          session.call((worker) => worker.abandon(id)).catch(() => {});
        };
        signal?.addEventListener("abort", abandon);
        session
          .call((worker) => worker.ask(id, question, { at, now, history, quick }, session.modelChoice))
          .then(resolve, reject)
          .finally(() => {
            askings.delete(id);
            signal?.removeEventListener("abort", abandon);
          });
      });
    },
    search: (query, options = {}) => session.call((worker) => worker.search(query, options)),
    route: (from, to, options = {}) => session.call<RouteResult>((worker) => worker.route(from, to, options)),
    suggest(text, near) {
      const turn = ++typed;
      // Keystrokes do not queue up behind a busy worker.
      const rows = suggesting
        .then(() => (turn === typed ? session.call((worker) => worker.suggest(text, near)) : []))
        .then((found) => (turn === typed ? found : []));
      suggesting = rows.catch(() => {});
      return rows;
    },
    place: (ref, options = {}) => session.call((worker) => worker.place(ref, options)),
    placeAt: ({ lat, lng }, { meters, name, ...options } = {}) =>
      session.call((worker) => worker.placeAt({ lat, lng, meters, name }, options)),
    examples: (near) =>
      session.call(async (worker) => {
        // Trying them takes a phone seconds, so they are kept.
        const packs = session.state.packs.map(({ id, built }) => id + built);
        const dependsOnPlace = packs.length > 1 || !session.state.packs[0]?.coverage;
        const where = dependsOnPlace && near && [Math.round(near.lat * 2), Math.round(near.lng * 2)];
        const [about, kept] = [JSON.stringify([packs, where]), notes.get("examples")];
        if (kept?.about === about) return kept.questions;
        const questions = await worker.examples(near);
        notes.set("examples", { about, questions });
        return questions;
      }),
    tile: (z, x, y) => session.call((worker) => worker.tile(z, x, y)),

    install: (id, options = {}) =>
      session.call(async (worker) => {
        if (id === MODEL) await admitModel(session.state.model.offered?.bytes ?? 0, options);
        session.askToPersist();
        await worker.install(id);
      }),
    installFile: (file, options = {}) =>
      session.call(async (worker) => {
        const kind = await kindOf(file);
        if (kind === "model") await admitModel(file.size, options);
        session.askToPersist();
        await worker.installFile(file, kind);
      }),
    cancel(id) {
      notes.set("chooses", true);
      return session.call((worker) => worker.cancel(id));
    },
    remove: (id) =>
      session.call(async (worker) => {
        notes.set("chooses", true);
        forget(id);
        if (id === MODEL && session.modelChoice === "device") {
          session.chooseModel("none");
          await worker.openModel("none");
        }
        await worker.remove(id);
      }),
    dismissHomeScreenAdvice() {
      notes.set("adviceDismissed", true);
      session.publish();
      session.sync().catch(() => {});
    },
    applyUpdate: () => session.shell.applyUpdate(),

    checkModel,
    async useModel(choice) {
      if (typeof choice === "object") notes.set("endpoint", choice.endpoint);
      session.chooseModel(choice, await session.call((worker) => worker.openModel(choice)));
    },
  };
}
