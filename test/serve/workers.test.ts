import { afterAll, expect, test, vi } from "vitest";
import { post, send, townServer } from "./town.ts";

const server = townServer({ queue: 2 });
const log = vi.spyOn(console, "error").mockImplementation(() => {});
afterAll(() => log.mockRestore());

const QUESTION = { question: "Where is Heron Bakery?" };
const ask = (init?: RequestInit) => post(server, "/api/ask", QUESTION, init);
const pinOf = async (reply: ReturnType<typeof ask>) => (await reply).body.pins[0].name;
const workerId = () => server.workforce.direct.processIds[0];
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000 });
const waiting = (count: number) => until(() => server.workforce.waiting === count);
/** Freezes the worker, as if its next job took for ever. */
function freeze(): number {
  process.kill(workerId(), "SIGSTOP");
  return workerId();
}

test("refuses at once when the queue is full, stays responsive, and then serves those that waited", async () => {
  const worker = freeze();
  const admitted = [ask(), ask(), ask()];
  await waiting(2);
  const refused = await ask();
  expect([refused.status, refused.body.error.code, refused.headers.get("retry-after")]).toEqual([
    503,
    "unavailable",
    "1",
  ]);
  expect((await send(server, "/api/ask/stream", QUESTION)).status).toBe(503);
  expect((await (await fetch(`${server.url}/api/status`)).json()).waiting).toBe(2);
  process.kill(worker, "SIGCONT");
  expect(await Promise.all(admitted.map(pinOf))).toEqual(Array(3).fill("Heron Bakery"));
});

test("a job whose caller left is not run, and costs no worker", async () => {
  const worker = freeze();
  const leaving = new AbortController();
  const run = () =>
    server.workforce.direct.run("ask", { ...QUESTION, quick: true }, { signal: leaving.signal });
  const jobs = Promise.allSettled([run(), run()]);
  await waiting(1);
  leaving.abort();
  process.kill(worker, "SIGCONT");
  expect((await jobs).map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(workerId()).toBe(worker);
});

test("no request is lost when a busy worker dies", async () => {
  const worker = freeze();
  const replies = [ask(), ask()];
  await waiting(1);
  process.kill(worker, "SIGKILL");
  expect(await Promise.all(replies.map(pinOf))).toEqual(["Heron Bakery", "Heron Bakery"]);
  expect(log).toHaveBeenCalledWith(expect.stringContaining("being replaced"));
}, 120_000);

test("an idle worker that dies is replaced", async () => {
  const worker = workerId();
  process.kill(worker, "SIGKILL");
  await until(() => workerId() !== worker);
  expect(await pinOf(ask())).toBe("Heron Bakery");
}, 120_000);

test("a job that hangs times out, and its worker is replaced", async () => {
  freeze();
  const hung = server.workforce.direct.run("ask", QUESTION, { timeoutMs: 50 });
  await expect(hung).rejects.toMatchObject({ code: "timeout" });
  expect(await pinOf(ask())).toBe("Heron Bakery");
}, 120_000);

test("closing finishes the requests under way, takes no more, and ends the workers", async () => {
  const worker = freeze();
  const replies = [ask(), ask()];
  await waiting(1);
  const closing = server.close(50_000);
  await expect(ask()).rejects.toThrow();
  process.kill(worker, "SIGCONT");
  expect(await Promise.all(replies.map(pinOf))).toEqual(["Heron Bakery", "Heron Bakery"]);
  await closing;
  expect(() => process.kill(worker, 0)).toThrow("ESRCH");
});
