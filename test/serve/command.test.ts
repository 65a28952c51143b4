import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { mockServer } from "../node/mock-server.ts";
import { at, post, townPack } from "./town.ts";

const pack = townPack();
const SLOW = { timeout: 120_000 };

function serve(args: string[], key = "") {
  const command = [
    "--import",
    "tsx",
    shippedFile("src/cli/main.ts"),
    "serve",
    "--workers",
    "1",
    "--port",
    "0",
  ];
  const child = spawn(process.execPath, [...command, ...args], {
    env: { ...process.env, GODWIT_SERVER_KEY: key },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[status], stderr]) => ({
    status,
    stderr,
  }));
  return { child, ended };
}

test("prints its address, takes its key from the environment, and stops cleanly", SLOW, async () => {
  const [key, { lat, lng }] = ["a-key-for-these-tests", at(0, -900)];
  const { child, ended } = serve(["--pack", pack, "--quick", "--at", `${lat},${lng}`], key);
  const [url] = await once(createInterface(child.stdout), "line");
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const question = { question: "Where is the nearest pharmacy?" };
  expect((await post({ url }, "/api/ask", question)).status).toBe(401);
  const { body } = await post({ url }, "/api/ask", question, { headers: { "x-api-key": key } });
  expect(body.pins[0].name).toBe("Wagtail Pharmacy");
  child.kill("SIGTERM");
  const { status, stderr } = await ended;
  expect(status).toBe(0);
  expect(stderr).not.toContain(key);
});

test("names a busy port", SLOW, async () => {
  const { port } = new URL((await mockServer(() => {})).url);
  expect(await serve(["--pack", pack, "--port", port]).ended).toEqual({
    status: 1,
    stderr: `godwit: Port ${port} is in use; stop what holds it, or choose another with --port.\n`,
  });
});

test.each([
  [["--pack", "nowhere.godwit"], /^godwit: There is no pack at nowhere.godwit[^\n]*\n$/],
  [["--allow-host", "maps.example"], /^godwit: --allow-host needs a key[^\n]*\n$/],
  [["--allow-origin", "*"], /Give one origin/],
])("refuses %j in one sentence", SLOW, async (args, message) => {
  expect(await serve(args).ended).toEqual({ status: 1, stderr: expect.stringMatching(message) });
});
