import type { ModelCheck } from "../types.ts";
import { sizeInWords } from "../wording.ts";

/** iOS closes a tab at about this much memory. */
const IOS_MEMORY = 1.5e9;
/** Taken for a browser that does not say how much the device has. */
const ASSUMED_GIGABYTES = 4;
const LARGEST_FILE = 2 ** 31 - 1;
/** The app, the encoder, the runtime and a conversation's cache, beside the weights. */
const OVERHEAD = 650e6;
const MEMORY_PER_BYTE = 1.3;

/** Safari on an iPad calls itself a Mac. */
function isIos(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
}

export function homeScreenAdvice(): string | undefined {
  const isInstalled = (navigator as { standalone?: boolean }).standalone;
  return isIos() && !isInstalled
    ? "Before downloading, tap Share, then Add to Home Screen, and open Godwit from there. Safari deletes a tab's data after a week without use, and does not pass it on to the Home Screen."
    : undefined;
}

/** Why the app cannot run here, if it cannot. */
export function missingFeature(): string | undefined {
  if (!isSecureContext)
    return "Godwit needs a secure address to store its maps; open it over HTTPS, or at localhost.";
  return [navigator.storage?.getDirectory, navigator.locks, AbortSignal.any].every(Boolean)
    ? undefined
    : "This browser is too old to store maps; use Safari 17.4, Chrome 116, Firefox 124 or later.";
}

async function hasFastGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return !!adapter?.features.has("shader-f16") && !adapter.info.isFallbackAdapter;
}

export async function checkModel(bytes: number): Promise<ModelCheck> {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_GIGABYTES;
  const memory = isIos() ? IOS_MEMORY : (gigabytes * 2 ** 30) / 2;
  const largest = Math.max(0, Math.min(LARGEST_FILE, (memory - OVERHEAD) / MEMORY_PER_BYTE));
  if (bytes > largest) {
    const room = largest > 0 ? `one of up to ${sizeInWords(largest)}` : "none";
    const message = `This model is ${sizeInWords(bytes)}, and this device has the memory for ${room}.`;
    return { verdict: "too-big", message };
  }
  if (await hasFastGpu())
    return { verdict: "fits", message: "This device should be able to run this model." };
  const message = "This browser has no suitable WebGPU, so the model would take minutes over each answer.";
  return { verdict: "slow", message };
}
