//! Typesets a rulebook's blocks as a galley: headings, paragraphs, lists and callouts.

use std::sync::Arc;

use super::context::{Context, Typeface};
use super::document::{Block, List, Part, Passage};
use super::galley::{Backdrop, Bond, Galley, Measure, Slice};
use super::tables::rule;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::outline::Outline;
use crate::draw::scene::{Group, Item, Scene};
use crate::draw::text::{Emphasis, Paragraph, RichText};
use crate::draw::units::{Mm, Point, Rect, Size};

/// The sizes of a heading and of the space above and below it.
struct HeadingRank {
    size: f32,
    above: f32,
    below: f32,
}

// All of these are in font sizes of the body.
const HEADINGS: [HeadingRank; 3] = [
    HeadingRank { size: 1.95, above: 1.4, below: 0.6 },
    HeadingRank { size: 1.38, above: 1.05, below: 0.25 },
    HeadingRank { size: 1.0, above: 0.9, below: 0.1 },
];
const ABOVE_HEADING_RULE: f32 = 0.12;
const HEADING_RULE: f32 = 0.1;
const BETWEEN_PARAGRAPHS: f32 = 0.55;
/// The space around tables, pictures and callouts.
const AROUND_DISPLAYS: f32 = 0.9;
const BETWEEN_ITEMS: f32 = 0.28;
const BULLET_ROOM: f32 = 1.15;
const BULLET_DIAMETER: f32 = 0.36;
/// The diameter of the disc that holds an item's number.
const BADGE_DIAMETER: f32 = 1.2;
const BADGE_NUMBER: f32 = 0.8;
const AFTER_MARKER: f32 = 0.5;
const CALLOUT_PADDING: f32 = 0.55;
const CALLOUT_BAR: f32 = 0.28;
const CODE_SIZE: f32 = 0.9;
const DIVIDER_DOT: f32 = 0.3;
const DIVIDER_PITCH: f32 = 1.2;

/// A table or a box that is shorter than this share of a column is not split.
const SHORT_DISPLAY: f32 = 0.22;
/// A list whose numbers go higher than this has plain numerals instead of badges.
const MAX_BADGE_NUMBER: u64 = 99;
/// Indents leave text at least this share of the width that they are taken from.
const MIN_TEXT_SHARE: f32 = 0.7;
const RING_WIDTH: Mm = Mm(0.22);
const CODE_TINT: Rgb = Rgb([243; 3]);

pub struct Setter<'a> {
    pub context: &'a Context<'a>,
    /// The levels that the headings have, from the largest. A heading's place here is its rank.
    pub levels: Vec<usize>,
}

impl Setter<'_> {
    /// Typesets blocks one below another. `list_depth` is how many lists they lie in.
    pub fn blocks(&self, blocks: &[Block], measure: Measure, list_depth: usize) -> Galley {
        let em = self.context.em;
        let mut galley = Galley::default();
        let between = em * if list_depth > 0 { BETWEEN_ITEMS } else { BETWEEN_PARAGRAPHS };
        for block in blocks {
            let (typeset, around) = match block {
                Block::Heading { level, passage } => {
                    self.heading(&mut galley, *level, passage, measure);
                    continue;
                }
                Block::Paragraph(passage) => self.paragraph(passage, measure, between),
                Block::List(list) => (self.list(list, measure, list_depth), between),
                Block::Table(table) => (self.whole_if_short(self.context.table(table, measure)), em * AROUND_DISPLAYS),
                Block::Quote(blocks) => (self.callout(blocks, measure), em * (AROUND_DISPLAYS + CALLOUT_PADDING)),
                Block::Verbatim(passage) => (self.verbatim(passage, measure), em * (AROUND_DISPLAYS + CALLOUT_PADDING)),
                Block::Divider => (Galley::of(self.divider(measure)), em * AROUND_DISPLAYS),
            };
            // Running text follows its heading as closely as the heading says.
            if !(galley.ends_with_heading() && around == between) {
                galley.add_gap(around);
            }
            galley.append(typeset);
            galley.add_gap(around);
        }
        galley
    }

    /// Keeps a short galley from being split between columns.
    fn whole_if_short(&self, galley: Galley) -> Galley {
        if galley.height() < self.context.column_height * SHORT_DISPLAY { galley.bonded(Bond::Firm) } else { galley }
    }

    /// Appends a heading to `galley`, bonded to whatever follows it.
    fn heading(&self, galley: &mut Galley, level: usize, passage: &Passage, measure: Measure) {
        let context = self.context;
        let rank = self.levels.partition_point(|&known| known < level);
        let HeadingRank { size, above, below } = HEADINGS[rank.min(HEADINGS.len() - 1)];
        let body = context.body();
        let typeface = match rank {
            0 | 1 => context.display(size),
            2 => body.styled(context.em, context.theme.accent, Emphasis { bold: true, italic: false }),
            _ => body.styled(context.em, body.style.color, Emphasis { bold: true, italic: true }),
        };
        let shaped = context.shape_passage(&passage.parts, &passage.place, typeface, measure.is_mirrored);
        let mut lines = context.lines(&shaped, measure);
        if rank == 0 {
            lines.add_gap(context.em * ABOVE_HEADING_RULE);
            lines.push(rule(measure, context.em * HEADING_RULE, context.theme.rule));
        }
        // A heading is one slice, unless it is as long as a paragraph.
        if lines.height() < context.column_height / 2.0 {
            lines = Galley::of(lines.into_slice());
        }
        lines.slices[0].heading = Some((rank, shaped.plain.trim().into()));
        if !galley.ends_with_heading() {
            galley.add_gap(context.em * above);
        }
        galley.append(lines);
        galley.add_gap(context.em * below);
        galley.bond_next(Bond::Firm);
    }

    /// Typesets a paragraph, and returns it with the space that it needs around it.
    fn paragraph(&self, passage: &Passage, measure: Measure, between: Mm) -> (Galley, Mm) {
        let context = self.context;
        let (images, text) = passage.split_images();
        let (mut galley, around) = if images.is_empty() {
            (context.typeset(text, &passage.place, context.running_text(), measure), between)
        } else if text.is_empty() {
            (context.picture_rows(&images, measure), context.em * AROUND_DISPLAYS)
        } else {
            let galley = context.pictures_beside_text(&images, text, &passage.place, context.running_text(), measure);
            (galley, context.em * BETWEEN_PARAGRAPHS)
        };
        // A colon introduces what follows it.
        if matches!(text.last(), Some(Part::Words(words, _)) if words.trim_end().ends_with([':', '：'])) {
            galley.bond_next(Bond::Firm);
        }
        (galley, around)
    }

    /// Splits a measure into the room for a list's marker and the room for its text.
    fn indented(&self, measure: Measure, indent: Mm) -> (Measure, Measure) {
        measure.split(indent.min(measure.width() * (1.0 - MIN_TEXT_SHARE)))
    }

    fn list(&self, list: &List, measure: Measure, list_depth: usize) -> Galley {
        let context = self.context;
        let mut galley = Galley::default();
        let last_number = list.first_number.map(|first| first + list.items.len() as u64 - 1);
        let has_badges = list_depth == 0 && last_number.is_some_and(|last| last <= MAX_BADGE_NUMBER);
        let indent = match last_number {
            None => context.em * BULLET_ROOM,
            Some(_) if has_badges => context.em * (BADGE_DIAMETER + AFTER_MARKER),
            Some(last) => {
                let widest = Paragraph::new(
                    context.body().fonts,
                    &RichText::of(format!("{last}.")),
                    self.number_style().emphasis,
                );
                widest.width(context.em) + context.em * AFTER_MARKER
            }
        };
        for (index, blocks) in list.items.iter().enumerate() {
            // An item that starts with a picture needs no bullet.
            let starts_with_picture =
                matches!(blocks.first(), Some(Block::Paragraph(first)) if !first.split_images().0.is_empty());
            let has_marker = list.first_number.is_some() || !starts_with_picture;
            let (room, rest) = self.indented(measure, if has_marker { indent } else { Mm::ZERO });
            let mut item = self.blocks(blocks, rest, list_depth + 1);
            let line_height = context.em * context.body().leading;
            if item.slices.is_empty() {
                item.push(Slice::new(Vec::new(), line_height));
            }
            let marker = match list.first_number.map(|first| first + index as u64) {
                _ if !has_marker => Vec::new(),
                Some(number) if has_badges => {
                    self.badge(number, room.split(context.em * BADGE_DIAMETER).0.rect(Mm::ZERO, line_height))
                }
                Some(number) => self.numeral(number, room, line_height),
                None => self.bullet(
                    list_depth,
                    room.split(context.em * (BULLET_ROOM - BULLET_DIAMETER)).0.rect(Mm::ZERO, line_height),
                ),
            };
            item.slices[0].items.splice(0..0, marker);
            // Neither the first item nor the last is left alone in a column, if that can be helped.
            let is_second_or_last = index > 0 && (index == 1 || index + 1 == list.items.len());
            galley.bond_next(if is_second_or_last { Bond::Weak } else { Bond::None });
            galley.append(item.bonded(Bond::Weak));
        }
        galley
    }

    fn number_style(&self) -> TextStyle {
        TextStyle::new(self.context.em).bold().colored(self.context.theme.accent)
    }

    /// Returns a disc in the accent color, or a ring if it is not solid.
    fn disc(&self, center: Point, diameter: Mm, is_solid: bool) -> Item {
        let outline = Outline::ellipse(Rect::around(center, Size::new(diameter, diameter)));
        let color = self.context.theme.accent;
        let mut scene = Scene::default();
        if is_solid {
            scene.items.push(Item::Fill { outline, color });
        } else {
            scene.trace(outline, RING_WIDTH, color);
        }
        Item::Group(Group::of(scene.items))
    }

    fn bullet(&self, list_depth: usize, room: Rect) -> Vec<Item> {
        vec![self.disc(room.center(), self.context.em * BULLET_DIAMETER, list_depth == 0)]
    }

    /// Returns an item's number in a disc, or in a ring if ink is to be saved.
    fn badge(&self, number: u64, room: Rect) -> Vec<Item> {
        let em = self.context.em;
        let is_solid = !self.context.job.settings.ink_friendly;
        let mut scene =
            Scene { size: room.size(), items: vec![self.disc(room.center(), em * BADGE_DIAMETER, is_solid)] };
        let style = TextStyle { size: em * BADGE_NUMBER, ..self.number_style().centered() };
        let style = if is_solid { style.colored(Rgb::WHITE) } else { style };
        label(&mut scene, self.context.body().fonts, &RichText::of(number), room, style);
        scene.items
    }

    /// Returns an item's number as plain text with a period.
    fn numeral(&self, number: u64, room: Measure, line_height: Mm) -> Vec<Item> {
        let mut scene = Scene::default();
        let text = if room.is_mirrored { format!(".{number}") } else { format!("{number}.") };
        let style = if room.is_mirrored { self.number_style().right() } else { self.number_style() };
        label(&mut scene, self.context.body().fonts, &RichText::of(text), room.rect(Mm::ZERO, line_height), style);
        scene.items
    }

    /// Puts a tinted box behind a galley.
    fn on_backdrop(&self, mut galley: Galley, backdrop: Backdrop) -> Galley {
        let backdrop = Arc::new(backdrop);
        for slice in &mut galley.slices {
            slice.backdrops.insert(0, backdrop.clone());
        }
        // A box inside this one needs room for its own padding.
        let inner = galley.slices.last().map_or(Mm::ZERO, |last| last.room_above() - backdrop.padding);
        let mut boxed = Galley::default();
        boxed.slices = self.whole_if_short(galley.bonded(Bond::Weak)).slices;
        boxed.add_gap(self.context.em * AROUND_DISPLAYS + backdrop.padding + inner);
        boxed
    }

    /// Typesets a block quote as a tinted box with a bar down its side.
    fn callout(&self, blocks: &[Block], measure: Measure) -> Galley {
        let Context { em, theme, .. } = *self.context;
        let padding = em * CALLOUT_PADDING;
        let side = (padding * 1.5).min(measure.width() * (1.0 - MIN_TEXT_SHARE) / 2.0);
        let inside = measure.split(em * CALLOUT_BAR).1.inset(side);
        let backdrop = Backdrop { measure, tint: theme.tint, bar: Some((theme.accent, em * CALLOUT_BAR)), padding };
        self.on_backdrop(self.blocks(blocks, inside, 0), backdrop)
    }

    fn verbatim(&self, passage: &Passage, measure: Measure) -> Galley {
        let context = self.context;
        let padding = context.em * CALLOUT_PADDING;
        let body = context.body();
        let typeface = Typeface { style: TextStyle { size: context.em * CODE_SIZE, ..body.style }, ..body };
        let inside = Measure { is_mirrored: false, ..measure.inset(padding.min(measure.width() / 4.0)) };
        let tint = if context.job.settings.ink_friendly { Rgb::WHITE } else { CODE_TINT };
        let lines = context.typeset(&passage.parts, &passage.place, typeface, inside);
        self.on_backdrop(lines, Backdrop { measure, tint, bar: None, padding })
    }

    /// Returns three dots, which never start a column.
    fn divider(&self, measure: Measure) -> Slice {
        let em = self.context.em;
        let dot = em * DIVIDER_DOT;
        let center = measure.rect(Mm::ZERO, dot).center();
        let dots = [-1.0, 0.0, 1.0].map(|side| self.disc(center.shifted(side * DIVIDER_PITCH * em.0, 0.0), dot, true));
        Slice { bond: Bond::Firm, ..Slice::new(dots.into(), dot) }
    }
}
