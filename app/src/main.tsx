import { render } from "preact";
import "./ui/styles/index.css";
import { App } from "./ui/app.tsx";
import { resumeLocating } from "./ui/state/position.ts";

render(<App />, document.getElementById("app") as HTMLElement);
resumeLocating();
