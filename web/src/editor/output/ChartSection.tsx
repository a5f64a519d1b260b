// Counts the pieces, and works out the odds of a hand.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { CountRequest, Counted, ProblemView } from "../../../generated/protocol";
import { toDataUrl } from "../../base/bytes";
import { download } from "../../base/dom";
import { ask, existingFiles, problemsOf } from "../../engine/ask";
import { Dialog } from "../../parts/Dialog";
import { Problems } from "../../parts/Problems";
import { settings } from "../../store/settings";
import { word } from "../../words/word";
import { ComponentMenu } from "../canvas/Workbench";
import { ConditionFields, conditionOn, defaultConditionField } from "../properties/ConditionFields";
import { type Condition, conditionText } from "../properties/formulas";
import { TextInput } from "../properties/inputs";
import { columns, component, game } from "../state";

const DEFAULT_HAND_SIZE = 5;

interface Chart {
  result?: Counted & { name: string; png: Uint8Array; source: string };
  problems: ProblemView[];
}

async function chartFor(request: CountRequest): Promise<Chart> {
  // Odds are of one pile, which is the component that is open.
  const name = game.value.peek()?.isGame ? null : component.peek()?.name;
  const { answer, files } = await ask(
    { ask: "analyze", request },
    { ...settings.peek(), ...(name && { component: name }) },
  );
  const [[file, png]] = existingFiles(files);
  return { result: { ...answer, name: file, png, source: await toDataUrl(png) }, problems: answer.warnings };
}

function ChartDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [field, setField] = useState("");
  const [size, setSize] = useState(DEFAULT_HAND_SIZE);
  const [wanted, setWanted] = useState<Condition | null>(null);
  const [{ result, problems }, setChart] = useState<Chart>({ problems: [] });
  const request: CountRequest = { fields: field ? [field] : [], hand: wanted && [size, conditionText(wanted)] };
  useEffect(() => {
    let isWanted = true;
    void chartFor(request)
      .catch((error: unknown) => ({ problems: problemsOf(error) }))
      .then((chart) => {
        if (isWanted) setChart(chart);
      });
    return () => {
      isWanted = false;
    };
  }, [JSON.stringify(request), component.value?.name]);
  return (
    <Dialog id="chart" title={word("charts")} onClose={onClose}>
      <div class="chart-room">
        <div class="stack">
          <ComponentMenu />
          <label class="field">
            {word("countBy")}
            <select id="count-by" value={field} onChange={(event) => setField(event.currentTarget.value)}>
              <option value="">{word("usual")}</option>
              {columns.value.map((column) => (
                <option key={column.field} value={column.field}>
                  {column.header}
                </option>
              ))}
            </select>
          </label>
          <label class="check">
            <input
              id="odds"
              type="checkbox"
              checked={wanted !== null}
              onChange={(event) =>
                setWanted(event.currentTarget.checked ? conditionOn(field || defaultConditionField()) : null)
              }
            />
            {word("odds")}
          </label>
          {wanted && (
            <div class="field">
              <label for="hand">{word("handSize")}</label>
              <TextInput
                id="hand"
                value={`${size}`}
                step={1}
                onCommit={(text) => setSize(Math.max(1, Math.round(Number(text)) || DEFAULT_HAND_SIZE))}
              />
            </div>
          )}
          {wanted && <ConditionFields id="want" condition={wanted} onChange={setWanted} />}
          <Problems problems={problems} isBrief />
          {result && (
            <button id="download-chart" type="button" onClick={() => download(result.name, result.png)}>
              {word("downloadChart")}
            </button>
          )}
        </div>
        <div>
          {result && <img src={result.source} alt={word("charts")} />}
          {result && (
            <details>
              <summary>{word("asText")}</summary>
              <pre lang="en">{result.table}</pre>
            </details>
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function ChartSection(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <section>
      <h3>{word("charts")}</h3>
      <button id="show-chart" type="button" onClick={() => setOpen(true)}>
        {word("showChart")}
      </button>
      {isOpen && <ChartDialog onClose={() => setOpen(false)} />}
    </section>
  );
}
