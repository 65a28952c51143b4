import { startEngine } from "../../../../app/src/engine/index.ts";

const engine = startEngine();
const states = [engine.state];
engine.subscribe((state) => states.push(state));
Object.assign(globalThis, { states, release: import.meta.env.MODE });
