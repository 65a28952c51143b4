import { Download, FolderOpen, Map as MapIcon } from "lucide-preact";
import type { OfferedPack, Transfer } from "../../engine/index.ts";
import { engine, engineState } from "../state/engine.ts";
import { attempt, messageOf, tell } from "../state/toast.ts";
import { dotted, packTitle, sizeOf } from "../words.ts";
import { Busy, Button, FileButton, Label, Note } from "./controls.tsx";

const STAGES: Record<Transfer["stage"], string> = {
  waiting: "Waiting",
  downloading: "Downloading",
  copying: "Copying",
  checking: "Checking",
  elsewhere: "Downloading in another tab",
  stopped: "Stopped",
};
const LAYERS = { map: "map", graph: "routes", passages: "guide" };

/** A transfer that stops says why in its own row, so only other failures are reported here. */
export function transferring(work: () => Promise<void>): Promise<void> {
  return attempt(() =>
    work().catch((error) => {
      if (!engine.state.transfers.some(({ message }) => message === messageOf(error))) throw error;
    }),
  );
}

export const install = (id: string) => transferring(() => engine.install(id));

export function contentsOf({ layers, bytes }: Pick<OfferedPack, "layers" | "bytes">): string {
  const parts = Object.entries(LAYERS).flatMap(([layer, word]) => (layers.includes(layer) ? [word] : []));
  return dotted(sizeOf(bytes), parts.join(", "));
}

function TransferRow({ id, kind, name: given, stage, done, total, message }: Transfer) {
  const name = kind === "pack" ? packTitle(given) : given;
  const isStopped = stage === "stopped";
  return (
    <li class="card">
      <div class="card-head">
        <Label
          icon={Download}
          title={name}
          detail={dotted(STAGES[stage], `${sizeOf(done)} of ${sizeOf(total)}`)}
        />
        {stage !== "elsewhere" && (
          <Button look="plain" aria-label={`Cancel ${name}`} onClick={() => attempt(() => engine.cancel(id))}>
            Cancel
          </Button>
        )}
      </div>
      <progress aria-label={name} max={total} value={done} />
      {isStopped && (
        <Note warns text={message ?? "The download has stopped."}>
          <Button look="primary" aria-label={`Resume ${name}`} onClick={() => install(id)}>
            Resume
          </Button>
        </Note>
      )}
    </li>
  );
}

export function Transfers({ only = () => true }: { only?: (transfer: Transfer) => boolean }) {
  return (
    <ul class="cards">
      {engineState.value.transfers.filter(only).map((transfer) => (
        <TransferRow key={transfer.id} {...transfer} />
      ))}
    </ul>
  );
}

/** What the site offers that is neither installed nor on its way. */
export function available(): OfferedPack[] {
  const { catalogue = [], transfers, lost } = engineState.value;
  const taken = [...transfers, ...lost].map(({ id }) => id);
  return catalogue.filter(({ id, status }) => status === "available" && !taken.includes(id));
}

export function Offers() {
  return (
    <ul class="cards">
      {available().map((pack) => (
        <li key={pack.id} class="card card-head">
          <Label icon={MapIcon} title={packTitle(pack.name)} detail={contentsOf(pack)} />
          <Button
            look="primary"
            aria-label={`Download ${packTitle(pack.name)}`}
            onClick={() => install(pack.id)}
          >
            Download
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function OpenPack() {
  const copy = (file: File) =>
    transferring(async () => {
      const before = engine.state.packs;
      await engine.installFile(file);
      if (engine.state.packs !== before) tell(`Added ${file.name}`);
    });
  return (
    <FileButton icon={FolderOpen} onFile={copy}>
      Open a pack file
    </FileButton>
  );
}

/** What has gone wrong with the app or its storage, or is about to. */
export function Notices() {
  const { problem, lost, transfers, homeScreenAdvice, updateReady, model } = engineState.value;
  return (
    <>
      {problem && (
        <Note warns text={problem}>
          <Button onClick={() => location.reload()}>Try again</Button>
        </Note>
      )}
      {homeScreenAdvice && (
        <Note text={homeScreenAdvice}>
          <Button onClick={() => engine.dismissHomeScreenAdvice()}>Continue in this tab</Button>
        </Note>
      )}
      {lost
        .filter(({ id }) => !transfers.some((transfer) => transfer.id === id))
        .map(({ id, name, message, offered }) => (
          <Note key={id} warns text={message}>
            {offered && (
              <Button look="primary" aria-label={`Restore ${name}`} onClick={() => install(id)}>
                Restore
              </Button>
            )}
            <Button aria-label={`Forget ${name}`} onClick={() => attempt(() => engine.remove(id))}>
              Forget
            </Button>
          </Note>
        ))}
      {model.notice && <Note warns text={model.notice} />}
      {updateReady && (
        <Note text="A new version of Godwit is ready. Your packs and saved places stay.">
          <Button onClick={() => engine.applyUpdate()}>Restart</Button>
        </Note>
      )}
    </>
  );
}

/** The way to a first pack: it is coming, or can be picked, or must be opened from a file. */
export function FirstPack() {
  const { phase, catalogue, transfers } = engineState.value;
  if (phase === "starting") return <Busy>Opening your packs</Busy>;
  if (phase === "failed") return <Notices />;
  const next =
    available().length > 0
      ? "Pick where you are going. It is kept on this device."
      : "Open a pack to begin: a .godwit file, made with “godwit get”.";
  return (
    <>
      <Notices />
      {catalogue && (
        <p class="lead">{transfers.length > 0 ? "Getting the map, to keep on this device." : next}</p>
      )}
      <Transfers />
      <Offers />
      <div class="buttons">
        <OpenPack />
      </div>
    </>
  );
}
