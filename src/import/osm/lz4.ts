const MIN_MATCH = 4;

/** Unpacks one LZ4 block of a known size. Throws if the bytes are not such a block. */
export function unpackLz4(packed: Uint8Array, size: number): Uint8Array {
  const output = new Uint8Array(size);
  let read = 0;
  let written = 0;
  const nextByte = () => {
    const byte = packed[read++];
    if (byte === undefined) throw new RangeError("LZ4 block ends early");
    return byte;
  };
  const lengthFrom = (nibble: number) => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = nextByte();
    return length;
  };
  while (true) {
    const token = nextByte();
    const literalsEnd = written + lengthFrom(token >> 4);
    while (written < literalsEnd) output[written++] = nextByte();
    if (read === packed.length) break;
    const back = nextByte() | (nextByte() << 8);
    const matchEnd = written + lengthFrom(token & 15) + MIN_MATCH;
    if (back === 0 || back > written || matchEnd > size) throw new RangeError("LZ4 match is out of range");
    // Byte by byte, since a match may overlap what it writes.
    for (; written < matchEnd; written++) output[written] = output[written - back] as number;
  }
  if (written !== size) throw new RangeError("LZ4 block has the wrong size");
  return output;
}
