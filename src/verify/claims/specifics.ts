import { blanked } from "./claim.ts";
import { type Contact, readContacts } from "./read/contacts.ts";
import { type CalendarDate, readDates } from "./read/dates.ts";
import { type Opening, readOpenings } from "./read/openings.ts";
import { type Quantity, readQuantities } from "./read/quantities.ts";

/** Everything in a text that is made of figures. Claims and evidence are read in the same way. */
export interface Specifics {
  contacts: Contact[];
  dates: CalendarDate[];
  openings: Opening[];
  quantities: Quantity[];
  /** The text with all of those blanked out. */
  rest: string;
}

/** Each reader takes its share first, so the 30 of 09:30 or of a phone number is never a quantity. */
export function readSpecifics(text: string, key = ""): Specifics {
  const contacts = readContacts(text, key);
  // Guides write times with several look-alikes of the colon.
  let rest = blanked(text.replace(/[ː：∶]/g, ":"), contacts);
  const dates = readDates(rest);
  rest = blanked(rest, dates);
  const { openings, taken } = readOpenings(rest, key);
  rest = blanked(rest, taken);
  const quantities = readQuantities(rest, key);
  return { contacts, dates, openings, quantities, rest: blanked(rest, quantities) };
}
