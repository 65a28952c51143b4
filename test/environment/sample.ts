import { afterAll, beforeAll } from "vitest";
import type { BankRow } from "../../src/gym/bank.ts";
import { SAMPLE_PACK } from "../../src/node/paths.ts";
import { startEnvironment } from "../../src/serve/environment/routes.ts";

type Options = Parameters<typeof startEnvironment>[0];

export const rowOf = (id: string, question: string, fields: Partial<BankRow> = {}): BankRow => ({
  id,
  question,
  category: "test",
  expect: "place",
  answerContains: [],
  ...fields,
});

export function serveSample(rows: BankRow[], options: Partial<Options> = {}) {
  const where = { host: "127.0.0.1", port: 0, workers: 1 };
  return startEnvironment({ ...where, rows, packs: [SAMPLE_PACK], quick: true, ...options });
}

/** An environment on the sample pack that lasts for one test file. Its fields are set once the tests begin. */
export function sampleEnvironment(rows: BankRow[], options: Partial<Options> = {}) {
  const server = {} as Awaited<ReturnType<typeof serveSample>>;
  beforeAll(async () => void Object.assign(server, await serveSample(rows, options)));
  afterAll(() => server.close());
  return server;
}
