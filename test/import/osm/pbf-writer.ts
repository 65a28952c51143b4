import { PbfWriter } from "pbf";

// Just enough of the PBF format to write odd and damaged files by hand.

export function message(write: (pbf: PbfWriter) => void): Uint8Array {
  const pbf = new PbfWriter();
  write(pbf);
  return pbf.finish();
}

export function framed(type: string, blob: Uint8Array, size = blob.length): Buffer {
  const header = message((pbf) => {
    pbf.writeStringField(1, type);
    pbf.writeVarintField(3, size);
  });
  return Buffer.concat([Buffer.from([0, 0, 0, header.length]), header, blob]);
}

export const field = (number: number, bytes: Uint8Array) =>
  message((pbf) => pbf.writeBytesField(number, bytes));
export const raw = (bytes: Uint8Array) => field(1, bytes);
export const header = (feature: string) => framed("OSMHeader", raw(field(4, Buffer.from(feature))));

/** A block of strings and groups. Each group is its type, 1 to 4, and one element. */
export function block(strings: string[], ...groups: [type: number, element: Uint8Array][]): Buffer {
  const table = Buffer.concat(strings.map((text) => field(1, Buffer.from(text))));
  return Buffer.concat([field(1, table), ...groups.map(([type, element]) => field(2, field(type, element)))]);
}

export const pbfOf = (data: Uint8Array) =>
  Buffer.concat([header("DenseNodes"), framed("OSMData", raw(data))]);
