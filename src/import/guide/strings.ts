/** A copy with its own storage. V8 keeps a whole page alive for as long as any slice of it is. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
