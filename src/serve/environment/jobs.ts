import QuickLRU from "quick-lru";
import type { Move, Protocol } from "../../agent/episode.ts";
import type { BankRow } from "../../gym/bank.ts";
import { Arena, type Rules } from "../../gym/environment/arena.ts";
import { holdsGold } from "../../gym/judges/coverage.ts";
import { loadEncoder, openContext } from "../../node/open.ts";

export interface EnvironmentSetup extends Rules {
  quick?: boolean | undefined;
}

export type EnvironmentJobs = Awaited<ReturnType<typeof openJobs>>;

interface PlayInput {
  packs: string[];
  row: BankRow;
  /** In milliseconds, since a date does not survive the trip to a worker. */
  now: number;
  protocol: Protocol;
  moves: Move[];
  stop: boolean;
}

const OPEN_AT_ONCE = 16;

/** What a worker of the environment does. Each job takes and gives plain JSON. */
export async function openJobs({ quick, ...rules }: EnvironmentSetup, onNotice: (notice: string) => void) {
  const encoder = quick ? undefined : await loadEncoder(onNotice);
  const arenas = new QuickLRU<string, Arena>({
    maxSize: OPEN_AT_ONCE,
    onEviction: (_, { context }) => context.library.close(),
  });
  async function arenaOf(packs: string[]): Promise<Arena> {
    const key = JSON.stringify(packs);
    const arena = arenas.get(key) ?? new Arena({ ...(await openContext(packs)), encoder }, rules);
    arenas.set(key, arena);
    return arena;
  }
  return {
    hasEncoder: () => encoder !== undefined,
    holdsGold: async ({ packs, rows }: { packs: string[]; rows: BankRow[] }) => {
      const { library } = (await arenaOf(packs)).context;
      return rows.map((row) => holdsGold(row, library));
    },
    play: async ({ packs, row, now, protocol, moves, stop }: PlayInput) =>
      (await arenaOf(packs)).play({ ...row, now: new Date(now) }, protocol, moves, stop),
  };
}
