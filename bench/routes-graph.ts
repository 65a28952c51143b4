import { GraphBuilder } from "../src/import/graph/graph-builder.ts";
import { scanMap } from "../src/import/osm/scan.ts";
import { PackWriter } from "../src/import/pack/writer.ts";
import { cpuMs } from "./routes-common.ts";

// Builds a pack that holds only a graph, and prints the CPU milliseconds that it took: PACK MAP HGT…
// It has a process of its own, as Valhalla's builder does, so that no route is charged for its garbage.

const [path = "", map = "", ...elevationFiles] = process.argv.slice(2);
const started = cpuMs();
const builder = new GraphBuilder();
await scanMap([map], [builder]);
const writer = new PackWriter(path);
const { sources } = await builder.write(writer, { elevationFiles });
writer.finish({ name: map, built: new Date().toISOString(), sources });
console.log(cpuMs() - started);
