//! Fills the sheets of a piece that is larger than the paper, with what a parent needs to join them.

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
const LONGEST_JOIN_LABEL: Mm = Mm(80.0);
/// Between the map and what is beside it.
const MAP_PADDING: Mm = Mm(0.6);
const LONGEST_MAP: Mm = Mm(45.0);
const MAP_HERE: Rgb = Rgb([70; 3]);
/// A smaller part of the map is too small for its number.
const SMALLEST_NUMBERED: Mm = Mm(2.6);

/// A piece to print in parts.
pub struct SplitPiece<'a> {
    pub split: &'a Split,
    pub trim: &'a Trim,
    pub bleed: Mm,
    pub sides: PieceSides,
    /// What the caption calls it.
    pub name: RichText,
    /// How to put it together.
    pub help: RichText,
    /// A box has cut lines of its own.
    pub has_outline: bool,
}

/// One sheet for each part. `first` is the number of the first.
pub fn split_sheets(
    deck: &dyn Printable,
    piece: &SplitPiece,
    setup: &SheetSetup,
    first: SheetNumber,
) -> Vec<PrintedSheet> {
    let sheet = |(index, part): (usize, &SplitPart)| {
        let overlay = Scene::default();
        let mut drawer = PartDrawer { deck, piece, part, first: first.sheet, overlay, on_glue_strips: Vec::new() };
        drawer.draw_marks(setup.marks);
        drawer.draw_header(index, SheetNumber { sheet: first.sheet + index, ..first });
        drawer.finish(setup)
    };
    piece.split.parts.iter().enumerate().map(sheet).collect()
}

/// It draws on the paper as that is held to see the piece upright.
struct PartDrawer<'a> {
    deck: &'a dyn Printable,
    piece: &'a SplitPiece<'a>,
    part: &'a SplitPart,
    /// The number of the first part's sheet.
    first: usize,
    overlay: Scene,
    /// Labels that have no room beside the piece, in the paper's millimeters.
    on_glue_strips: Vec<Item>,
}

impl PartDrawer<'_> {
    fn draw_marks(&mut self, marks: Marks) {
        let (split, part) = (self.piece.split, self.part);
        let (own, printed) = (part.own.moved(part.shift), part.printed.moved(part.shift));
        if self.piece.has_outline && marks != Marks::None {
            for edge in self.piece.trim.polygon().edges().filter_map(|edge| clipped(edge, part.printed)) {
                self.overlay.rule(edge.map(|end| end + part.shift), MARK_WIDTH, FAINT_MARK);
            }
        }
        // A join's line lies just off what shows, so that it is cut away or covered.
        let (lines, reach) = (own.inset(-JOIN_WIDTH / 2.0), printed.inset(-OVERSHOOT).intersection(split.room));
        let upright = |x: Mm| [Point::new(x, reach.top), Point::new(x, reach.bottom)];
        let level = |y: Mm| [Point::new(reach.left, y), Point::new(reach.right, y)];
        // A box's own cuts and folds are black and gray.
        let color = if self.piece.has_outline { Rgb::BLACK } else { ACCENT };
        let neighbors = split.neighbors(part);
        if let Some(left) = neighbors.left {
            self.overlay.rule(upright(lines.left), JOIN_WIDTH, color);
            self.label(PrintWord::JoinOver, left, Rect { left: own.left - JOIN_LABEL, right: own.left, ..own });
        }
        if let Some(above) = neighbors.above {
            self.overlay.rule(level(lines.top), JOIN_WIDTH, color);
            self.label(PrintWord::JoinOver, above, Rect { top: own.top - JOIN_LABEL, bottom: own.top, ..own });
        }
        if let Some(right) = neighbors.right {
            self.overlay.dashed(upright(lines.right), JOIN_WIDTH, color);
            let edge = own.right + GLUE_STRIP;
            let left = if edge + JOIN_LABEL <= split.room.right { edge } else { edge - JOIN_LABEL };
            self.label(PrintWord::JoinUnder, right, Rect { left, right: left + JOIN_LABEL, ..own });
        }
        if let Some(below) = neighbors.below {
            self.overlay.dashed(level(lines.bottom), JOIN_WIDTH, color);
            let edge = own.bottom + GLUE_STRIP;
            let top = if edge + JOIN_LABEL <= split.room.bottom { edge } else { edge - JOIN_LABEL };
            self.label(PrintWord::JoinUnder, below, Rect { top, bottom: top + JOIN_LABEL, ..own });
        }
    }

    /// Names a neighbor's sheet in the middle of a strip along a join.
    fn label(&mut self, word: PrintWord, neighbor: usize, strip: Rect) {
        let text = self.deck.words().fill(word, &[("sheet", RichText::of(self.first + neighbor))]);
        let room = Rect::around(
            strip.center(),
            Size::new(strip.width().min(LONGEST_JOIN_LABEL), strip.height().min(LONGEST_JOIN_LABEL)),
        );
        let is_on_art = self.part.printed.moved(self.part.shift).contains(room);
        let mut scene = Scene::default();
        if is_on_art {
            scene.fill(room.corners(), Rgb::WHITE);
        }
        turned_label(&mut scene, self.deck.fonts(), &text, room, turn_along(room), JOIN_TEXT);
        if is_on_art { &mut self.on_glue_strips } else { &mut self.overlay.items }.append(&mut scene.items);
    }

    /// The map comes first, and then the caption over the instructions.
    fn draw_header(&mut self, here: usize, number: SheetNumber) {
        let header = self.piece.split.header;
        let is_level = header.width() > header.height();
        let most = Size::new(header.width().min(LONGEST_MAP), header.height().min(LONGEST_MAP));
        let map = self.map(here, most.rect().inset(MAP_PADDING).size());
        let end = Rect::new(header.at(0.0, 0.0), map.size).inset(-MAP_PADDING * 4.0);
        let words = if is_level { Rect { left: end.right, ..header } } else { Rect { top: end.bottom, ..header } };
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

    /// All the parts with their sheets' numbers, and the one that is `here` filled in.
    fn map(&self, here: usize, most: Size) -> Scene {
        let (parts, joined) = (&self.piece.split.parts, self.piece.split.joined());
        let scale = joined.size().scale_to_fit(most);
        let mut map = Scene::new(joined.size() * scale);
        for (index, part) in parts.iter().enumerate() {
            let cell = Rect::new((part.own.at(0.0, 0.0) - joined.at(0.0, 0.0)) * scale, part.own.size() * scale);
            if index == here {
                map.fill(cell.corners(), MAP_HERE);
            }
            map.trace(Outline::rectangle(cell.inset(MARK_WIDTH / 2.0), Mm::ZERO), MARK_WIDTH, MAP_HERE);
            let side = cell.width().min(cell.height());
            if side >= SMALLEST_NUMBERED {
                let style = TextStyle::new((side * 0.7).min(SMALL_PRINT.size * 1.5)).centered();
                let style = style.colored(if index == here { Rgb::WHITE } else { MAP_HERE });
                label(&mut map, self.deck.fonts(), &RichText::of(self.first + index), cell.inset(-side), style);
            }
        }
        map
    }

    fn finish(self, setup: &SheetSetup) -> PrintedSheet {
        let PartDrawer { piece: SplitPiece { split, trim, bleed, sides: (front, back), .. }, part, .. } = self;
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
        // Labels on the art are part of its picture, since a press's file can lay nothing but lines over one.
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

/// The turn of words that run along a strip.
fn turn_along(strip: Rect) -> f32 {
    if strip.height() > strip.width() { 90.0 } else { 0.0 }
}
