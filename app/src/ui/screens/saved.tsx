import { Bookmark, Download, History, Trash2, Upload } from "lucide-preact";
import { capitalised } from "../../../../src/answer/wording/phrases.ts";
import { placesToGpx } from "../../../../src/route/export.ts";
import { placeKey } from "../../saved/format.ts";
import { addSaved, changeSaved, importSaved, saved, savedProblem } from "../../saved/store.ts";
import { download } from "../download.ts";
import { Button, FileButton, IconButton, Note, Row, Section } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { askAgain } from "../state/conversation.ts";
import { openPlace, STREET_ZOOM, toggleSaved } from "../state/places.ts";
import { position } from "../state/position.ts";
import { attempt, tell } from "../state/toast.ts";
import { dayOf, dotted, nameOf, offsetOf } from "../words.ts";

function Backup() {
  const { places } = saved.value;
  const take = async (file: File) => {
    const added = await importSaved(file);
    tell(`Imported ${added} new ${added === 1 ? "place" : "places"}, and the history`);
  };
  return (
    <Section title="Keep a copy">
      <p class="small">
        Saved places and history stay on this device. Export them to keep them safe or move them.
      </p>
      <div class="buttons">
        <Button
          icon={Download}
          onClick={() => download("godwit-saved", "json", JSON.stringify(saved.value, null, 1))}
        >
          Export
        </Button>
        <FileButton icon={Upload} onFile={(file) => attempt(() => take(file))}>
          Import
        </FileButton>
        {places.length > 0 && (
          <Button onClick={() => download("godwit-places", "gpx", placesToGpx(places, "Saved places"))}>
            Places as GPX
          </Button>
        )}
      </div>
    </Section>
  );
}

export function SavedScreen() {
  const { places } = saved.value;
  return (
    <Page title="Saved places">
      {savedProblem.value && <Note warns text={savedProblem.value} />}
      {places.length === 0 && (
        <p class="lead">Nothing yet. Open a place and tap Save to keep it on your map.</p>
      )}
      <ul>
        {places.map((place) => (
          <Row
            key={placeKey(place)}
            icon={Bookmark}
            title={nameOf(place)}
            detail={dotted(capitalised(place.kind ?? ""), offsetOf(place, position.value))}
            onClick={() => openPlace(place, STREET_ZOOM)}
          >
            <IconButton icon={Trash2} label={`Remove ${nameOf(place)}`} onClick={() => toggleSaved(place)} />
          </Row>
        ))}
      </ul>
      <Backup />
    </Page>
  );
}

export function HistoryScreen() {
  const { history } = saved.value;
  const clear = () => {
    changeSaved((kept) => ({ ...kept, history: [] }));
    tell("History cleared", () => addSaved({ history }));
  };
  return (
    <Page title="History">
      {history.length === 0 && <p class="lead">The questions that you ask will be listed here.</p>}
      <ul>
        {history.map((asked, index) => (
          <Row
            key={index}
            icon={History}
            title={asked.question}
            detail={dotted(dayOf(asked.asked), asked.earlier.length > 0 && `after “${asked.earlier.at(-1)}”`)}
            onClick={() => askAgain(asked)}
          />
        ))}
      </ul>
      {history.length > 0 && (
        <div class="buttons">
          <Button icon={Trash2} onClick={() => attempt(clear)}>
            Clear history
          </Button>
        </div>
      )}
      <Backup />
    </Page>
  );
}
