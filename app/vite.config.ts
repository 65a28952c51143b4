import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../dist/app", emptyOutDir: true, target: "es2022", reportCompressedSize: false },
});
