import { Bookmark, History, Layers, MessageCircle } from "lucide-preact";
import { listOf } from "../../../../src/answer/wording/phrases.ts";
import { Button, Row } from "../parts/controls.tsx";
import { FirstPack, Notices, Transfers } from "../parts/downloads.tsx";
import { Page } from "../parts/sheet.tsx";
import { ask } from "../state/conversation.ts";
import { engineState, packs } from "../state/engine.ts";
import { examples } from "../state/examples.ts";
import { open } from "../state/navigation.ts";
import { packTitle } from "../words.ts";

const MOST_NAMED = 3;

export function Home() {
  const { phase, lost, homeScreenAdvice } = engineState.value;
  const names = packs.value.map(({ name }) => packTitle(name));
  if (phase === "starting")
    return (
      <Page title="Godwit" subtitle="" size="low">
        <FirstPack />
      </Page>
    );
  if (names.length === 0)
    return (
      <Page title="Welcome to Godwit" subtitle="Ask in plain words. Get the place, with no signal.">
        <FirstPack />
      </Page>
    );
  return (
    <Page
      title="What are you looking for?"
      subtitle={
        names.length > MOST_NAMED
          ? `${names.length} packs on this device`
          : `${listOf(names)}, on this device`
      }
      size={lost.length > 0 || homeScreenAdvice ? "half" : "low"}
    >
      <Notices />
      <Transfers only={({ stage, kind }) => stage === "stopped" || kind === "pack"} />
      <div class="buttons scrolling">
        <Button icon={Bookmark} onClick={() => open({ type: "saved" })}>
          Saved
        </Button>
        <Button icon={History} onClick={() => open({ type: "history" })}>
          History
        </Button>
        <Button icon={Layers} onClick={() => open({ type: "packs" })}>
          Packs
        </Button>
      </div>
      <ul aria-label="Questions to try">
        {examples.value.map((question) => (
          <Row key={question} icon={MessageCircle} title={question} onClick={() => ask(question)} />
        ))}
      </ul>
    </Page>
  );
}
