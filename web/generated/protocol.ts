// The engine's types. `RENEW=1 cargo test --lib pages_types` writes this file.

export type Base = { layout: string, file: string, line: number, path: Array<string>, };

export type BoxView = { 
/**
 * Its element's path, with dots.
 */
name: string, 
/**
 * Its left, top, right and bottom, before it is turned.
 */
rect: [number, number, number, number], 
/**
 * The left, top, right and bottom of the room inside its padding.
 */
room: [number, number, number, number], 
/**
 * The SVG matrix that takes `rect` and `room` to the card.
 */
matrix: [number, number, number, number, number, number], 
/**
 * A row, a column or another arrangement places it.
 */
isInFlow: boolean, picture: CropView | null, };

/**
 * Lengths are millimeters.
 */
export type CanvasView = { size: [number, number], bleed: number, 
/**
 * The width and height of the attached pixels, which are RGBA.
 */
pixels: [number, number], 
/**
 * An SVG path.
 */
cut: string, 
/**
 * How far inside the cut the safe zone lies.
 */
inset: number, 
/**
 * In the order drawn.
 */
boxes: Array<BoxView>, layout: LayoutOutline, problems: Array<ProblemView>, };

export type CardTraits = { color: string, ranking: Array<string>, isExpansion: boolean, };

export type ChangeView = { name: string, component: string | null, copies: number, };

export type ChangesView = { print: Array<ChangeView>, takeOut: Array<ChangeView>, warnings: Array<ProblemView>, };

export type Checked = { 
/**
 * Each piece that has problems, with those.
 */
faulty: Array<[number, Array<ProblemView>]>, 
/**
 * The piece to go on with, or `None` after the last.
 */
next: number | null, };

export type ColumnView = { header: string, field: string, 
/**
 * How an expression names it.
 */
reference: string, 
/**
 * Whether all that it holds are numbers.
 */
isNumeric: boolean, };

export type ComponentView = { name: string | null, 
/**
 * The kind and the size are written as in `deck.toml`.
 */
kind: string, size: string, 
/**
 * The width of a piece, over its height.
 */
proportion: number, hasBack: boolean, 
/**
 * Its first piece's place in the deck, and how many it has.
 */
first: number, count: number, };

export type CountRequest = { fields: Array<string>, 
/**
 * The size of a hand, and the expression that its wanted cards meet.
 */
hand: [number, string] | null, };

export type Counted = { 
/**
 * The chart's numbers, as text.
 */
table: string, warnings: Array<ProblemView>, };

export type CropView = { 
/**
 * The picture's width, over its height.
 */
proportion: number, focus: [number, number], zoom: number, };

/**
 * In millimeters. Only the game has slots and an action box.
 */
export type DeckGuides = { trim: GuideRect, safe: GuideRect, action: GuideRect | null, slots: Array<SlotPlace>, radius: number, };

export type DeckView = { title: string, tagline: string, fileStem: string, 
/**
 * The translation that is on show.
 */
language: string | null, 
/**
 * All translations that the project has.
 */
languages: Array<string>, isGame: boolean, isSeeded: boolean, hasExpansion: boolean, components: Array<string>, 
/**
 * The project's own seed. Like any seed it is a text, because JavaScript's numbers cannot hold every one.
 */
ownSeed: string, 
/**
 * Each setting as it is in force.
 */
settings: { [key in string]: string }, limits: { [key in string]: [number, number] }, pictures: Array<PictureListing>, guides: DeckGuides | null, };

export type Detail = "small" | "fine" | "large";

/**
 * An element is known by its `path` in the layout of the side that is open. Lengths are millimeters.
 */
export type Edit = { "type": "move", path: Array<string>, by: [number, number], } | { "type": "resize", path: Array<string>, edges: [number, number, number, number], } | { "type": "turn", path: Array<string>, by: number, } | { "type": "set", path: Array<string>, key: string, value: JsonValue, replacesFormula: boolean, } | { "type": "setSharedPicture", path: Array<string>, key: string, } | { "type": "setFont", path: Array<string>, } | { "type": "setVisibility", path: Array<string>, isHidden: boolean, condition: string | null, } | { "type": "colorBy", path: Array<string>, key: string, field: string, } | { "type": "setLookup", field: string, value: string, key: string, gives: string, } | { "type": "add", parent: Array<string>, kind: ElementKind, words: string, isOnDark: boolean, } | { "type": "remove", path: Array<string>, } | { "type": "rename", path: Array<string>, name: string, } | { "type": "duplicate", path: Array<string>, } | { "type": "place", path: Array<string>, parent: Array<string>, before: string | null, } | { "type": "setPictures", path: Array<string> | null, } | { "type": "crop", path: Array<string>, focus: [number, number], zoom: number, } | { "type": "table", table: number, change: TableChange, } | { "type": "copyTables" } | { "type": "updateTable", path: string, } | { "type": "addComponent", component: NewComponent, } | { "type": "removeComponent", component: number, } | { "type": "setDeckKey", path: Array<string>, value: JsonValue, } | { "type": "addRulebook", text: string, };

export type ElementGuide = { name: string, corners: [[number, number], [number, number], [number, number], [number, number]], file: string, line: number, };

export type ElementKind = "text" | "picture" | "shape" | "row" | "column" | "group";

export type ElementOutline = { path: Array<string>, kind: ElementKind, line: number, 
/**
 * On every piece.
 */
isHidden: boolean, 
/**
 * The expression that says on which pieces it is drawn.
 */
condition: string | null, 
/**
 * A base gives it, so it can be changed here but not removed.
 */
isInherited: boolean, properties: Array<Property>, children: Array<ElementOutline>, };

export type ExportRequest = { 
/**
 * The export's name on the command line.
 */
kind: string, baseUrl: string, hasRulesCards: boolean, 
/**
 * The time in seconds since 1970, which a file for a press must record.
 */
now: number, };

export type GameView = { title: string, tagline: string, fileStem: string, version: string, isGame: boolean, hasBox: boolean, components: Array<ComponentView>, 
/**
 * What a player calls each piece.
 */
pieces: Array<string>, 
/**
 * What a rulebook calls each piece.
 */
ids: Array<string>, fonts: Array<string>, 
/**
 * The path of the rulebook's text.
 */
rulebook: string | null, 
/**
 * The files that the tables are read from.
 */
tables: Array<string>, warnings: Array<ProblemView>, };

export type GuideRect = { x: number, y: number, width: number, height: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type LayoutOutline = { name: string, file: string, 
/**
 * The layout itself. Its only key is `background`.
 */
root: ElementOutline, };

export type LookupView = { field: string, key: string, 
/**
 * Each value of the column, with what it gives.
 */
entries: Array<[string, string]>, };

export type NewComponent = { name: string, 
/**
 * The kind, the cut and the size are written as in `deck.toml`.
 */
kind: string, cut: string, size: string, 
/**
 * The headers of a name, an icon, a text and a number of copies, and then the first rows, in the user's language.
 */
table: Array<[string, string, string, string]>, };

export type Outcome = { 
/**
 * The element that the edit has made or moved.
 */
element: Array<string> | null, };

export type Overview = { errors: Array<ProblemView>, warnings: Array<ProblemView>, 
/**
 * If the project has errors, this is its last version that had none.
 */
deck: DeckView | null, };

/**
 * What can be drawn over a picture. Lengths are millimeters.
 */
export type PictureGuides = { width: number, height: number, elements: Array<ElementGuide>, 
/**
 * An SVG path, or `None` for a plain rectangle.
 */
cut: string | null, 
/**
 * How far inside the cut the safe zone lies.
 */
inset: number, 
/**
 * Those of the game's slots that have a shape.
 */
slots: Array<number>, };

export type PictureKind = "card" | "back" | "box" | "rules";

/**
 * What the page knows of a picture before it is drawn.
 */
export type PictureListing = { 
/**
 * What the engine knows it by.
 */
name: string, kind: PictureKind, 
/**
 * What a player calls its piece.
 */
label: string, component: string | null, 
/**
 * Its piece's place in the deck.
 */
piece: number | null, 
/**
 * How often it will be printed.
 */
copies: number, 
/**
 * How often the game has it.
 */
inGame: number, isShaped: boolean, stamp: string, description: string, 
/**
 * Only a card of the built-in game has these. They are in the cards' language.
 */
traits: CardTraits | null, size: [number, number] | null, };

export type PlayerAnswer = { "ask": "overview", "answer": Overview } | { "ask": "picture", "answer": PictureGuides } | { "ask": "sheetCount", "answer": SheetCount } | { "ask": "sheet", "answer": null } | { "ask": "rules", "answer": { blocks: Array<TextBlock>, lesson: Array<TextBlock>, } } | { "ask": "seed", "answer": { seed: string, isEven: boolean, warnings: Array<ProblemView>, } } | { "ask": "round", "answer": { winner: number, reasons: Array<string>, } } | { "ask": "pdf", "answer": Printed } | { "ask": "font", "answer": null };

export type PlayerQuestion = { "ask": "overview" } | { "ask": "picture", name: string, kind: PictureKind, detail: Detail, } | { "ask": "sheetCount" } | { "ask": "sheet", page: number, detail: Detail, } | { "ask": "rules" } | { "ask": "seed", first: number, } | { "ask": "round", cards: Array<number>, } | { "ask": "pdf" } | { "ask": "font" };

export type Printed = { warnings: Array<ProblemView>, 
/**
 * What the box holds once the PDF is cut, as the PDF lists it. It is `None` for just some pieces.
 */
pieceList: string | null, };

export type ProblemView = { code: string, arguments: { [key in string]: string }, message: string, hint: string, 
/**
 * The whole problem, as the command line shows it.
 */
text: string, file: string | null, line: number | null, isWarning: boolean, 
/**
 * The settings that could mend it.
 */
settings: Array<string>, };

export type Property = { key: string, value: JsonValue, isComputed: boolean, 
/**
 * Where it is written, if that is not in this element.
 */
base: Base | null, 
/**
 * The lookup that its formula starts with.
 */
lookup: LookupView | null, };

export type RowView = { 
/**
 * As a spreadsheet and the messages count it.
 */
number: number, cells: Array<string>, 
/**
 * The place in the deck of the piece that it gives.
 */
piece: number | null, };

export type Settings = { [key in string]: string };

export type SheetCount = { 
/**
 * The number of pieces, with every copy.
 */
pieces: number, 
/**
 * The number of sheets of paper. A sheet that is printed on both sides holds two pages.
 */
sheets: number, isTwoSided: boolean, 
/**
 * So many sheets at the start are folded into a booklet.
 */
bookletSheets: number, 
/**
 * Each page's width and height, and a stamp that changes whenever it does.
 */
pages: Array<[[number, number], string]>, warnings: Array<ProblemView>, };

export type SideOfPiece = "front" | "back" | "box";

export type SlotPlace = { x: number, y: number, low: boolean, };

export type Started = { 
/**
 * The title that the name suggests.
 */
title: string, 
/**
 * What was chosen, and what the designer may want to change.
 */
notes: Array<string>, 
/**
 * The styles that give these files another look. There are none for pictures or a whole project.
 */
styles: Array<string>, };

export type StudioAnswer = { "ask": "open", "answer": null } | { "ask": "put", "answer": null } | { "ask": "upload", "answer": null } | { "ask": "gameFiles", "answer": null } | { "ask": "start", "answer": Started } | { "ask": "samples", "answer": null } | { "ask": "game", "answer": GameView } | { "ask": "canvas", "answer": CanvasView } | { "ask": "thumbnail", "answer": null } | { "ask": "tables", "answer": Array<TableView> } | { "ask": "check", "answer": Checked } | { "ask": "edit", "answer": Outcome } | { "ask": "icons", "answer": Array<[string, string]> } | { "ask": "rulebook", "answer": Array<ProblemView> } | { "ask": "changes", "answer": ChangesView } | { "ask": "print", "answer": Printed } | { "ask": "export", "answer": Array<ProblemView> } | { "ask": "analyze", "answer": Counted } | { "ask": "zip", "answer": null };

export type StudioQuestion = { "ask": "open" } | { "ask": "put" } | { "ask": "upload" } | { "ask": "gameFiles", language: string, } | { "ask": "start", name: string, language: string, style: string | null, } | { "ask": "samples", name: string, language: string, style: string | null, } | { "ask": "game" } | { "ask": "canvas", target: Target, viewport: Viewport, trial: Edit | null, } | { "ask": "thumbnail", target: Target, pixels: number, } | { "ask": "tables", component: number, } | { "ask": "check", first: number, } | { "ask": "edit", target: Target, edit: Edit, } | { "ask": "icons", word: string, } | { "ask": "rulebook" } | { "ask": "changes" } | { "ask": "print", cutFormat: string | null, } | { "ask": "export", request: ExportRequest, } | { "ask": "analyze", request: CountRequest, } | { "ask": "zip", isForPlayers: boolean, };

/**
 * Rows and columns are known by their places in the table's view.
 */
export type TableChange = { "type": "setCells", cells: Array<[number, number, string]>, } | { "type": "addRow", name: string, original: number | null, } | { "type": "removeRows", rows: Array<number>, } | { "type": "addColumn", header: string, } | { "type": "renameColumn", column: number, header: string, } | { "type": "removeColumn", column: number, };

export type TableView = { 
/**
 * Its file, with its sheet. It is `None` for rows that are dealt, which cannot be edited.
 */
name: string | null, columns: Array<ColumnView>, rows: Array<RowView>, };

export type Target = { 
/**
 * The piece's place in the deck.
 */
piece: number, side: SideOfPiece, };

export type TextBlock = { "kind": "heading", level: number, spans: Array<TextSpan>, } | { "kind": "paragraph", spans: Array<TextSpan>, } | { "kind": "list", first: number | null, items: Array<Array<TextBlock>>, } | { "kind": "quote", blocks: Array<TextBlock>, } | { "kind": "table", rows: Array<Array<Array<TextSpan>>>, };

export type TextSpan = { text: string, isBold: boolean, isItalic: boolean, };

export type Viewport = { 
/**
 * Pixels to a millimeter.
 */
density: number, hasBleed: boolean, };
