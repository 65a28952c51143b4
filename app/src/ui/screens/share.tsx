import { Copy, Download, Map as MapIcon, Share2 } from "lucide-preact";
import { placesToGpx } from "../../../../src/route/export.ts";
import type { PlaceCard } from "../../engine/index.ts";
import { download } from "../download.ts";
import { geoLink } from "../links.ts";
import { Label, Note, Row } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { attempt, tell } from "../state/toast.ts";
import { nameOf } from "../words.ts";

export function ShareScreen({ place }: { place: PlaceCard }) {
  const [name, link] = [nameOf(place), geoLink(place)];
  // The link goes as text, since a shared `url` must be a web address.
  const send = () =>
    navigator
      .share({ title: name, text: [name, place.address, link].filter(Boolean).join("\n") })
      .catch((error) => {
        if (error.name !== "AbortError") throw error;
      });
  const copy = () => navigator.clipboard.writeText(link).then(() => tell("Link copied"));
  return (
    <Page title="Share" subtitle={name}>
      {place.approximate && <Note warns text="The position is the town's, not the place's own." />}
      <ul>
        {"share" in navigator && <Row icon={Share2} title="Send to someone" onClick={() => attempt(send)} />}
        <li class="row">
          <a class="row-main" href={link}>
            <Label icon={MapIcon} title="Open in a map app" />
          </a>
        </li>
        <Row
          icon={Copy}
          title="Copy the geo: link"
          detail={link.split("?")[0]}
          onClick={() => attempt(copy)}
        />
        <Row
          icon={Download}
          title="Save as GPX"
          detail="For a GPS unit, a watch or another app"
          onClick={() => download(name, "gpx", placesToGpx([place], name))}
        />
      </ul>
    </Page>
  );
}
