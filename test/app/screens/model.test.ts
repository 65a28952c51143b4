import { describe, expect, test } from "vitest";
import { call, final } from "../../agent/scripted-model.ts";
import { CHROMIUM } from "../../browser.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { finish, streams, words } from "../../model/language/scripted-endpoint.ts";
import { mockServer } from "../../node/mock-server.ts";
import { eventually, withPhone } from "./phone.ts";
import { buildTown } from "./town.ts";

const SEARCH = call("search_places", { query: "bakery", lat: 53.2, lng: 11.9 });
const REFS = { "Heron Bakery": "N53008", "Backstube Nord": "N53009" };

describe.skipIf(!CHROMIUM)("a language model", () => {
  const file = scratchFolder();
  const phone = withPhone(async () => [await buildTown(file)]);
  const { ask, button, sees, sheet } = phone;

  /** Connects to an endpoint that searches once, and then says what `say` is given. */
  async function connect() {
    let say: (reply: string) => void;
    const reply = new Promise<string>((resolve) => {
      say = resolve;
    });
    const server = await mockServer(async (response, request) => {
      response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
      if (request.method !== "POST") return response.end(JSON.stringify({ data: [{ id: "small" }] }));
      const hasSearched = JSON.parse(request.body).messages.some(({ role }) => role === "tool");
      streams(words(hasSearched ? await reply : SEARCH), finish())(response, request);
    });
    await sees("Ready offline");
    await phone.menu("Language model");
    await phone.page.getByLabel("Address").fill(`${server.url}/v1`);
    await button("Connect").click();
    await sees(`${new URL(server.url).host} is answering`);
    return say;
  }

  const layout = () =>
    phone.page
      .locator(".answer-text, .sheet .row, .sheet .outline, .pin")
      .evaluateAll((all) => all.map((each) => [each.textContent, each.getBoundingClientRect().toJSON()]));

  test("shows its calls as they happen, and its answer moves nothing until it is taken", async () => {
    const say = await connect();
    await phone.expectAccessible();
    await phone.home();
    const quick = await ask("a bakery in Erlenau");
    await sees("Searching the map for “bakery”: 2 found");
    await phone.expectAccessible();
    const before = await layout();

    const other = Object.keys(REFS).find(
      (name) => !before.find(([text]) => /^1/.test(text))[0].includes(name),
    );
    say(final(`Go to ${other}.`, REFS[other]));
    await button("Model's answer").waitFor();
    expect(await layout()).toEqual(before);
    expect(await sheet()).toContain(quick);
    await button("Model's answer").click();
    await eventually(sheet).toContain(`Go to ${other}.`);
    expect(await sheet()).toContain("checked against the sources");
  });

  test("an answer that fails the verifier is never shown, and the notice says so", async () => {
    const say = await connect();
    await phone.home();
    say(final("Try Heron Bakery, where a bun costs €7.", REFS["Heron Bakery"]));
    await ask("a bakery in Erlenau");
    await sees(/^The model's answer .* straight from the data\.$/);
    expect(await sheet()).not.toContain("€7");
    await phone.expectAccessible();
  });

  test("a device without WebGPU is warned before a model is copied", async () => {
    await phone.menu("Language model");
    await button("Stop using it").click();
    await sees("No model is in use");
    await phone.upload("Open a GGUF file", file("small.gguf", "GGUF"));
    await button("Install it anyway").waitFor();
    expect(await button("Use this model").count()).toBe(0);
  });
});
