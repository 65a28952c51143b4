// A posting list is the ascending ids of the records that hold a term, stored as varint gaps.

export function encodePostings(ids: Uint32Array): Uint8Array {
  const bytes = new Uint8Array(ids.length * 5);
  let length = 0;
  let previous = 0;
  for (const id of ids) {
    let gap = id - previous;
    previous = id;
    for (; gap > 127; gap >>>= 7) bytes[length++] = (gap & 127) | 128;
    bytes[length++] = gap;
  }
  return bytes.subarray(0, length);
}

export function decodePostings(bytes: Uint8Array, count: number): Uint32Array {
  const ids = new Uint32Array(count);
  let found = 0;
  let id = 0;
  let shift = 0;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] as number;
    id += (byte & 127) << shift;
    if (byte & 128) shift += 7;
    else {
      ids[found++] = id;
      shift = 0;
    }
  }
  return ids;
}
