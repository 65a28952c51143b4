import { expect, test } from "vitest";
import { emergencyNumbers } from "../../src/answer/emergency-numbers.ts";

test("a country has one number, one for each service, or both", () => {
  expect(emergencyNumbers("fi")).toEqual({ general: "112" });
  expect(emergencyNumbers("AU")).toEqual({ general: "000" });
  expect(emergencyNumbers("JP")).toEqual({ police: "110", ambulance: "119", fire: "119" });
  expect(emergencyNumbers("CH")).toEqual({ general: "112", police: "117", ambulance: "144", fire: "118" });
});

test.each(["AQ", "", "F", "constructor"])("there is no guess for %j", (country) => {
  expect(emergencyNumbers(country)).toBeUndefined();
});
