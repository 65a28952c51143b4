import { X } from "lucide-preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { MapView } from "./map/map-view.tsx";
import { Button, IconButton, Note } from "./parts/controls.tsx";
import { SearchBox } from "./parts/search-box.tsx";
import { Page, Sheet, sheetSize } from "./parts/sheet.tsx";
import { StatusChips } from "./parts/status-chips.tsx";
import { AnswerScreen } from "./screens/answer.tsx";
import { DriverView } from "./screens/driver.tsx";
import { Home } from "./screens/home.tsx";
import { MenuScreen } from "./screens/menu.tsx";
import { ModelScreen } from "./screens/model.tsx";
import { PacksScreen } from "./screens/packs.tsx";
import { PickScreen } from "./screens/pick.tsx";
import { PlaceScreen } from "./screens/place.tsx";
import { RouteScreen } from "./screens/route.tsx";
import { HistoryScreen, SavedScreen } from "./screens/saved.tsx";
import { ShareScreen } from "./screens/share.tsx";
import { SourceScreen } from "./screens/source.tsx";
import { isWide } from "./state/appearance.ts";
import { close, type SheetScreen, sheet, top } from "./state/navigation.ts";
import { attempt, messageOf, toast } from "./state/toast.ts";

const PLAIN = {
  home: Home,
  menu: MenuScreen,
  saved: SavedScreen,
  history: HistoryScreen,
  packs: PacksScreen,
  model: ModelScreen,
};

function Screen({ screen }: { screen: SheetScreen }) {
  const [error] = useErrorBoundary();
  if (error)
    return (
      <Page title="This could not be shown">
        <Note warns text={messageOf(error)} />
      </Page>
    );
  switch (screen.type) {
    case "answer":
      return <AnswerScreen {...screen} />;
    case "source":
      return <SourceScreen {...screen} />;
    case "place":
      return <PlaceScreen {...screen} />;
    case "share":
      return <ShareScreen {...screen} />;
    case "route":
      return <RouteScreen {...screen} />;
    case "pick":
      return <PickScreen {...screen} />;
    default: {
      const Plain = PLAIN[screen.type];
      return <Plain />;
    }
  }
}

function Toast() {
  const { text, undo, failed } = toast.value ?? {};
  const dismiss = () => {
    toast.value = undefined;
  };
  return (
    <div class="toasts" role="status">
      {text && (
        <div class="toast">
          <p>{text}</p>
          {undo && (
            <Button look="plain" onClick={() => attempt(undo).then(() => toast.value?.failed || dismiss())}>
              Undo
            </Button>
          )}
          {failed && <IconButton icon={X} label="Dismiss" onClick={dismiss} />}
        </div>
      )}
    </div>
  );
}

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key !== "Escape" || event.isComposing || top.value.type === "home") return;
  event.preventDefault();
  close();
}

export function App() {
  const overlay = top.value;
  const isSearching = overlay.type === "search";
  useEffect(() => {
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, []);
  return (
    <main class="app" data-size={sheetSize.value}>
      <h1 class="unseen">Godwit</h1>
      <div class="panel">
        <SearchBox />
        {isSearching && <div class="scrim" aria-hidden="true" onClick={() => close("search")} />}
        <div class="contents" inert={isSearching && !isWide.value}>
          <Sheet>
            <Screen key={sheet.value} screen={sheet.value} />
          </Sheet>
        </div>
      </div>
      <StatusChips />
      <MapView />
      {overlay.type === "driver" && <DriverView place={overlay.place} />}
      <Toast />
    </main>
  );
}
