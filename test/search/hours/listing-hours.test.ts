import { expect, test } from "vitest";
import { listingHours } from "../../../src/search/hours/listing-hours.ts";

test.each([
  ["M-F 11:00-19:00, Sa Su closed", "Mo-Fr 11:00-19:00; Sa,Su off"],
  ["Tu-Sa 10AM-4:30PM", "Tu-Sa 10:00-16:30"],
  ["Daily 09:00-18:30 (last entry 18:00)", "Mo-Su 09:00-18:30"],
  ["12:00–15:00 & 19:00–22:30 daily", "Mo-Su 12:00-15:00,19:00-22:30"],
  ["8AM-6PM M-F, 9AM-noon Sa", "Mo-Fr 08:00-18:00; Sa 09:00-12:00"],
  ["F 5-11PM; Sa 11-2PM; Su noon to midnight", "Fr 17:00-23:00; Sa 11:00-14:00; Su 12:00-24:00"],
  ["closed M, Tu-Su and holidays 10:00-18:00", "Tu-Su,PH 10:00-18:00; Mo off"],
  ["09:00-17:00, closed on Mondays", "09:00-17:00; Mo off"],
  ["Daily except Tu 10:00-17:00", undefined],
  [
    "Apr-Sep: M-F 9AM-5PM, Sa 9AM-1PM; Oct-Mar: Su 10AM-4PM",
    "Apr-Sep Mo-Fr 09:00-17:00; Apr-Sep Sa 09:00-13:00; Oct-Mar Su 10:00-16:00",
  ],
  ["15 Mar-Oct: 09:00-sunset", "Mar 15-Oct 31 09:00-sunset"],
  ["M–Sa from 16:00", "Mo-Sa 16:00+"],
  ["24 hours", "00:00-24:00"],
  ["9-5", undefined],
  ["9:00-5:00", undefined],
  ["Sa 10AM-11:30", undefined],
  ["Summer: daily 11AM-8PM", undefined],
  ["Tours at 10AM and 3PM", undefined],
  ["M-F 09:00-13:00, Th 15:00-17:00", undefined],
  ["Tu-Su Apr-Oct 09:00-18:00, Nov-Mar 10:00-16:00", undefined],
  ["M-F", undefined],
])("%s is %s", (hours, expected) => {
  expect(listingHours(hours)).toBe(expected);
});
