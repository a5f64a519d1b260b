//! Fills the sheets of a piece that is larger than the paper, and adds the lines and labels for joining them.

use std::sync::Arc;

use super::printable::Printable;
use super::printed_sheet::{FAINT_MARK, MARK_WIDTH, PieceSides, PrintedSheet, SMALL_PRINT, SheetNumber, caption};
use super::sheet::{GLUE_STRIP, JOIN_LABEL, Marks, SheetSetup, Split, SplitPart};
use super::words::PrintWord;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::lettering::{TextStyle, label, turned_label};
use crate::draw::outline::Outline;
use crate::draw::polygon::clipped;
use crate::draw::scene::{Item, Line, Placed, Scene};
use crate::draw::text::RichText;
use crate::draw::transform::{mapped, turned_at};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

const JOIN_WIDTH: Mm = Mm(0.2);
/// A join's line runs on past the piece by this much, to lay a ruler against.
const OVERSHOOT: Mm = Mm(3.0);
const JOIN_TEXT: TextStyle = TextStyle::new(Mm(2.6)).centered();
const MAX_JOIN_LABEL: Mm = Mm(80.0);
/// The space around the map, which is a small diagram of all the parts.
const MAP_PADDING: Mm = Mm(0.6);
const MAX_MAP_SIDE: Mm = Mm(45.0);
const MAP_COLOR: Rgb = Rgb([70; 3]);
/// A part of the map with a shorter side has no room for its number.
const MIN_NUMBERED_SIDE: Mm = Mm(2.6);

/// A piece to print in parts.
pub struct SplitPiece<'a> {
    pub split: &'a Split,
    pub trim: &'a Trim,
    pub bleed: Mm,
    pub sides: PieceSides,
    /// The piece's name in the caption.
    pub name: RichText,
    /// The instructions for joining the parts.
    pub help: RichText,
    /// Whether to draw the piece's cut line. This is false for a box, which has cut lines of its own.
    pub has_outline: bool,
}

/// Returns one sheet for each part of a piece. `first` is the number of the first sheet.
pub fn split_sheets(
    deck: &dyn Printable,
    piece: &SplitPiece,
    setup: &SheetSetup,
    first: SheetNumber,
) -> Vec<PrintedSheet> {
    let mut sheets = Vec::new();
    for (index, part) in piece.split.parts.iter().enumerate() {
        let overlay = Scene::default();
        let mut drawer =
            PartDrawer { deck, piece, part, first_sheet: first.sheet, overlay, on_glue_strips: Vec::new() };
        drawer.draw_marks(setup.marks);
        drawer.draw_header(index, SheetNumber { sheet: first.sheet + index, ..first });
        sheets.push(drawer.finish(setup));
    }
    sheets
}

/// Draws the sheet of one part. Its coordinates are those of the paper when it is held with the piece upright.
struct PartDrawer<'a> {
    deck: &'a dyn Printable,
    piece: &'a SplitPiece<'a>,
    part: &'a SplitPart,
    /// The number of the first part's sheet.
    first_sheet: usize,
    overlay: Scene,
    /// Labels that have no room beside the piece, in the paper's millimeters.
    on_glue_strips: Vec<Item>,
}

impl PartDrawer<'_> {
    /// Draws the cut line, and a line with a label for each join.
    fn draw_marks(&mut self, marks: Marks) {
        let split = self.piece.split;
        let part = self.part;
        let own = part.own.moved(part.shift);
        let printed = part.printed.moved(part.shift);
        if self.piece.has_outline && marks != Marks::None {
            for edge in self.piece.trim.polygon().edges().filter_map(|edge| clipped(edge, part.printed)) {
                self.overlay.rule(edge.map(|end| end + part.shift), MARK_WIDTH, FAINT_MARK);
            }
        }
        // A join's line lies just outside the visible area, so that it is cut away or covered.
        let lines = own.inset(-JOIN_WIDTH / 2.0);
        let reach = printed.inset(-OVERSHOOT).intersection(split.room);
        let vertical = |x: Mm| [Point::new(x, reach.top), Point::new(x, reach.bottom)];
        let horizontal = |y: Mm| [Point::new(reach.left, y), Point::new(reach.right, y)];
        // A box's joins get a color, since its own cuts and folds are black and gray.
        let color = if self.piece.has_outline { Rgb::BLACK } else { ACCENT };
        let neighbors = split.neighbors(part);
        if let Some(left) = neighbors.left {
            self.overlay.rule(vertical(lines.left), JOIN_WIDTH, color);
            self.label(PrintWord::JoinOver, left, Rect { left: own.left - JOIN_LABEL, right: own.left, ..own });
        }
        if let Some(above) = neighbors.above {
            self.overlay.rule(horizontal(lines.top), JOIN_WIDTH, color);
            self.label(PrintWord::JoinOver, above, Rect { top: own.top - JOIN_LABEL, bottom: own.top, ..own });
        }
        if let Some(right) = neighbors.right {
            self.overlay.dashed(vertical(lines.right), JOIN_WIDTH, color);
            let edge = own.right + GLUE_STRIP;
            let left = if edge + JOIN_LABEL <= split.room.right { edge } else { edge - JOIN_LABEL };
            self.label(PrintWord::JoinUnder, right, Rect { left, right: left + JOIN_LABEL, ..own });
        }
        if let Some(below) = neighbors.below {
            self.overlay.dashed(horizontal(lines.bottom), JOIN_WIDTH, color);
            let edge = own.bottom + GLUE_STRIP;
            let top = if edge + JOIN_LABEL <= split.room.bottom { edge } else { edge - JOIN_LABEL };
            self.label(PrintWord::JoinUnder, below, Rect { top, bottom: top + JOIN_LABEL, ..own });
        }
    }

    /// Names a neighbor's sheet in the middle of a strip along a join.
    fn label(&mut self, word: PrintWord, neighbor: usize, strip: Rect) {
        let text = self.deck.words().fill(word, &[("sheet", RichText::of(self.first_sheet + neighbor))]);
        let room = Rect::around(
            strip.center(),
            Size::new(strip.width().min(MAX_JOIN_LABEL), strip.height().min(MAX_JOIN_LABEL)),
        );
        let is_on_art = self.part.printed.moved(self.part.shift).contains(room);
        let mut scene = Scene::default();
        if is_on_art {
            scene.fill(room.corners(), Rgb::WHITE);
        }
        turned_label(&mut scene, self.deck.fonts(), &text, room, turn_along(room), JOIN_TEXT);
        let layer = if is_on_art { &mut self.on_glue_strips } else { &mut self.overlay.items };
        layer.append(&mut scene.items);
    }

    /// Draws the map, and after it the caption above the instructions.
    fn draw_header(&mut self, current: usize, number: SheetNumber) {
        let header = self.piece.split.header;
        let is_horizontal = header.width() > header.height();
        let max_size = Size::new(header.width().min(MAX_MAP_SIDE), header.height().min(MAX_MAP_SIDE));
        let map = self.map(current, max_size.rect().inset(MAP_PADDING).size());
        let map_area = Rect::new(header.at(0.0, 0.0), map.size).inset(-MAP_PADDING * 4.0);
        let words = if is_horizontal {
            Rect { left: map_area.right, ..header }
        } else {
            Rect { top: map_area.bottom, ..header }
        };
        if self.piece.split.parts.len() > 1 {
            self.overlay.put(map, header.at(0.0, 0.0) + Point::new(MAP_PADDING, MAP_PADDING));
        }
        let lines = [caption(self.deck, self.piece.name.clone(), number, words), self.piece.help.clone()];
        turned_label(
            &mut self.overlay,
            self.deck.fonts(),
            &RichText::listed(lines, "\n"),
            words,
            turn_along(header),
            SMALL_PRINT,
        );
    }

    /// Draws all the parts with their sheet numbers, and fills in the part at the index `current`.
    fn map(&self, current: usize, max_size: Size) -> Scene {
        let parts = &self.piece.split.parts;
        let joined = self.piece.split.joined();
        let scale = joined.size().scale_to_fit(max_size);
        let mut map = Scene::new(joined.size() * scale);
        for (index, part) in parts.iter().enumerate() {
            let cell = Rect::new((part.own.at(0.0, 0.0) - joined.at(0.0, 0.0)) * scale, part.own.size() * scale);
            if index == current {
                map.fill(cell.corners(), MAP_COLOR);
            }
            map.trace(Outline::rectangle(cell.inset(MARK_WIDTH / 2.0), Mm::ZERO), MARK_WIDTH, MAP_COLOR);
            let side = cell.width().min(cell.height());
            if side >= MIN_NUMBERED_SIDE {
                let style = TextStyle::new((side * 0.7).min(SMALL_PRINT.size * 1.5)).centered();
                let style = style.colored(if index == current { Rgb::WHITE } else { MAP_COLOR });
                label(&mut map, self.deck.fonts(), &RichText::of(self.first_sheet + index), cell.inset(-side), style);
            }
        }
        map
    }

    /// Places the part's front and back on the sheet, and turns the overlay into the paper's coordinates.
    fn finish(self, setup: &SheetSetup) -> PrintedSheet {
        let part = self.part;
        let SplitPiece { split, trim, bleed, sides: (front, back), .. } = self.piece;
        let mirrored = Rect {
            left: trim.size.width - part.printed.right,
            right: trim.size.width - part.printed.left,
            ..part.printed
        };
        let clip = |trim: &Trim, shown: Rect| {
            let outline = trim.silhouette(*bleed).filter(|_| !trim.is_rectangle())?;
            Some(outline.transformed(turned_at(Point::default() - shown.at(0.0, 0.0), 0.0)))
        };
        let on_paper = part.printed.moved(part.shift);
        let mut face = Scene::part_of(front.clone(), part.printed);
        // Labels on the art become part of its picture, since a PDF/X file can draw only lines over a picture.
        if !self.on_glue_strips.is_empty() {
            face.put(
                Scene { size: Size::default(), items: self.on_glue_strips },
                Point::default() - on_paper.at(0.0, 0.0),
            );
        }
        let face = Placed::new(face, mapped(split.to_paper, on_paper.center())).turned(split.turn);
        let back = back.as_ref().map(|back| Arc::new(Scene::part_of(back.clone(), mirrored)));

        let mut sheet = PrintedSheet::new(setup, Mm::ZERO, None);
        sheet.add(setup, face, back, [clip(trim, part.printed), clip(trim.reversed(), mirrored)]);
        sheet.overlay.items.extend(self.overlay.items.into_iter().map(|item| match item {
            Item::Line(line) => Item::Line(Line { outline: line.outline.transformed(split.to_paper), ..line }),
            Item::Scene(placed) => Item::Scene(Placed {
                center: mapped(split.to_paper, placed.center),
                turn: placed.turn + split.turn,
                ..placed
            }),
            other => other,
        }));
        sheet
    }
}

/// Returns the rotation, in degrees, of text that runs along a strip.
fn turn_along(strip: Rect) -> f32 {
    if strip.height() > strip.width() { 90.0 } else { 0.0 }
}
