// Writes the preview's page into `web/generated/`, so that building the command needs no Node.js.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { bundle, fillTemplate, styles } from "./bundle";
import { packageNotices } from "./notices";

/** A file that is unchanged keeps its date, since Cargo would otherwise compile the whole crate again. */
function writeIfChanged(path: string, text: string): void {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

const { code, inputs } = bundle("preview.tsx");
writeIfChanged(
  "web/generated/preview.js",
  `/* Made by web/build/run. It holds these packages:\n\n${packageNotices(inputs)}\n*/\n${code}\n`,
);
writeIfChanged(
  "web/generated/preview.html",
  fillTemplate({ head: styles(["base", "player"]), fallback: "", scripts: '<script src="/preview.js"></script>' }),
);
