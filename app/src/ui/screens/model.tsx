import { useSignal } from "@preact/signals";
import { Cpu, Download, FolderOpen } from "lucide-preact";
import type { InstallOptions, ModelCheck } from "../../engine/index.ts";
import { Busy, Button, FileButton, Label, Note, Section } from "../parts/controls.tsx";
import { Transfers, transferring } from "../parts/downloads.tsx";
import { RemoveButton } from "../parts/remove-button.tsx";
import { Page } from "../parts/sheet.tsx";
import { engine, engineState } from "../state/engine.ts";
import { attempt, messageOf } from "../state/toast.ts";
import { sizeOf } from "../words.ts";

const chooseModel = engine.useModel.bind(engine);

function OnDevice() {
  const { model, transfers } = engineState.value;
  const { stored, offered, chosen, loading } = model;
  const doubt = useSignal<ModelCheck & { proceed: () => void }>();
  /** The device is checked before a byte is fetched. */
  const add = (bytes: number, install: (options: InstallOptions) => Promise<void>) =>
    transferring(async () => {
      const check = await engine.checkModel(bytes);
      const proceed = () => {
        doubt.value = undefined;
        transferring(() => install({ anyway: true }));
      };
      if (check.verdict === "fits") proceed();
      else doubt.value = { ...check, proceed };
    });
  return (
    <Section title="On this device">
      <Transfers only={({ kind }) => kind === "model"} />
      {stored && (
        <div class="card">
          <div class="card-head">
            <Label icon={Cpu} title={stored.name} detail={sizeOf(stored.bytes)} />
          </div>
          {loading && <Busy>Loading it into memory</Busy>}
          <div class="buttons">
            {chosen?.type !== "device" && (
              <Button look="primary" onClick={() => attempt(() => chooseModel("device"))}>
                Use this model
              </Button>
            )}
            <RemoveButton id="model" name={stored.name} />
          </div>
        </div>
      )}
      <p class="small">A small GGUF model works with no signal. It needs WebGPU to answer in good time.</p>
      {doubt.value && (
        <Note warns text={doubt.value.message}>
          {doubt.value.verdict === "slow" && <Button onClick={doubt.value.proceed}>Install it anyway</Button>}
        </Note>
      )}
      <div class="buttons">
        {offered && !stored && !transfers.some(({ kind }) => kind === "model") && (
          <Button
            look="primary"
            icon={Download}
            onClick={() => add(offered.bytes, (options) => engine.install("model", options))}
          >
            {offered.name}, {sizeOf(offered.bytes)}
          </Button>
        )}
        <FileButton
          icon={FolderOpen}
          onFile={(file) => add(file.size, (options) => engine.installFile(file, options))}
        >
          Open a GGUF file
        </FileButton>
      </div>
    </Section>
  );
}

function Endpoint() {
  const isTrying = useSignal(false);
  const problem = useSignal<string>();
  const connect = async (event: SubmitEvent) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    const [endpoint = "", apiKey] = ["endpoint", "key"].map((name) => String(fields.get(name)).trim());
    isTrying.value = true;
    problem.value = await chooseModel({ endpoint, apiKey: apiKey || undefined }).then(
      () => undefined,
      messageOf,
    );
    isTrying.value = false;
  };
  return (
    <Section title="Your own server">
      <p class="small">
        Any OpenAI-compatible endpoint. Your questions, your position and what is found in your packs are sent
        to it.
      </p>
      <form class="fields" onSubmit={connect}>
        <label>
          Address
          <input
            name="endpoint"
            type="url"
            required
            placeholder="http://localhost:8080/v1"
            defaultValue={engineState.value.model.endpoint}
          />
        </label>
        <label>
          API key, if it needs one
          <input name="key" type="password" autocomplete="off" />
        </label>
        {problem.value && <Note warns text={problem.value} />}
        <div class="buttons">
          <Button type="submit" look="primary">
            {isTrying.value ? "Connecting…" : "Connect"}
          </Button>
        </div>
      </form>
    </Section>
  );
}

export function ModelScreen() {
  const { chosen, notice } = engineState.value.model;
  return (
    <Page title="Language model" subtitle="Optional: Godwit is whole without one" size="full">
      <p class="lead">
        A model can run the searches and word the answer. What it says is checked against the sources, and is
        not shown if it fails.
      </p>
      <div role="status">
        <Note text={chosen ? `${chosen.name} is answering.` : (notice ?? "No model is in use.")}>
          {chosen && <Button onClick={() => attempt(() => chooseModel("none"))}>Stop using it</Button>}
        </Note>
      </div>
      <OnDevice />
      <Endpoint />
    </Page>
  );
}
