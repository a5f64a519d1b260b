// Says on which pieces the selected element is drawn.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { ElementOutline } from "../../../generated/protocol";
import { word } from "../../words/word";
import { edit } from "../edit";
import { columns } from "../state";
import { ConditionFields, conditionOn, defaultConditionField } from "./ConditionFields";
import { conditionText, parseCondition } from "./formulas";
import { TextInput } from "./inputs";

export function Visibility({ element: { path, isHidden, condition } }: { element: ElementOutline }): JSX.Element {
  const [isWriting, setWriting] = useState(false);
  const parsed = condition && !isWriting ? parseCondition(condition) : null;
  const set = (text: string | null): Promise<unknown> =>
    edit({ type: "setVisibility", path, isHidden, condition: text || null });
  const onMode = (mode: string): void => {
    const first = conditionOn(defaultConditionField());
    setWriting(mode === "formula");
    if (mode === "all") void set(null);
    if (mode === "some" && first && !(condition && parseCondition(condition))) void set(conditionText(first));
  };
  let mode = "all";
  if (parsed) mode = "some";
  else if (condition || isWriting) mode = "formula";
  useLayoutEffect(() => {
    if (document.activeElement?.id === "shown-on") {
      document.getElementById("section-visibility")?.scrollIntoView({ block: "nearest" });
    }
  }, [mode]);
  return (
    <section id="section-visibility">
      <h3>
        <label for="shown-on">{word("shownOn")}</label>
      </h3>
      <select id="shown-on" value={mode} onChange={(event) => onMode(event.currentTarget.value)}>
        <option value="all">{word("allPieces")}</option>
        <option value="some" disabled={columns.value.length === 0}>
          {word("piecesWhere")}
        </option>
        <option value="formula">{word("formula")}</option>
      </select>
      {parsed && <ConditionFields id="when" condition={parsed} onChange={(changed) => set(conditionText(changed))} />}
      {mode === "formula" && (
        <TextInput id="when-formula" label={word("formula")} value={condition ?? ""} onCommit={set} />
      )}
    </section>
  );
}
