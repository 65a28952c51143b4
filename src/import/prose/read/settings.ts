import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { GodwitError } from "../../../base/errors.ts";
import { MAX_FRONT_MATTER, overLimit } from "../limits.ts";
import { type Credit, licenceName } from "../text.ts";
import { described, type Fields, isFields, stringAt } from "./fields.ts";

const LICENCES: [name: string, opening: RegExp][] = [
  ["MIT", /\bMIT License|Permission is hereby granted, free of charge/i],
  ["Apache-2.0", /Apache License\s+Version 2\.0/],
  ["CC0", /\bCC0\b/],
];

/** Reads front matter, or a site's settings. */
export function parseFields(source: string, language: "YAML" | "TOML", name: string): Fields {
  if (source.length > MAX_FRONT_MATTER)
    throw overLimit(name, "has settings of more than", MAX_FRONT_MATTER, "characters");
  try {
    // With the failsafe schema Norway's code stays "NO", and a date stays as written.
    const fields =
      language === "TOML"
        ? parseToml(source)
        : parseYaml(source, { schema: "failsafe", logLevel: "error", uniqueKeys: false });
    return isFields(fields) ? fields : {};
  } catch (cause) {
    const reason = (cause as Error).message.split("\n")[0]?.replace(/[:.]$/, "");
    throw new GodwitError(`${name} has ${language} that cannot be read (${reason}); correct it.`, { cause });
  }
}

/** What a Hugo or Jekyll site's settings say about its posts. */
export function creditInSettings(source: string, name: string): Credit {
  const top = parseFields(source, /\.toml$/i.test(name) ? "TOML" : "YAML", name);
  const fields = { ...(isFields(top.params) && top.params), ...top };
  const { title, author, license } = described(fields);
  return { site: title, author, license, url: stringAt(fields, "url") ?? stringAt(fields, "baseurl") };
}

function creativeCommons(opening: string): string | undefined {
  const [, terms, version] = /\bAttribution((?:-\w+){0,2}) (\d\.\d)/.exec(opening) ?? [];
  if (version) return `CC BY${terms?.replace(/[a-z]/g, "")} ${version}`;
  const address = /creativecommons\.org\/\S+/.exec(opening)?.[0];
  return address && licenceName(address);
}

/** The licence in a LICENSE file, and whose copyright it states. */
export function creditInLicence(source: string): Credit {
  const opening = source.slice(0, 1000).trim();
  const holder = /^Copyright (?:\(c\) |© )?\d[\d, –-]* (\p{L}.*?)\.?(?: All rights reserved\.?)?$/imu.exec(
    opening,
  );
  const known = LICENCES.find(([, pattern]) => pattern.test(opening))?.[0] ?? creativeCommons(opening);
  return { license: known ?? (opening.split("\n")[0] || undefined), author: holder?.[1] };
}
