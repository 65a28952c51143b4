import { Bookmark, Cpu, Crosshair, History, Layers, Navigation } from "lucide-preact";
import { Choice, Link, Row, Section } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { choosePoint } from "../parts/whereabouts.tsx";
import { type Theme, theme } from "../state/appearance.ts";
import { engineState } from "../state/engine.ts";
import { closeAll, open } from "../state/navigation.ts";
import { openTrip } from "../state/trip.ts";

const THEMES: { value: Theme; label: string }[] = [
  { value: "auto", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function MenuScreen() {
  const { packs, model, catalogue } = engineState.value;
  const hasUpdate = catalogue?.some(({ status }) => status === "update");
  const setTheme = (value: Theme) => {
    theme.value = value;
  };
  return (
    <Page title="Godwit" size="full">
      <ul>
        <Row icon={Bookmark} title="Saved places" onClick={() => open({ type: "saved" })} />
        <Row icon={History} title="History" onClick={() => open({ type: "history" })} />
        <Row icon={Navigation} title="Directions" onClick={() => openTrip({})} />
        <Row icon={Crosshair} title="Ask from a chosen point" onClick={() => choosePoint(closeAll)} />
        <Row
          icon={Layers}
          title="Packs"
          detail={hasUpdate ? "An update is available" : `${packs.length} on this device`}
          onClick={() => open({ type: "packs" })}
        />
        <Row
          icon={Cpu}
          title="Language model"
          detail={model.chosen?.name ?? "Off"}
          onClick={() => open({ type: "model" })}
        />
      </ul>
      <Section title="Appearance">
        <Choice label="Appearance" options={THEMES} value={theme.value} onChange={setTheme} />
      </Section>
      <Section title="About">
        <p class="small">
          Answers are worked out on this device, from data that may be out of date. Map data is ©{" "}
          <Link href="https://www.openstreetmap.org/copyright">OpenStreetMap contributors</Link>, and town
          names are from <Link href="https://www.geonames.org/">GeoNames</Link>. Each pack lists its own
          sources, and <Link href={new URL("licences.txt", document.baseURI).href}>the licences</Link> cover
          the app.
        </p>
      </Section>
    </Page>
  );
}
