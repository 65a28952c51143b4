import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { crc32, gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { GodwitError } from "../../base/errors.ts";

const SIDES = [1201, 3601];
const MAX_BYTES = 2 * 3601 ** 2;

/** An archive may hold a few small files beside its tile. */
const MAX_FILE_BYTES = 2 * MAX_BYTES;

/** Voids are -32768; nothing on land or under the sea comes near these limits either. */
const LOWEST = -11_000;
const HIGHEST = 9000;

/** Whether a file's name says that it is SRTM elevation, plain or compressed. */
export function isElevationFile(path: string): boolean {
  return /\.hgt(?:\.zip|\.gz)?$|^[NS]\d\d[EW]\d{3}\b.*\.(?:zip|gz)$/i.test(basename(path));
}

/** One square degree of heights: rows from north to south, of big-endian 16-bit metres. */
export class HgtTile {
  readonly south: number;
  readonly west: number;
  readonly #side: number;
  readonly #samples: DataView;

  constructor(path: string) {
    [this.south, this.west] = cornerOf(path);
    const bytes = readSamples(path);
    this.#side = Math.sqrt(bytes.length / 2);
    if (!SIDES.includes(this.#side)) throw wrongSize(path, bytes.length);
    this.#samples = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Blends the four samples around a position in the tile, leaving out voids; `NaN` if little else is near. */
  heightAt(lat: number, lng: number): number {
    const last = this.#side - 1;
    const y = (this.south + 1 - lat) * last;
    const x = (lng - this.west) * last;
    const top = Math.min(last - 1, Math.floor(y));
    const left = Math.min(last - 1, Math.floor(x));
    let sum = 0;
    let weights = 0;
    for (let row = top; row <= top + 1; row++) {
      for (let column = left; column <= left + 1; column++) {
        const height = this.#samples.getInt16((row * this.#side + column) * 2);
        if (height < LOWEST || height > HIGHEST) continue;
        const weight = (1 - Math.abs(y - row)) * (1 - Math.abs(x - column));
        sum += weight * height;
        weights += weight;
      }
    }
    return weights >= 0.5 ? sum / weights : Number.NaN;
  }
}

/** Nothing in the file says where it lies: only its name does. */
function cornerOf(path: string): [south: number, west: number] {
  const [, pole, lat, side, lng] =
    /^([NS])(\d\d)([EW])(\d{3})(?!\d)/.exec(basename(path).toUpperCase()) ?? [];
  const [south, west] = [Number(lat) * (pole === "S" ? -1 : 1), Number(lng) * (side === "W" ? -1 : 1)];
  if (south >= -90 && south < 90 && west >= -180 && west < 180) return [south, west];
  throw new GodwitError(
    `${path} must be named for its south-west corner, like N42E001.hgt; give it its original name.`,
  );
}

function wrongSize(path: string, bytes: number): GodwitError {
  return new GodwitError(
    `${path} holds ${bytes} bytes, which is not an SRTM tile of 1201 or 3601 samples a side; download it again.`,
  );
}

function readSamples(path: string): Uint8Array {
  try {
    const { size } = statSync(path);
    if (size > MAX_FILE_BYTES) throw wrongSize(path, size);
    const bytes = readFileSync(path);
    if (/\.gz$/i.test(path)) return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
    return /\.zip$/i.test(path) ? unzipTile(path, bytes) : bytes;
  } catch (cause) {
    if (cause instanceof GodwitError) throw cause;
    const isUnreadable = cause instanceof Error && "syscall" in cause;
    const message = isUnreadable
      ? `Cannot read ${path}; check that it is a file and that you may open it.`
      : `${path} is damaged or is not a compressed SRTM tile; download it again.`;
    throw new GodwitError(message, { cause });
  }
}

function unzipTile(path: string, archive: Buffer): Uint8Array {
  let found = 0;
  const entries = unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      // Archives made on a Mac hold a hidden twin of each file.
      if (!/(?:^|\/)[^./][^/]*\.hgt$/i.test(name)) return false;
      if (originalSize > MAX_BYTES) throw wrongSize(path, originalSize);
      return ++found === 1;
    },
  });
  const [tile] = Object.values(entries);
  if (tile && found === 1) {
    // The library neither checks nor shows the checksum, which the archive holds as four plain bytes.
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(crc32(tile));
    if (!archive.includes(checksum)) throw new RangeError("Wrong checksum");
    return tile;
  }
  throw new GodwitError(
    `${path} holds ${found} .hgt files and should hold one; unpack it and give the tiles themselves.`,
  );
}
