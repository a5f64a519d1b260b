//! Draws the counts as a chart, with a panel of bars for each field.
//!
//! The bars are stacked by the first field that has a few words as its values, with a color for each word.

use super::odds::Odds;
use super::report::{decimal, percent};
use super::summary::Counts;
use super::tally::{ComponentCounts, FieldCounts, ValueCount};
use crate::base::hints::excerpt;
use crate::deck::field::Field;
use crate::deck::words::Words;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::outline::Outline;
use crate::draw::scene::{Item, Scene};
use crate::draw::text::{Fonts, RichText};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::print::words::PrintWord;

pub const CHART_DPI: f32 = 170.0;
const PAPER: Rgb = Rgb([246, 244, 239]);
const AXIS: Rgb = Rgb([200, 198, 192]);
const NEUTRAL: Rgb = Rgb([70, 92, 120]);
const PALE: Rgb = Rgb([186, 192, 200]);
/// Okabe and Ito's colors, which color-blind readers can tell apart.
const SERIES: [Rgb; 7] = [
    Rgb([0, 114, 178]),
    Rgb([230, 159, 0]),
    Rgb([0, 158, 115]),
    Rgb([213, 94, 0]),
    Rgb([204, 121, 167]),
    Rgb([86, 180, 233]),
    Rgb([240, 228, 66]),
];

const MARGIN: Mm = Mm(9.0);
const GAP: Mm = Mm(5.0);
const PANEL: Size = Size::mm(112.0, 70.0);
const PANEL_CORNER: Mm = Mm(2.5);
const PADDING: Mm = Mm(5.0);
const TITLE: TextStyle = TextStyle::new(Mm(10.0)).bold();
const SECTION: TextStyle = TextStyle::new(Mm(6.5)).bold();
const HEADING: TextStyle = TextStyle::new(Mm(5.4)).bold();
const NOTE: TextStyle = TextStyle::new(Mm(4.0)).colored(Rgb::GRAY);
const LABEL: TextStyle = TextStyle::new(Mm(3.9));
/// A line of text is this many font sizes tall.
const LINE_HEIGHT: f32 = 1.45;
/// The share of its slot that a bar fills.
const BAR_SHARE: f32 = 0.72;
const MAX_SLOT_WIDTH: Mm = Mm(20.0);
const MAX_SLOT_HEIGHT: Mm = Mm(11.0);
/// Bars that lie on their side have their names and their numbers in these shares of the width.
const NAME_SHARE: f32 = 0.27;
const NUMBER_SHARE: f32 = 0.2;
const MAX_ROWS: usize = 12;
const MAX_COLUMNS: usize = 26;
const MAX_PANELS: usize = 36;

struct Bar {
    name: RichText,
    number: String,
    /// The length and the color of each stacked segment, from the baseline on.
    parts: Vec<(f64, Rgb)>,
}

impl Bar {
    fn length(&self) -> f64 {
        self.parts.iter().map(|(length, _)| length).sum()
    }
}

struct Panel {
    heading: RichText,
    note: RichText,
    bars: Vec<Bar>,
    is_upright: bool,
}

struct Painter<'a> {
    fonts: &'a Fonts,
    words: &'a Words,
    scene: Scene,
}

pub fn chart(counts: &Counts, fonts: &Fonts, words: &Words) -> Scene {
    let mut painter = Painter { fonts, words, scene: Scene::default() };
    let panels = painter.panels(counts);
    let columns = (panels.len() as f32).sqrt().ceil() as usize;
    let step = Size::new(PANEL.width + GAP, PANEL.height + GAP);
    let width = step.width * columns as f32 - GAP;
    let title_room = Rect::new(Point::new(MARGIN, MARGIN - GAP / 2.0), Size::new(width, TITLE.size * LINE_HEIGHT));
    let total_room = Rect { top: title_room.bottom, bottom: title_room.bottom + SECTION.size, ..title_room };
    let top = total_room.bottom + GAP;
    let bottom = top + step.height * panels.len().div_ceil(columns) as f32 - GAP;
    painter.scene.size = Size::new(width + MARGIN * 2.0, bottom + MARGIN);
    painter.scene.fill(painter.scene.size.rect().inset(-GAP).corners(), PAPER);
    painter.label(&painter.text(&counts.title), title_room, TITLE);
    let total = RichText::listed([painter.text(&counts.version), painter.total(counts.pieces())], " · ");
    painter.label(&total, total_room, TextStyle { size: HEADING.size, ..NOTE });
    for (index, panel) in panels.iter().enumerate() {
        let corner =
            Point::new(MARGIN + step.width * (index % columns) as f32, top + step.height * (index / columns) as f32);
        painter.draw_panel(panel, Rect::new(corner, PANEL));
    }
    painter.scene
}

/// Returns the whole numbers between two values, if there are at most `room` of them. They get empty bars, so that a
/// gap in a curve shows.
fn missing_numbers(before: &Field, after: &Field, room: usize) -> std::ops::Range<i64> {
    let gap = before.as_whole().zip(after.as_whole()).map(|(before, after)| before + 1..after);
    gap.filter(|gap| gap.end - gap.start <= room as i64).unwrap_or_default()
}

impl Painter<'_> {
    /// Makes a text printable: a control character becomes a space, and a letter that the fonts lack becomes `?`.
    fn text(&self, text: &str) -> RichText {
        RichText::of(text.replace(char::is_control, " ").replace(&self.fonts.missing(text)[..], "?"))
    }

    fn total(&self, pieces: usize) -> RichText {
        self.words.fill(PrintWord::CountsTotal, &[("count", RichText::of(pieces))])
    }

    fn label(&mut self, text: &RichText, room: Rect, style: TextStyle) {
        label(&mut self.scene, self.fonts, text, room, style);
    }

    /// Returns the chart's panels. There is always at least one.
    fn panels(&self, counts: &Counts) -> Vec<Panel> {
        let has_several_components = counts.components.len() > 1;
        let titled = |component: &str, panel: Panel| Panel {
            heading: RichText::listed([self.text(component), panel.heading], " · "),
            ..panel
        };
        let mut panels = Vec::new();
        if has_several_components && counts.odds.is_none() {
            panels.push(titled("", self.components_panel(&counts.components)));
        }
        for component in counts.components.iter().filter(|component| !component.fields.is_empty()) {
            let name = match &component.name {
                Some(name) if has_several_components => name.as_str(),
                _ => "",
            };
            panels.extend(self.field_panels(component).into_iter().map(|panel| titled(name, panel)));
        }
        if let Some(odds) = &counts.odds {
            panels.push(titled("", self.odds_panel(odds)));
        }
        if panels.is_empty() {
            panels.push(self.components_panel(&counts.components));
        }
        panels.truncate(MAX_PANELS);
        panels
    }

    fn components_panel(&self, components: &[ComponentCounts]) -> Panel {
        let bar = |component: &ComponentCounts| Bar {
            name: self.text(component.name.as_deref().unwrap_or_default()),
            number: component.pieces.to_string(),
            parts: vec![(component.pieces as f64, NEUTRAL)],
        };
        let heading = self.total(components.iter().map(|component| component.pieces).sum());
        Panel { heading, note: RichText::default(), bars: components.iter().map(bar).collect(), is_upright: false }
    }

    fn field_panels(&self, component: &ComponentCounts) -> Vec<Panel> {
        // Only a field in which each piece has one value can split a bar into colors.
        let can_color = |field: &&FieldCounts| {
            let pieces: usize = field.values.iter().map(|count| count.pieces).sum();
            !field.is_curve() && field.values.len() <= SERIES.len() && pieces == component.pieces
        };
        let series = component.fields.iter().find(can_color);
        component.fields.iter().map(|field| self.field_panel(field, series, component.pieces)).collect()
    }

    fn field_panel(&self, field: &FieldCounts, series: Option<&FieldCounts>, pieces: usize) -> Panel {
        let is_upright = field.is_curve();
        let parts = |count: &ValueCount| {
            let Some(series) = series else { return vec![(count.pieces as f64, NEUTRAL)] };
            let part = |(group, color): (&ValueCount, Rgb)| {
                let shared = count.rows.iter().filter(|row| group.rows.binary_search(row).is_ok());
                (shared.map(|(_, copies)| *copies as f64).sum(), if group.value.is_blank() { PALE } else { color })
            };
            series.values.iter().zip(SERIES).map(part).collect()
        };
        let number = |count: usize| {
            if is_upright {
                count.to_string()
            } else {
                format!("{count} · {:.0}%", 100.0 * count as f64 / pieces as f64)
            }
        };
        let max_bars = if is_upright { MAX_COLUMNS } else { MAX_ROWS };
        let (shown, rest) =
            field.values.split_at(if field.values.len() > max_bars { max_bars - 1 } else { field.values.len() });
        let mut bars: Vec<Bar> = Vec::new();
        for (index, count) in shown.iter().enumerate() {
            let room = max_bars.saturating_sub(bars.len() + shown.len() - index + rest.len());
            if is_upright && index > 0 {
                let empty = |number| Bar { name: RichText::of(number), number: String::new(), parts: Vec::new() };
                bars.extend(missing_numbers(&shown[index - 1].value, &count.value, room).map(empty));
            }
            let name = match &count.value {
                value if value.is_blank() => self.words.get(PrintWord::CountsBlank),
                value => self.text(&excerpt(&value.to_string())),
            };
            bars.push(Bar { name, number: number(count.pieces), parts: parts(count) });
        }
        if !rest.is_empty() {
            let others: usize = rest.iter().map(|count| count.pieces).sum();
            let name = self.words.get(PrintWord::CountsOthers);
            bars.push(Bar { name, number: number(others), parts: vec![(others as f64, PALE)] });
        }
        let average =
            |[mean, _]: [f64; 2]| self.words.fill(PrintWord::CountsAverage, &[("value", RichText::of(decimal(mean)))]);
        let heading = self.text(&field.name.replace('_', " "));
        Panel { heading, note: field.averages().map(average).unwrap_or_default(), bars, is_upright }
    }

    fn odds_panel(&self, odds: &Odds) -> Panel {
        /// A smaller chance has no bar that could be seen.
        const MIN_VISIBLE_CHANCE: f64 = 0.0005;
        let bar = |held: usize| Bar {
            name: RichText::of(held),
            number: percent(odds.chances[held]),
            parts: vec![(odds.chances[held], if held == 0 { PALE } else { NEUTRAL })],
        };
        let is_shown = |held: &usize| odds.possible().len() <= MAX_ROWS || odds.chances[*held] >= MIN_VISIBLE_CHANCE;
        let hand = self.words.fill(PrintWord::CountsOdds, &[("hand", RichText::of(odds.hand))]);
        Panel {
            heading: RichText::listed([hand, self.text(&odds.wanted)], ": "),
            note: self.words.fill(PrintWord::CountsAtLeastOne, &[("percent", RichText::of(percent(odds.at_least(1))))]),
            bars: odds.possible().filter(is_shown).map(bar).collect(),
            is_upright: true,
        }
    }

    fn draw_panel(&mut self, panel: &Panel, room: Rect) {
        self.scene.items.push(Item::Fill { outline: Outline::rectangle(room, PANEL_CORNER), color: Rgb::WHITE });
        let inside = room.inset(PADDING);
        let heading = Rect { top: inside.top - GAP / 4.0, bottom: inside.top + HEADING.size, ..inside };
        let note = Rect { top: heading.bottom, bottom: heading.bottom + NOTE.size * LINE_HEIGHT, ..inside };
        self.label(&panel.heading, heading, HEADING);
        self.label(&panel.note, note, NOTE);
        let longest = panel.bars.iter().map(Bar::length).fold(f64::MIN_POSITIVE, f64::max);
        if panel.is_upright {
            self.draw_columns(&panel.bars, longest, Rect { top: note.bottom, ..inside });
        } else {
            self.draw_rows(&panel.bars, longest, Rect { top: heading.bottom + GAP / 2.0, ..inside });
        }
    }

    fn draw_columns(&mut self, bars: &[Bar], longest: f64, room: Rect) {
        let slot = (room.width() / bars.len() as f32).min(MAX_SLOT_WIDTH);
        let line = LABEL.size * LINE_HEIGHT;
        let baseline = room.bottom - line;
        let first = room.center().x - slot * bars.len() as f32 / 2.0;
        let tallest = baseline - room.top - line;
        for (index, bar) in bars.iter().enumerate() {
            let column = Rect { left: first + slot * index as f32, right: first + slot * (index + 1) as f32, ..room };
            let margin = slot * (1.0 - BAR_SHARE) / 2.0;
            let mut top = baseline;
            for &(length, color) in bar.parts.iter().filter(|(length, _)| *length > 0.0) {
                let bottom = top;
                top = bottom - tallest * (length / longest) as f32;
                self.scene.fill(
                    Rect { left: column.left + margin, right: column.right - margin, top, bottom }.corners(),
                    color,
                );
            }
            self.label(
                &RichText::of(&bar.number),
                Rect { top: top - line, bottom: top, ..column },
                LABEL.bold().centered(),
            );
            self.label(&bar.name, Rect { top: baseline, ..column }, LABEL.centered().colored(Rgb::GRAY));
        }
        self.scene.rule([Point::new(room.left, baseline), Point::new(room.right, baseline)], Mm(0.3), AXIS);
    }

    fn draw_rows(&mut self, bars: &[Bar], longest: f64, room: Rect) {
        let slot = (room.height() / bars.len() as f32).min(MAX_SLOT_HEIGHT);
        let room = Rect::around(room.center(), Size::new(room.width(), slot * bars.len() as f32));
        let baseline = room.at(NAME_SHARE, 0.0).x;
        let widest = room.width() * (1.0 - NAME_SHARE - NUMBER_SHARE);
        for (index, bar) in bars.iter().enumerate() {
            let row =
                Rect { top: room.top + slot * index as f32, bottom: room.top + slot * (index + 1) as f32, ..room };
            let margin = slot * (1.0 - BAR_SHARE) / 2.0;
            let mut right = baseline;
            for &(length, color) in bar.parts.iter().filter(|(length, _)| *length > 0.0) {
                let left = right;
                right += widest * (length / longest) as f32;
                self.scene
                    .fill(Rect { left, right, top: row.top + margin, bottom: row.bottom - margin }.corners(), color);
            }
            self.label(&bar.name, Rect { right: baseline - GAP / 2.0, ..row }, LABEL.right());
            self.label(&RichText::of(&bar.number), Rect { left: right + GAP / 3.0, ..row }, LABEL.bold());
        }
    }
}
