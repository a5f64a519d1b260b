// A few pieces of the project that some files would give.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { toDataUrl } from "../../base/bytes";
import { queueBackgroundJob } from "../../base/background";
import { type Files, ask, existingFiles } from "../../engine/ask";

interface Props {
  load: () => Promise<Files>;
  name: string;
  style?: string;
}

export function Samples({ load, name, style }: Props): JSX.Element {
  const [sources, setSources] = useState<string[]>([]);
  const draw = async (): Promise<void> => {
    const { files } = await ask(
      { ask: "samples", name, language: navigator.language, style: style ?? null },
      {},
      await load(),
    );
    setSources(await Promise.all([...existingFiles(files).values()].map((png) => toDataUrl(png))));
  };
  // What is wrong with the files is said when they are opened.
  useEffect(() => queueBackgroundJob(() => draw().catch(() => undefined)), [style]);
  return (
    <span class="samples">
      {sources.map((source, index) => (
        <img key={index} src={source} alt="" />
      ))}
    </span>
  );
}
