const TYPES = { gpx: "application/gpx+xml", json: "application/json" };
const KEPT_MS = 60_000;

export function download(name: string, extension: keyof typeof TYPES, content: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: TYPES[extension] }));
  link.download = `${
    name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "godwit"
  }.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
