import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";

// Its script downloads CUDA, or fails the install when it cannot. An npm without `allowScripts` goes by this mark.
test("the lock does not mark onnxruntime-node as having an install script", () => {
  const { packages } = JSON.parse(readFileSync(shippedFile("package-lock.json"), "utf8"));
  expect(packages["node_modules/onnxruntime-node"]).not.toHaveProperty("hasInstallScript");
});
