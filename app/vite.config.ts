import { defineConfig } from "vite";
import { licences } from "./build/licences.ts";
import { offline } from "./build/offline.ts";

// Safari runs a worker's entry a second time if a chunk imports from it, so what is shared goes elsewhere.
const CORE_CHUNK = {
  name: "core",
  tags: ["$initial" as const],
  test: (id: string) => !id.endsWith("/worker/main.ts"),
};

export default defineConfig(() => {
  const terms = licences();
  const checks = { pluginTimings: false };
  return {
    root: import.meta.dirname,
    base: "./",
    plugins: [terms.gather(), terms.write, offline()],
    worker: {
      format: "es" as const,
      plugins: () => [terms.gather()],
      rolldownOptions: {
        checks,
        output: { codeSplitting: { groups: [CORE_CHUNK] } },
      },
    },
    build: {
      outDir: "../dist/app",
      emptyOutDir: true,
      target: "es2022",
      reportCompressedSize: false,
      chunkSizeWarningLimit: 3_000,
      rolldownOptions: { checks },
    },
  };
});
