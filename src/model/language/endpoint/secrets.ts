const HIDDEN = "[hidden]";

/** Shorter keys are placeholders, such as Ollama's "ollama", and hiding them would garble replies. */
const SHORTEST_IN_REPLIES = 8;
const SHORTEST_IN_ERRORS = 3;

function spellings(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, encodeURIComponent(secret), inJson, inJson.replaceAll("/", "\\/")];
}

function hide(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** Removes keys from whatever a server says, since some repeat what they were sent. */
export class Secrets {
  readonly #inErrors: string[];
  readonly #inReplies: string[];

  constructor(secrets: string[]) {
    const longestFirst = secrets.flatMap(spellings).sort((a, b) => b.length - a.length);
    this.#inErrors = longestFirst.filter(({ length }) => length >= SHORTEST_IN_ERRORS);
    this.#inReplies = longestFirst.filter(({ length }) => length >= SHORTEST_IN_REPLIES);
  }

  /** A server's words as one short line that is safe to print. */
  quote(text: string): string {
    const line = hide(text, this.#inErrors).replace(/[\s\p{Cc}]+/gu, " ");
    return line.trim().slice(0, 300).replace(/\.$/, "");
  }

  hideIn(reply: string): string {
    return hide(reply, this.#inReplies);
  }

  /** An unfinished reply, less any ending that may yet turn out to be a key. */
  hideSoFar(reply: string): string {
    const text = this.hideIn(reply);
    for (let held = Math.min(text.length, this.#inReplies[0]?.length ?? 0); held > 0; held--) {
      const ending = text.slice(-held);
      if (this.#inReplies.some((secret) => secret.startsWith(ending))) return text.slice(0, -held);
    }
    return text;
  }
}
