import type { Signal } from "@preact/signals";
import {
  Bookmark,
  BookmarkCheck,
  CarTaxiFront,
  Clock,
  Crosshair,
  Globe,
  type LucideIcon,
  MapPin,
  Navigation,
  Phone,
  Share2,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { capitalised } from "../../../../src/answer/wording/phrases.ts";
import type { PlaceCard } from "../../engine/index.ts";
import { Button, Link, Note } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { Citation, SourceList } from "../parts/sources.tsx";
import { closeAll, open } from "../state/navigation.ts";
import { savedCopyOf, toggleSaved } from "../state/places.ts";
import { chosenPoint, position } from "../state/position.ts";
import { openTrip } from "../state/trip.ts";
import { coordinates, dotted, nameOf, offsetOf } from "../words.ts";

function Line({ icon: Icon, children }: { icon: LucideIcon; children: ComponentChildren }) {
  return (
    <li class="line">
      <Icon size={18} />
      <div>{children}</div>
    </li>
  );
}

function Actions({ place }: { place: PlaceCard }) {
  const isSaved = !!savedCopyOf(place);
  return (
    <div class="actions">
      <Button
        look="primary"
        icon={Navigation}
        disabled={place.approximate}
        onClick={() => openTrip({ to: place })}
      >
        Directions
      </Button>
      <Button icon={CarTaxiFront} onClick={() => open({ type: "driver", place })}>
        Show driver
      </Button>
      <Button icon={isSaved ? BookmarkCheck : Bookmark} onClick={() => toggleSaved(place)}>
        {isSaved ? "Saved" : "Save"}
      </Button>
      <Button icon={Share2} onClick={() => open({ type: "share", place })}>
        Share
      </Button>
    </div>
  );
}

function Contact({ place }: { place: PlaceCard }) {
  const { hours, phone, website, address = place.local.address, locality } = place;
  const askFromHere = () => {
    chosenPoint.value = { lat: place.lat, lng: place.lng };
    closeAll();
  };
  return (
    <ul>
      {hours && (
        <Line icon={Clock}>
          <strong class={`hours ${hours.state}`}>{hours.now}</strong>
          {hours.week && <p class="small">{hours.week}</p>}
          {hours.caveat && <p class="small">{capitalised(hours.caveat)}</p>}
        </Line>
      )}
      {(address ?? locality) && (
        <Line icon={MapPin}>
          <bdi>{address ?? locality}</bdi>
        </Line>
      )}
      {phone && (
        <Line icon={Phone}>
          <Link href={phone.href}>{phone.text}</Link>
        </Line>
      )}
      {website && (
        <Line icon={Globe}>
          <Link href={website.href}>{website.text}</Link>
        </Line>
      )}
      {!place.approximate && (
        <Line icon={Crosshair}>
          <div class="spread">
            {coordinates(place)}
            <Button onClick={askFromHere}>Ask from here</Button>
          </div>
        </Line>
      )}
    </ul>
  );
}

export function PlaceScreen({ card }: { card: Signal<PlaceCard> }) {
  const place = card.value;
  const { kind, warning, description, facts, sources } = place;
  const quoted = sources.find(({ handle }) => handle === description?.handle);
  const subtitle = dotted(place.latinName && place.name, capitalised(kind), offsetOf(place, position.value));
  return (
    <Page title={nameOf(place)} subtitle={subtitle} size={place.ref ? "half" : "low"}>
      <Actions place={place} />
      {warning && <Note warns text={warning} />}
      <Contact place={place} />
      {description && quoted && (
        <blockquote>
          {description.text} <Citation source={quoted} label={quoted.title} />
        </blockquote>
      )}
      <dl class="facts">
        {facts.map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <SourceList sources={sources} />
    </Page>
  );
}
