import { expect, test } from "vitest";
import { finish, streams, words } from "../../model/language/scripted-endpoint.ts";
import { mockServer } from "../../node/mock-server.ts";
import { chooseFile, QUESTION, rig, until, untilReady } from "./rig.ts";

const GGUF = process.env.GODWIT_TEST_GGUF;

function askModel(page, question = QUESTION) {
  return page.evaluate(async (asked) => {
    const heard = [];
    const answer = await godwit.ask(asked, {
      onQuick: () => heard.push("quick"),
      onEvent: ({ type }) => heard.push(type),
    });
    return { answer, heard: [...new Set(heard)] };
  }, question);
}

export function models(file) {
  test("asks the user's endpoint, shows its work, and replaces what fails verification", async () => {
    const search =
      "<tool_call>\n<function=places_search>\n<parameter=query>\nAteneum\n</parameter>\n</function>\n</tool_call>";
    const invented = 'Ateneum is 900 km away and costs €777.\n{"map": [{"ref": "N1"}]}';
    const turns = [search];
    const endpoint = await mockServer((response, request) => {
      response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
      if (request.method !== "POST") return response.end(JSON.stringify({ data: [{ id: "small" }] }));
      streams(words(turns.shift() ?? invented), finish())(response, request);
    });
    const { open } = await rig({ app: file("app") });
    const page = await open();
    await untilReady(page);
    await expect(page.evaluate(() => godwit.useModel({ endpoint: "nonsense" }))).rejects.toThrow(/not valid/);
    await page.evaluate((url) => godwit.useModel({ endpoint: url }), endpoint.url);
    await page.reload();
    expect((await untilReady(page)).model.chosen).toMatchObject({ type: "endpoint" });
    const { answer, heard } = await askModel(page);
    expect(heard.slice(0, 2)).toEqual(["quick", "start"]);
    expect(heard).toEqual(expect.arrayContaining(["call", "result", "answer"]));
    expect(answer).toMatchObject({ agent: { verified: false, calls: 1 }, pins: [{ name: "Ateneum" }] });
    expect(answer.text).not.toContain("777");

    await endpoint.close();
    expect((await askModel(page)).answer).toMatchObject({
      notice: expect.stringContaining("straight from the data"),
      pins: [{ name: "Ateneum" }],
    });
  });

  test("refuses a model before fetching it, and turns off one that crashed the tab", async () => {
    const model = file("tiny.gguf", "GGUF, and nothing more");
    const { site, open } = await rig({ app: file("app"), model });
    const page = await open();
    expect((await untilReady(page)).model.offered).toEqual({ name: "tiny", bytes: 22 });
    expect(await page.evaluate(() => godwit.checkModel(3e9))).toMatchObject({ verdict: "too-big" });
    await page.evaluate(() => Object.defineProperty(navigator, "gpu", { value: undefined }));
    await expect(page.evaluate(() => godwit.install("model"))).rejects.toThrow(/no suitable WebGPU/);
    expect(await chooseFile(page, "own.gguf", Buffer.from("GGUF"))).toMatch(/no suitable WebGPU/);
    expect(site.requests.filter(({ path }) => /^data\/model|wllama.*wasm/.test(path))).toEqual([]);

    await page.evaluate(() => godwit.install("model", { anyway: true }));
    await expect(page.evaluate(() => godwit.useModel("device"))).rejects.toThrow(/tiny/);
    expect(await page.evaluate(() => godwit.state.model)).toMatchObject({
      chosen: undefined,
      loading: false,
    });

    // A crash leaves the mark, as it fires no pagehide.
    await page.evaluate(() =>
      addEventListener("pagehide", () => sessionStorage.setItem("godwit-loading-model", "yes")),
    );
    await page.reload();
    expect((await untilReady(page)).model.notice).toMatch(/lack of memory/);
  });

  // Minutes without WebGPU, so it runs only when asked for.
  test.skipIf(!GGUF || !process.env.GODWIT_TEST_WLLAMA)(
    "runs a real model on a second launch, offline",
    async () => {
      const { site, phone, open, restartPhone } = await rig({ app: file("app"), model: GGUF });
      let page = await open();
      await untilReady(page);
      await page.evaluate(() =>
        godwit.install("model", { anyway: true }).then(() => godwit.useModel("device")),
      );
      await site.stop();
      await restartPhone();
      const requested: string[] = [];
      phone().on("request", (request) => requested.push(request.url()));
      page = await open();
      await until(page, ({ model }) => model.chosen);
      const { answer, heard } = await askModel(page);
      expect(heard).toEqual(expect.arrayContaining(["quick", "draft", "answer"]));
      expect(answer.agent.tokens.completion).toBeGreaterThan(0);
      expect(answer.agent.failedGates).toEqual([]);
      expect(requested.filter((url) => !url.includes(new URL(site.url).origin))).toEqual([]);
      process.stderr.write(`${JSON.stringify([answer.ms, answer.agent, answer.text])}\n`);
    },
    900_000,
  );
}
