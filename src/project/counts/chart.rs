//! The counts as a chart: a panel of bars for each field. A curve's bars are stacked in the colors of the first field of words.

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
const LINE: f32 = 1.45;
/// The share of its slot that a bar fills, and the most room that a slot takes.
const BAR_SHARE: f32 = 0.72;
const WIDEST_SLOT: Mm = Mm(20.0);
const TALLEST_SLOT: Mm = Mm(11.0);
/// Bars that lie on their side have their names and their numbers in these shares of the width.
const NAME_SHARE: f32 = 0.27;
const NUMBER_SHARE: f32 = 0.2;
const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 26;
const MOST_PANELS: usize = 36;

struct Bar {
    name: RichText,
    number: String,
    /// From its foot on.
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
    let mut sections: Vec<(Option<&ComponentCounts>, Vec<Panel>)> = Vec::new();
    if counts.components.len() > 1 && counts.odds.is_none() {
        sections.push((None, vec![painter.components_panel(&counts.components)]));
    }
    for component in counts.components.iter().filter(|component| !component.fields.is_empty()) {
        sections.push((Some(component), painter.field_panels(component)));
    }
    sections.extend(counts.odds.as_ref().map(|odds| (None, vec![painter.odds_panel(odds)])));
    let mut panels: Vec<Panel> = Vec::new();
    for (component, own) in sections {
        let name = component.and_then(|component| component.name.as_ref()).filter(|_| counts.components.len() > 1);
        let named = |heading| RichText::listed([painter.text(name.map_or("", |name| name)), heading], " · ");
        panels.extend(own.into_iter().map(|panel| Panel { heading: named(panel.heading.clone()), ..panel }));
    }
    if panels.is_empty() {
        panels.push(painter.components_panel(&counts.components));
    }
    panels.truncate(MOST_PANELS);

    let columns = (panels.len() as f32).sqrt().ceil() as usize;
    let step = Size::new(PANEL.width + GAP, PANEL.height + GAP);
    let width = step.width * columns as f32 - GAP;
    let title_room = Rect::new(Point::new(MARGIN, MARGIN - GAP / 2.0), Size::new(width, TITLE.size * LINE));
    let total_room = Rect { top: title_room.bottom, bottom: title_room.bottom + SECTION.size, ..title_room };
    let top = total_room.bottom + GAP;
    let bottom = top + step.height * panels.len().div_ceil(columns) as f32 - GAP;
    painter.scene.size = Size::new(width + MARGIN * 2.0, bottom + MARGIN);
    painter.scene.fill(painter.scene.size.rect().inset(-GAP).corners(), PAPER);
    painter.label(&painter.text(&counts.title), title_room, TITLE);
    let total = RichText::listed([painter.text(&counts.version), painter.total(counts.pieces())], " · ");
    painter.label(&total, total_room, TextStyle { size: HEADING.size, ..NOTE });
    for (place, panel) in panels.iter().enumerate() {
        let corner =
            Point::new(MARGIN + step.width * (place % columns) as f32, top + step.height * (place / columns) as f32);
        painter.draw_panel(panel, Rect::new(corner, PANEL));
    }
    painter.scene
}

/// Whole numbers that no piece has get an empty bar, so that a gap in a curve shows.
fn missing_numbers(before: &Field, after: &Field, room: usize) -> std::ops::Range<i64> {
    let gap = before.as_whole().zip(after.as_whole()).map(|(before, after)| before + 1..after);
    gap.filter(|gap| gap.end - gap.start <= room as i64).unwrap_or_default()
}

impl Painter<'_> {
    fn text(&self, text: &str) -> RichText {
        RichText::of(text.replace(char::is_control, " ").replace(&self.fonts.missing(text)[..], "?"))
    }

    fn total(&self, pieces: usize) -> RichText {
        self.words.fill(PrintWord::CountsTotal, &[("count", RichText::of(pieces))])
    }

    fn label(&mut self, text: &RichText, room: Rect, style: TextStyle) {
        label(&mut self.scene, self.fonts, text, room, style);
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
        // Only a field in which each piece has one value can part a bar.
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
        let number = |count: usize| match is_upright {
            true => count.to_string(),
            false => format!("{count} · {:.0}%", 100.0 * count as f64 / pieces as f64),
        };
        let most = if is_upright { MOST_COLUMNS } else { MOST_ROWS };
        let (shown, rest) =
            field.values.split_at(if field.values.len() > most { most - 1 } else { field.values.len() });
        let mut bars: Vec<Bar> = Vec::new();
        for (place, count) in shown.iter().enumerate() {
            let room = most.saturating_sub(bars.len() + shown.len() - place + rest.len());
            if is_upright && place > 0 {
                let empty = |number| Bar { name: RichText::of(number), number: String::new(), parts: Vec::new() };
                bars.extend(missing_numbers(&shown[place - 1].value, &count.value, room).map(empty));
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
        const VISIBLE: f64 = 0.0005;
        let bar = |held: usize| Bar {
            name: RichText::of(held),
            number: percent(odds.chances[held]),
            parts: vec![(odds.chances[held], if held == 0 { PALE } else { NEUTRAL })],
        };
        let is_shown = |held: &usize| odds.possible().len() <= MOST_ROWS || odds.chances[*held] >= VISIBLE;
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
        let note = Rect { top: heading.bottom, bottom: heading.bottom + NOTE.size * LINE, ..inside };
        self.label(&panel.heading, heading, HEADING);
        self.label(&panel.note, note, NOTE);
        let longest = panel.bars.iter().map(Bar::length).fold(f64::MIN_POSITIVE, f64::max);
        match panel.is_upright {
            true => self.draw_columns(&panel.bars, longest, Rect { top: note.bottom, ..inside }),
            false => self.draw_rows(&panel.bars, longest, Rect { top: heading.bottom + GAP / 2.0, ..inside }),
        }
    }

    fn draw_columns(&mut self, bars: &[Bar], longest: f64, room: Rect) {
        let (slot, line) = ((room.width() / bars.len() as f32).min(WIDEST_SLOT), LABEL.size * LINE);
        let (ground, first) = (room.bottom - line, room.center().x - slot * bars.len() as f32 / 2.0);
        let tallest = ground - room.top - line;
        for (place, bar) in bars.iter().enumerate() {
            let column = Rect { left: first + slot * place as f32, right: first + slot * (place + 1) as f32, ..room };
            let (side, mut top) = (slot * (1.0 - BAR_SHARE) / 2.0, ground);
            for &(length, color) in bar.parts.iter().filter(|(length, _)| *length > 0.0) {
                let bottom = top;
                top = bottom - tallest * (length / longest) as f32;
                self.scene
                    .fill(Rect { left: column.left + side, right: column.right - side, top, bottom }.corners(), color);
            }
            self.label(
                &RichText::of(&bar.number),
                Rect { top: top - line, bottom: top, ..column },
                LABEL.bold().centered(),
            );
            self.label(&bar.name, Rect { top: ground, ..column }, LABEL.centered().colored(Rgb::GRAY));
        }
        self.scene.rule([Point::new(room.left, ground), Point::new(room.right, ground)], Mm(0.3), AXIS);
    }

    fn draw_rows(&mut self, bars: &[Bar], longest: f64, room: Rect) {
        let slot = (room.height() / bars.len() as f32).min(TALLEST_SLOT);
        let room = Rect::around(room.center(), Size::new(room.width(), slot * bars.len() as f32));
        let (foot, widest) = (room.at(NAME_SHARE, 0.0).x, room.width() * (1.0 - NAME_SHARE - NUMBER_SHARE));
        for (place, bar) in bars.iter().enumerate() {
            let row =
                Rect { top: room.top + slot * place as f32, bottom: room.top + slot * (place + 1) as f32, ..room };
            let (side, mut right) = (slot * (1.0 - BAR_SHARE) / 2.0, foot);
            for &(length, color) in bar.parts.iter().filter(|(length, _)| *length > 0.0) {
                let left = right;
                right += widest * (length / longest) as f32;
                self.scene.fill(Rect { left, right, top: row.top + side, bottom: row.bottom - side }.corners(), color);
            }
            self.label(&bar.name, Rect { right: foot - GAP / 2.0, ..row }, LABEL.right());
            self.label(&RichText::of(&bar.number), Rect { left: right + GAP / 3.0, ..row }, LABEL.bold());
        }
    }
}
