// Writes the tiny pack that stands for the current format version in test/fixtures/packs.
// Once a version is released its pack must never change: it is the proof that old packs still open.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildPack } from "../src/import/build.ts";
import { shippedFile } from "../src/node/paths.ts";
import { FORMAT_VERSION } from "../src/pack/format.ts";

const SIDE = 1201;

/** Ground that rises by 3 m a sample towards the east. */
function slope(): Buffer {
  const samples = Buffer.alloc(2 * SIDE * SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) samples.writeInt16BE(3 * (at % SIDE), 2 * at);
  return samples;
}

const scratch = mkdtempSync(join(tmpdir(), "godwit-"));
try {
  const tile = join(scratch, "N47E009.hgt");
  writeFileSync(tile, slope());
  const inputs = ["map.osm", "guide.xml"].map((name) => shippedFile(`test/fixtures/tiny/${name}`));
  const output = shippedFile(`test/fixtures/packs/format-${FORMAT_VERSION}.godwit`);
  const { bytes } = await buildPack([...inputs, tile], output);
  console.log(`Wrote ${output}, ${bytes} bytes.`);
} finally {
  rmSync(scratch, { recursive: true });
}
