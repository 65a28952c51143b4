import { Map as MapIcon } from "lucide-preact";
import { unique } from "../../../../src/base/collections.ts";
import type { InstalledPack } from "../../engine/index.ts";
import { viewOf } from "../map/pack-view.ts";
import { Button, Label, Note, Section } from "../parts/controls.tsx";
import { available, contentsOf, install, Notices, Offers, OpenPack, Transfers } from "../parts/downloads.tsx";
import { RemoveButton } from "../parts/remove-button.tsx";
import { Page } from "../parts/sheet.tsx";
import { engineState } from "../state/engine.ts";
import { closeAll } from "../state/navigation.ts";
import { framing } from "../state/scene.ts";
import { dayOf, packTitle, sizeOf } from "../words.ts";

function Installed({ pack }: { pack: InstalledPack }) {
  const { id, places, built, sources, bounds } = pack;
  const name = packTitle(pack.name);
  const { catalogue, transfers } = engineState.value;
  const update = catalogue?.find((offered) => offered.id === id && offered.status === "update");
  const credits = unique(sources.map(({ credit, license }) => `${credit}, ${license}`));
  const mapped = sources.find(({ kind }) => kind === "map")?.date;
  return (
    <li class="card">
      <div class="card-head">
        <Label icon={MapIcon} title={name} detail={contentsOf(pack)} />
      </div>
      <p class="small">
        {places.toLocaleString("en")} places, as of {dayOf(mapped ?? built)}. {credits.join("; ")}.
      </p>
      <div class="buttons">
        {update && !transfers.some((transfer) => transfer.id === id) && (
          <Button
            look="primary"
            aria-label={`Update, ${sizeOf(update.bytes)}: ${name}`}
            onClick={() => install(id)}
          >
            Update, {sizeOf(update.bytes)}
          </Button>
        )}
        {bounds && (
          <Button
            aria-label={`Show ${name}`}
            onClick={() => {
              closeAll();
              framing.value = viewOf(bounds);
            }}
          >
            Show
          </Button>
        )}
        <RemoveButton id={id} name={name} />
      </div>
    </li>
  );
}

export function PacksScreen() {
  const { packs, offline, storage, otherTab } = engineState.value;
  const { used, quota, persistent } = storage;
  return (
    <Page title="Packs" subtitle="A pack holds a region's map, places and guide" size="full">
      <Notices />
      {!offline.ready && <Note text={offline.message} />}
      {otherTab && <Note text="Godwit is also open in another tab. Both work, and they share these packs." />}
      <Transfers />
      {packs.length > 0 && (
        <Section title="On this device">
          <ul class="cards">
            {packs.map((pack) => (
              <Installed key={pack.id} pack={pack} />
            ))}
          </ul>
        </Section>
      )}
      {available().length > 0 && (
        <Section title="To download">
          <Offers />
        </Section>
      )}
      <Section title="From a file">
        <p class="small">
          Make a pack of any region on a computer with “godwit get”, and send the file here.
        </p>
        <div class="buttons">
          <OpenPack />
        </div>
      </Section>
      <Section title="Storage">
        <p class="small">
          {used !== undefined && quota ? `${sizeOf(used)} used, of about ${sizeOf(quota)} allowed. ` : ""}
          {persistent
            ? "The browser has agreed to keep it."
            : "The browser may clear it when space runs short. Installing Godwit on the home screen makes that less likely."}
        </p>
      </Section>
    </Page>
  );
}
