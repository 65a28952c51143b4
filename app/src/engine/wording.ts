export function sizeInWords(bytes: number): string {
  return bytes < 999e6 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
