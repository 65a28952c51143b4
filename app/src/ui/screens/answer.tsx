import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  Layers,
  Navigation,
  Phone,
  SearchX,
  Sparkles,
} from "lucide-preact";
import type { Answer, Pin } from "../../../../src/answer/answer.ts";
import { textParts } from "../../../../src/text/markup.ts";
import { Busy, Button, IconButton, Link, Note, Row, Section } from "../parts/controls.tsx";
import { FirstPack } from "../parts/downloads.tsx";
import { ModelCalls, ModelStatus } from "../parts/model-work.tsx";
import { RouteDetails } from "../parts/route-details.tsx";
import { focusTitle, Page } from "../parts/sheet.tsx";
import { CitedText, SourceList } from "../parts/sources.tsx";
import { Whereabouts } from "../parts/whereabouts.tsx";
import { ask, askAgain, type Turn } from "../state/conversation.ts";
import { packs } from "../state/engine.ts";
import { open } from "../state/navigation.ts";
import { openPlace, pinAt, STREET_ZOOM } from "../state/places.ts";
import { routesOf } from "../state/scene.ts";
import { openTrip } from "../state/trip.ts";
import { dotted, nameOf, offsetOf } from "../words.ts";

const STATUSES = {
  answered: { icon: CircleCheck, label: "Answered" },
  partial: { icon: CircleAlert, label: "Partly answered" },
  unknown: { icon: CircleHelp, label: "Not in the data" },
  absent: { icon: SearchX, label: "Nothing found" },
  clarify: { icon: CircleHelp, label: "Needs a detail" },
};

/** Its height is fixed: a better answer is offered here, and nothing below moves until it is taken. */
function StatusLine({ turn, answer }: { turn: Turn; answer: Answer }) {
  const { icon: Icon, label } = STATUSES[answer.status];
  const accept = () => {
    turn.accept();
    focusTitle();
  };
  return (
    <div class="status-line">
      <span class={`status ${answer.status}`}>
        <Icon size={16} />
        {label}
      </span>
      {turn.isWorking.value && !turn.model && (
        <span aria-hidden="true">
          <Busy>Double-checking</Busy>
        </span>
      )}
      {turn.hasBetter && (
        <Button look="primary" icon={Sparkles} onClick={accept}>
          {turn.final.value?.agent?.verified ? "Model's answer" : "Better answer"}
        </Button>
      )}
    </div>
  );
}

function PinRow({ pin, index, turn }: { pin: Pin; index: number; turn: Turn }) {
  return (
    <Row
      badge={<span class={index === 0 ? "number main" : "number"}>{index + 1}</span>}
      title={nameOf(pin)}
      detail={dotted(
        pin.latinName && pin.name,
        offsetOf(pin, turn.at),
        pin.approximate && "The pin marks only its town",
      )}
      onClick={() => openPlace(pin, pin.approximate ? undefined : STREET_ZOOM)}
    >
      {!pin.approximate && turn.shown.value?.status !== "clarify" && (
        <IconButton
          icon={Navigation}
          label={`Directions to ${nameOf(pin)}`}
          onClick={() => openTrip({ to: pin })}
        />
      )}
    </Row>
  );
}

function emergencyNumber({ text, sources }: Answer): string | undefined {
  const table = sources.find(({ title, url }) => !url && title.includes("emergency numbers"));
  return (
    table &&
    textParts(text)
      .find(({ handle }) => handle === table.handle)
      ?.text.match(/\d{2,}/)?.[0]
  );
}

function followUps(answer: Answer): string[] {
  const { status, text, pins, route, legs, considered } = answer;
  if (status === "clarify") return text.match(/the one in .+?(?=, the one| or the one|\?$)/g) ?? [];
  if (pins.length === 0 || route || legs || emergencyNumber(answer)) return [];
  return ["Is it open?", "Tell me more", ...(considered.length > 1 ? ["Another one"] : [])];
}

const OTHER_MODES = { walk: "On foot", bike: "By bike", car: "By car" };

/** The answer's journey, between the same two points, made another way. */
function OtherModes({ answer: { route, legs, pins } }: { answer: Answer }) {
  const [start, to] = [route?.geometry[0], pins[0]];
  if (!route || legs || !start || !to || route.mode === "hike") return null;
  const from = pinAt(start, "Start of the route");
  return (Object.keys(OTHER_MODES) as (keyof typeof OTHER_MODES)[])
    .filter((mode) => mode !== route.mode)
    .map((mode) => (
      <Button key={mode} look="outline" onClick={() => openTrip({ from, to, mode })}>
        {OTHER_MODES[mode]}
      </Button>
    ));
}

function AddPack() {
  return (
    <div class="buttons">
      <Button icon={Layers} onClick={() => open({ type: "packs" })}>
        Add a pack
      </Button>
    </div>
  );
}

function Details({ turn, answer }: { turn: Turn; answer: Answer }) {
  const { status, pins, sources, text } = answer;
  const routes = routesOf(answer);
  const number = emergencyNumber(answer);
  return (
    <>
      {number && (
        <Link class="button danger wide" href={`tel:${number}`}>
          <Phone size={18} /> Call {number}
        </Link>
      )}
      {!turn.at && (number || (status === "clarify" && text.includes("position"))) && (
        <Whereabouts onKnown={() => askAgain(turn)} />
      )}
      {status === "absent" && /\bpacks?\b/.test(text) && <AddPack />}
      <ol aria-label="Places on the map">
        {pins.map((pin, index) => (
          <PinRow key={index} pin={pin} index={index} turn={turn} />
        ))}
      </ol>
      <div class="buttons scrolling">
        <OtherModes answer={answer} />
        {followUps(answer).map((question) => (
          <Button key={question} look="outline" onClick={() => ask(question)}>
            {question}
          </Button>
        ))}
      </div>
      {routes.map((route, index) => (
        <Section key={index} title={routes.length > 1 ? `Leg ${index + 1}` : "Route"}>
          <RouteDetails route={route} name={turn.question} />
        </Section>
      ))}
      <SourceList sources={sources} />
    </>
  );
}

export function AnswerScreen({ turn }: { turn: Turn }) {
  const [answer, error] = [turn.shown.value, turn.error.value];
  return (
    <Page title={turn.question}>
      <div aria-live="polite" class="answer">
        {answer && <StatusLine turn={turn} answer={answer} />}
        {answer && <CitedText text={answer.text} sources={answer.sources} />}
        {!answer && !error && <Busy>{packs.value.length === 0 ? "Waiting for a pack" : "Looking"}</Busy>}
      </div>
      {!answer && error && <Note warns text={error} />}
      {packs.value.length === 0 && !answer && !error && <FirstPack />}
      {turn.model && (answer || !error) && <ModelStatus turn={turn} />}
      {answer && <Details turn={turn} answer={answer} />}
      <ModelCalls turn={turn} />
    </Page>
  );
}
