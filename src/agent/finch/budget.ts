import { FETCH_BUDGET_SPENT, TOOL_BUDGET_SPENT } from "./results.ts";

const MOST_CALLS = 8;
const ALLOWANCES = { places: 3, web: 2, fetch: 1 };
const DRAWS_ON: Record<string, keyof typeof ALLOWANCES> = {
  search_places: "places",
  nearest_places: "places",
  web_search: "web",
  web_fetch: "fetch",
};

/** The limits that the system prompt states. The first refusal withdraws every tool. */
export class Budget {
  calls = 0;
  withdrawn = false;
  readonly #left = { ...ALLOWANCES };

  /** Counts a call, and returns its refusal if it has one. A call that cannot run spends no allowance. */
  charge(tool: string | undefined): string | undefined {
    const allowance = tool === undefined ? undefined : DRAWS_ON[tool];
    if (++this.calls > MOST_CALLS || this.withdrawn) return this.#refuse(TOOL_BUDGET_SPENT);
    if (!allowance || this.#left[allowance]-- > 0) return undefined;
    return this.#refuse(allowance === "fetch" ? FETCH_BUDGET_SPENT : TOOL_BUDGET_SPENT);
  }

  #refuse(message: string): string {
    this.withdrawn = true;
    return message;
  }
}
