// Rules as text, which any screen and any screen reader can show.

import { type JSX, h } from "preact";

import type { TextBlock, TextSpan } from "../../generated/protocol";

/** The page's title is the only heading of the first level. */
const HEADINGS = ["h2", "h2", "h3"] as const;

function spansOf(spans: TextSpan[]): (JSX.Element | string)[] {
  return spans.map(({ text, isBold, isItalic }, index) => {
    const slanted = isItalic ? <em key={index}>{text}</em> : text;
    return isBold ? <strong key={index}>{slanted}</strong> : slanted;
  });
}

function Block({ block }: { block: TextBlock }): JSX.Element {
  switch (block.kind) {
    case "heading":
      return h(HEADINGS[block.level - 1] ?? "h4", null, spansOf(block.spans));
    case "paragraph":
      return <p>{spansOf(block.spans)}</p>;
    case "quote":
      return (
        <blockquote>
          <RulesText blocks={block.blocks} />
        </blockquote>
      );
    case "list": {
      const items = block.items.map((item, index) => (
        <li key={index}>
          <RulesText blocks={item} />
        </li>
      ));
      return block.first === null ? <ul>{items}</ul> : <ol start={block.first}>{items}</ol>;
    }
    case "table": {
      const row = (cells: TextSpan[][], index: number): JSX.Element => (
        <tr key={index}>{cells.map((cell) => h(index === 0 && cell.length > 0 ? "th" : "td", null, spansOf(cell)))}</tr>
      );
      return (
        <table>
          <tbody>{block.rows.map(row)}</tbody>
        </table>
      );
    }
  }
}

export function RulesText({ blocks }: { blocks: TextBlock[] }): JSX.Element {
  return (
    <>
      {blocks.map((block, index) => (
        <Block key={index} block={block} />
      ))}
    </>
  );
}
