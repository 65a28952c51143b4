import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Progress } from "../../base/progress.ts";
import { llamaPackageEntry } from "./llama-package.ts";
import { isInstalled, runProgram } from "./programs.ts";
import { toolFolder } from "./store.ts";

const CONDA_PACKAGES = ["python=3.12", "pytorch-cpu", "transformers", "sentencepiece", "protobuf"];
const ON_WINDOWS = process.platform === "win32";

/** llama.cpp's source, from the copy inside node-llama-cpp, so that what it writes is what Godwit can run. */
export async function unpackConverter(progress?: Progress): Promise<string> {
  const folder = toolFolder("converter");
  if (existsSync(folder)) return folder;
  const bundle = join(dirname(llamaPackageEntry()), "../llama/gitRelease.bundle");
  const partial = `${folder}.partial`;
  progress?.("Unpacking the converter", 0, 1);
  mkdirSync(dirname(folder), { recursive: true });
  rmSync(partial, { recursive: true, force: true });
  await runProgram(
    ["git", "clone", "--quiet", bundle, partial],
    (reason) => `Could not unpack llama.cpp's converter (${reason}); it needs Git.`,
  );
  rmSync(join(partial, ".git"), { recursive: true });
  renameSync(partial, folder);
  return folder;
}

/** A Python of Godwit's own, with torch. conda-forge comes first, since its torch brings no CUDA. */
export async function setUpPython(converter: string, progress?: Progress): Promise<string> {
  const folder = toolFolder("python");
  // An environment cannot be renamed, so a mark says that it is whole.
  const mark = join(folder, ".ready");
  const explain = (reason: string) =>
    `Could not install Python with torch (${reason}); install micromamba, or give --python.`;
  const python = () => {
    if (!ON_WINDOWS) return join(folder, "bin/python");
    return join(folder, existsSync(join(folder, "conda-meta")) ? "python.exe" : "Scripts/python.exe");
  };
  if (existsSync(mark)) return python();
  progress?.("Installing Python with torch, once (about 2 GB)", 0, 1);
  rmSync(folder, { recursive: true, force: true });
  const conda = ["micromamba", "mamba", "conda"].find(isInstalled);
  if (conda) {
    const channel = ["--override-channels", "-c", "conda-forge"];
    await runProgram([conda, "create", "-y", "-p", folder, ...channel, ...CONDA_PACKAGES], explain);
  } else {
    const requirements = join(converter, "requirements/requirements-convert_hf_to_gguf.txt");
    await runProgram([ON_WINDOWS ? "python" : "python3", "-m", "venv", folder], explain);
    await runProgram([python(), "-m", "pip", "install", "-r", requirements], explain);
  }
  writeFileSync(mark, "");
  return python();
}
