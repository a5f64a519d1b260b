// Cells as spreadsheets put them on the clipboard: parted by tabs and lines, and quoted if they hold one of those.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;

export function fromClipboard(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(CELL)) {
    // A spreadsheet quotes only a cell that needs it, so other quotes belong to the text.
    const needsQuotes = quoted !== undefined && /[\t\n]|""/.test(quoted);
    rows[rows.length - 1].push(needsQuotes ? quoted.replaceAll('""', '"') : (plain ?? `"${quoted}"`));
    if (end === "") break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

export function toClipboard(rows: string[][]): string {
  const cell = (text: string): string => (/[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => cells.map(cell).join("\t")).join("\n");
}
