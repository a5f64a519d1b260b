// Writes the preview's page into `web/generated/`, so that building the command needs no Node.js.

import { writeFileSync } from "node:fs";

import { bundle, fillTemplate, styles } from "./bundle";
import { packageNotices } from "./notices";

const { code, inputs } = bundle("preview.tsx");
writeFileSync(
  "web/generated/preview.js",
  `/* Made by web/build/run. It holds these packages:\n\n${packageNotices(inputs)}\n*/\n${code}\n`,
);
writeFileSync(
  "web/generated/preview.html",
  fillTemplate({ head: styles(["base", "player"]), fallback: "", scripts: '<script src="/preview.js"></script>' }),
);
