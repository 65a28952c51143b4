// How a site and the app name what is offered.

export const GAZETTEER = "gazetteer";
export const ENCODER = "encoder";
export const TOKENIZER = "tokenizer";
export const MODEL = "model";

export function packId(name: string): string {
  return `pack/${name}`;
}
