import type { Claim } from "../claim.ts";
import type { Contact } from "../read/contacts.ts";

function isSame(claim: Contact, found: Contact): boolean {
  if (claim.kind !== found.kind) return false;
  if (claim.kind === "link") return found.value === claim.value || found.value.startsWith(`${claim.value}/`);
  // A national number is the international one with a zero in place of the country code.
  const [said = "", known = ""] = [claim, found].map(({ value }) => value.replace(/^0+/, ""));
  return (
    (known.endsWith(said) || (said.endsWith(known) && said.length - known.length <= 3)) &&
    (claim.isFax || !found.isFax) === true
  );
}

/** Phone numbers, and email and web addresses. */
export function contactClaims(contacts: Contact[]): Claim[] {
  return contacts.map((claim) => ({
    start: claim.start,
    end: claim.end,
    kind: claim.kind,
    holds: ({ passages }) =>
      passages.some(({ specifics }) => specifics.contacts.some((found) => isSame(claim, found))),
  }));
}
