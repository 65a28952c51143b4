import { expect, test } from "vitest";
import { findWishes, type Wish } from "../../src/kinds/wishes.ts";
import { TERMS_OF } from "../../src/pack/terms.ts";
import { listing, place } from "./places.ts";

const wish = (question: string) => findWishes(question)[0] as Wish;

test.each([
  ["thai, indian or chinese food", ["serves Thai, Indian or Chinese food"]],
  ["halal burger", ["serves halal food", "serves burgers"]],
  ["an Italian, but not pizza", ["serves Italian food", "does not serve pizza"]],
  ["anything but sushi or ramen", ["does not serve sushi or ramen"]],
  ["isn't there a vegitarian place", ["serves vegetarian food"]],
  ["I'm coeliac", ["serves gluten-free food"]],
  ["non-smoking bar w/ free wi-fi", ["is non-smoking", "has free wifi"]],
  ["museum without a fee", ["is free"]],
  ["step-free café that's not a chain", ["is wheelchair accessible", "is not a chain"]],
  ["4+ star hotel that allows dogs", ["has at least 4 stars", "allows dogs"]],
  ["does it take amex", ["takes American Express"]],
  ["Catholic church", ["is Catholic"]],
  ["play tennis or padel", ["is a place for tennis or padel"]],
  ["Portuguese design", []],
  ["a dentist who speaks French", []],
  ["hotels in India", []],
  ["the Jewish Museum", []],
  ["is it accessible by bus", []],
  ["a bar to watch football", []],
  ["nearest Taco Bell", []],
  ["I need to take cash out", []],
])("%s", (question, labels) => {
  expect(findWishes(question).map(({ label }) => label)).toEqual(labels);
});

test.each([
  ["vegan", "diet:vegan=no", "unmet", "does not serve vegan food"],
  ["vegan", "diet:vegetarian=yes", "unknown", undefined],
  ["vegetarian", "diet:vegan=only", "met", "serves only vegan food"],
  ["vegetarian", "cuisine=vegetarian", "met", "serves vegetarian food"],
  ["japanese food", "cuisine=sushi", "met", "serves sushi"],
  ["asian food", "cuisine=noodles;pizza", "met", "serves noodles"],
  ["sushi", "cuisine=japanese", "unknown", "serves Japanese food"],
  ["thai food", "cuisine=greek", "unmet", "serves Greek food"],
  ["pizza", "name=Pizzeria Heron", "met", "serves pizza, going by its name"],
  ["not pizza", "cuisine=italian;pizza", "unmet", "serves pizza"],
  ["wheelchair access", "wheelchair=limited", "unmet", "is only partly wheelchair accessible"],
  ["wifi", "internet_access=wlan", "met", "has wifi"],
  ["free wifi", "internet_access=wlan", "unknown", "has wifi"],
  ["no fee", "fee=no", "met", "is free"],
  ["non-smoking", "smoking=outside", "met", "allows smoking only outside"],
  ["takes amex", "payment:credit_cards=yes", "unknown", undefined],
  ["takes amex", "payment:cash=only", "unmet", "takes only cash"],
  ["pay by card", "payment:visa=yes", "met", "takes cards"],
  ["independent", "name=McDonald's", "unmet", "is part of the McDonald's chain"],
  ["independent", "name=Heron", "unknown", undefined],
  ["three star", "stars=4S", "unmet", "has 4 stars"],
])("%s, given %s, is %s", (question, tags, verdict, says) => {
  const candidate = place(`amenity=restaurant, ${tags}`);
  const { check, terms } = wish(question);
  expect([check(candidate).verdict, check(candidate).says]).toEqual([verdict, says]);
  if (verdict === "met" && terms)
    expect(TERMS_OF.places(candidate).some((term) => terms.includes(term))).toBe(true);
});

test.each([
  ["wifi", "Free Wi-Fi throughout.", "met"],
  ["wifi", "There is no wifi.", "unmet"],
  ["wifi", "No TV, but good wifi.", "met"],
  ["wifi", "Wifi is not available.", "unmet"],
  ["dogs allowed", "No dogs.", "unmet"],
  ["pay by card", "Cash only.", "unmet"],
  ["delivery", "Offers no-contact delivery.", "met"],
  ["non-smoking", "Has non-smoking rooms.", "unknown"],
  ["wheelchair", "Unknown if it is wheelchair accessible.", "unknown"],
  ["free entry", "Free entry for children.", "unknown"],
  ["italian food", "Built of Italian marble.", "unknown"],
])("%s, where a guide says %s, is %s", (question, sentence, verdict) => {
  const listings = [listing({ text: `A quiet spot. ${sentence}` })];
  const found = wish(question).check(place("amenity=restaurant", { listings }));
  expect([found.verdict, found.quote?.text]).toEqual([verdict, verdict === "unknown" ? undefined : sentence]);
});

test("only a wish for what a place is rules out places of unknown value", () => {
  expect(["sushi", "not sushi", "wifi"].map((question) => wish(question).hard)).toEqual([true, false, false]);
});
