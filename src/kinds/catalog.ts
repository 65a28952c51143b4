export { kindLabel, kindPhrase, kindPlural, kindWords } from "./labels.ts";
export { kindsOfListing } from "./listing-kinds.ts";
export { type Geometry, isKindOf, kindsOf } from "./tagging.ts";
