//! Reads a rulebook, and lays out its pages with their columns, page numbers and bookmarks.

use std::sync::Arc;

use super::context::Context;
use super::document::Block;
use super::flow::flow;
use super::galley::{Backdrop, Measure, Slice, moved};
use super::game::Game;
use super::markdown;
use super::reading::{TextBlock, text_blocks};
use super::setter::Setter;
use super::settings::RulebookSettings;
use super::theme::Theme;
use super::title::split_title;
use crate::base::folder::{Folder, stem_and_extension};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Source};
use crate::base::report::Report;
use crate::deck::facts::deck_fact;
use crate::draw::color::Rgb;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::{Bookmark, Page, Scene};
use crate::draw::text::{Align, Paragraph, RichText, reads_from_the_right};
use crate::draw::units::{Mm, POINTS_PER_MM, Point, Rect, Size, safe_zone};
use crate::layout::Job;

/// Pairs of a column's width in millimeters and the body's font size in points. Other widths are interpolated.
const BODY_POINTS: [(f32, f32); 4] = [(50.0, 7.0), (62.0, 8.5), (85.0, 9.7), (170.0, 11.0)];
/// A margin, as a share of the page's shorter side.
const MARGIN_SHARE: f32 = 0.075;
/// Nothing comes closer than this to what the printer cannot reach.
const CLEARANCE: Mm = Mm(2.0);
/// On a card, the text stays this far inside the safe zone.
const INSIDE_SAFE_ZONE: Mm = Mm(0.8);
/// The gap between two columns, as a share of the width inside the margins.
const GUTTER_SHARE: f32 = 0.04;
// These are in font sizes of the body.
/// The eye loses its way on a longer line.
const MAX_LINE_WIDTH: f32 = 41.0;
const MIN_LINE_WIDTH: f32 = 8.0;
const FOOTER_HEIGHT: f32 = 1.3;
const FOOTER_SIZE: f32 = 0.78;
const ABOVE_FOOTER: f32 = 1.0;
/// A page's text must have at least this height.
const MIN_TEXT_HEIGHT: f32 = 8.0;

pub struct Rulebook {
    pub settings: RulebookSettings,
    /// The path of the Markdown file, which may be a translation.
    pub path: String,
    source: Arc<Source>,
    blocks: Vec<Block>,
}

/// What a rulebook is set on.
#[derive(Clone, Copy)]
pub enum PageFormat {
    /// Pages of this size, for a printer that needs this margin.
    Paper { size: Size, margin: Mm },
    /// Sides of cards.
    Cards(Size),
}

impl PageFormat {
    fn more_room(self) -> &'static str {
        match self {
            PageFormat::Paper { .. } => "fewer columns or larger pages",
            PageFormat::Cards(_) => "larger cards for the rules",
        }
    }
}

/// A rulebook after it has been typeset.
pub struct SetRulebook {
    /// There is at least one page.
    pub pages: Vec<Page>,
    /// The rulebook is read from right to left.
    pub is_mirrored: bool,
}

/// Where the columns lie on each page.
struct Grid {
    size: Size,
    /// The area of the columns. The footer lies below it.
    text: Rect,
    footer: Rect,
    columns: usize,
    column_width: Mm,
    gutter: Mm,
    /// The body's font size.
    em: Mm,
}

/// Returns the body's font size for a column of this width.
fn body_size(column: Mm) -> Mm {
    let next = BODY_POINTS.iter().position(|(width, _)| *width > column.0).unwrap_or(BODY_POINTS.len() - 1).max(1);
    let (narrow, small) = BODY_POINTS[next - 1];
    let (wide, large) = BODY_POINTS[next];
    let share = ((column.0 - narrow) / (wide - narrow)).clamp(0.0, 1.0);
    Mm((small + (large - small) * share) / POINTS_PER_MM)
}

impl Grid {
    fn new(format: PageFormat, settings: &RulebookSettings) -> Grid {
        let (size, room, columns, font_size) = match format {
            PageFormat::Paper { size, margin } => {
                let margin = (size.width.min(size.height) * MARGIN_SHARE).max(margin + CLEARANCE);
                (size, size.rect().inset(margin), settings.columns.value, settings.font_size)
            }
            PageFormat::Cards(size) => (size, safe_zone(size).inset(INSIDE_SAFE_ZONE), 1, None),
        };
        let gutter = room.width() * GUTTER_SHARE;
        let widest = (room.width() + gutter) / columns as f32 - gutter;
        let em = font_size.unwrap_or_else(|| body_size(widest));
        let column_width = widest.min(em * MAX_LINE_WIDTH);
        let spare = (widest - column_width) * columns as f32 / 2.0;
        let room = Rect { left: room.left + spare, right: room.right - spare, ..room };
        let footer = Rect { top: room.bottom - em * FOOTER_HEIGHT, ..room };
        let above_footer = if matches!(format, PageFormat::Cards(_)) { Mm::ZERO } else { em * ABOVE_FOOTER };
        Grid {
            size,
            text: Rect { bottom: footer.top - above_footer, ..room },
            footer,
            columns,
            column_width,
            gutter,
            em,
        }
    }

    fn column_left(&self, column: usize, is_mirrored: bool) -> Mm {
        let place = if is_mirrored { self.columns - 1 - column } else { column };
        self.text.left + (self.column_width + self.gutter) * place as f32
    }
}

impl Rulebook {
    /// Returns the rules as text to read on a screen.
    pub fn text(&self, game: &dyn Game) -> Vec<TextBlock> {
        text_blocks(&self.blocks, game)
    }

    /// Reads and parses the Markdown file. For the language `de`, `rules.de.md` is read instead of `rules.md` if it
    /// exists. Returns `None` after adding the reason to `report`.
    pub fn read(
        folder: &Folder,
        settings: &RulebookSettings,
        language: Option<&str>,
        report: &Report,
    ) -> Option<Rulebook> {
        let untranslated = &settings.text.value;
        let (_, extension) = stem_and_extension(untranslated);
        let translation = language
            .and_then(|code| folder.find(&format!("{}{code}.{extension}", untranslated.strip_suffix(extension)?)));
        let path = translation.unwrap_or_else(|| untranslated.clone());
        let source = report.keep(folder.text(&path).map_err(|problem| problem.at(&settings.text.place)))?;
        if source.text.chars().count() > limits::RULEBOOK_CHARACTERS {
            let limit = limits::RULEBOOK_CHARACTERS;
            let message = message!("rulebook-too-long", "the rulebook is over the limit of {limit} characters", limit);
            report.add(Problem::new(message, "shorten it").at(&settings.text.place));
            return None;
        }
        if source.text.trim().is_empty() {
            let message =
                message!("empty-rulebook", "{file} is empty, so the rulebook is only a title", file = source.name);
            report.add(Problem::warning(message, "write the rules there, in Markdown").at(&settings.text.place));
        }
        Some(Rulebook { settings: settings.clone(), blocks: markdown::read(&source, report), path, source })
    }

    /// Typesets the rulebook, and notes its problems in `job`.
    pub fn typeset(&self, game: &dyn Game, format: PageFormat, job: &Job) -> SetRulebook {
        let grid = Grid::new(format, &self.settings);
        let is_mirrored = reads_from_the_right(&self.source.text);
        if grid.column_width < grid.em * MIN_LINE_WIDTH || grid.text.height() < grid.em * MIN_TEXT_HEIGHT {
            let message = message!(
                "rulebook-without-room",
                "pages of {size} leave the rulebook's text too little room",
                size = grid.size
            );
            let problem = Problem::new(message, format!("use {}", format.more_room()));
            job.note(problem.at(&self.settings.columns.place), None);
            return SetRulebook { pages: vec![Page::of(Scene::new(grid.size))], is_mirrored };
        }
        let theme = Theme::of(game, &self.settings, job);
        let folder = self.path.rfind('/').map_or("", |slash| &self.path[..=slash]);
        let more_room = format.more_room();
        let context = Context {
            game,
            job,
            theme: &theme,
            em: grid.em,
            column_height: grid.text.height(),
            folder,
            more_room,
            has_reported_letters: false.into(),
        };
        let (title, blocks) = split_title(&self.blocks, &deck_fact(game.facts(), "title").to_string());
        let measure = |width: Mm| Measure { left: Mm::ZERO, right: width, is_mirrored };
        let title = context.title_block(title, &self.settings.text.place, measure(grid.text.width()));
        let galley =
            Setter { context: &context, levels: heading_levels(blocks) }.blocks(blocks, measure(grid.column_width), 0);
        let tallest_slice = galley.slices.iter().map(|slice| slice.room_above() + slice.height).fold(Mm::ZERO, Mm::max);
        if title.height.max(tallest_slice) > grid.text.height() {
            let message =
                message!("taller-than-page", "a title or a table's header is taller than the rulebook's pages");
            job.note(
                Problem::new(message, format!("shorten it, or use {more_room}")).at(&self.settings.text.place),
                None,
            );
        }
        let pages = self.paginate(title, galley.slices, &context, &grid, format, is_mirrored);
        SetRulebook { pages, is_mirrored }
    }

    /// Puts the title block and the slices on pages, with their footers and bookmarks.
    fn paginate(
        &self,
        title: Slice,
        slices: Vec<Slice>,
        context: &Context,
        grid: &Grid,
        format: PageFormat,
        is_mirrored: bool,
    ) -> Vec<Page> {
        let page_columns = flow(&slices, grid.columns, grid.text.height(), title.height);
        let mut pages = Vec::new();
        let mut slices = slices.into_iter();
        let mut title = Some(title);
        for (index, ranges) in page_columns.iter().enumerate() {
            let mut page = Page::of(Scene::new(grid.size));
            let top = grid.text.top + title.as_ref().map_or(Mm::ZERO, |title| title.height);
            if let Some(title) = title.take() {
                place_column(&mut page, vec![title], grid.text.at(0.0, 0.0));
            }
            for (column, range) in ranges.iter().enumerate() {
                let corner = Point::new(grid.column_left(column, is_mirrored), top);
                place_column(&mut page, slices.by_ref().take(range.len()).collect(), corner);
            }
            let (page_number, is_left_page) = match format {
                PageFormat::Paper { .. } => ((index + 1).to_string(), self.settings.is_booklet && index % 2 == 1),
                PageFormat::Cards(_) => (format!("{}/{}", index + 1, page_columns.len()), false),
            };
            // A booklet has its numbers at the outer edges.
            draw_footer(&mut page.scene, context, grid.footer, &page_number, is_mirrored != is_left_page);
            pages.push(page);
        }
        for (number, bookmark) in pages.iter_mut().flat_map(|page| &mut page.bookmarks).enumerate() {
            bookmark.number = number;
        }
        pages
    }
}

/// Returns the levels of the headings among these blocks, each once and in ascending order.
fn heading_levels(blocks: &[Block]) -> Vec<usize> {
    let level = |block: &Block| if let Block::Heading { level, .. } = block { Some(*level) } else { None };
    let mut levels: Vec<usize> = blocks.iter().filter_map(level).collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

/// Draws one column's slices over their backdrops, with its top left at `corner`, and adds its bookmarks to the page.
fn place_column(page: &mut Page, slices: Vec<Slice>, corner: Point) {
    let Some(first) = slices.first() else { return };
    let mut items = Vec::new();
    let mut bottom = first.room_above() - first.gap;
    if let Some(header) = &first.header {
        items.push(moved(header.items.clone(), Point::new(Mm::ZERO, bottom - header.height)));
    }
    // Each backdrop with its top and its bottom.
    let mut backdrops: Vec<(Arc<Backdrop>, Mm, Mm)> = Vec::new();
    for (number, slice) in slices.into_iter().enumerate() {
        let top = bottom + slice.gap;
        bottom = top + slice.height;
        let mut padding: Mm = slice.backdrops.iter().map(|backdrop| backdrop.padding).sum();
        let header = if number == 0 { slice.room_above() - padding } else { Mm::ZERO };
        for backdrop in &slice.backdrops {
            match backdrops.iter_mut().rfind(|(known, ..)| Arc::ptr_eq(known, backdrop)) {
                Some((.., end)) => *end = bottom + padding,
                None => backdrops.push((backdrop.clone(), top - header - padding, bottom + padding)),
            }
            padding = padding - backdrop.padding;
        }
        if let Some((rank, title)) = slice.heading {
            // The bookmarks are numbered once all the pages are made.
            page.bookmarks.push(Bookmark { number: 0, rank, title, at: corner + Point::new(Mm::ZERO, top) });
        }
        items.push(moved(slice.items, Point::new(Mm::ZERO, top)));
    }
    let mut boxes = Scene::default();
    for (backdrop, top, bottom) in backdrops {
        boxes.fill(backdrop.measure.rect(top, bottom - top).corners(), backdrop.tint);
        if let Some((color, width)) = backdrop.bar {
            boxes.fill(backdrop.measure.split(width).0.rect(top, bottom - top).corners(), color);
        }
    }
    boxes.items.extend(items);
    page.scene.items.push(moved(boxes.items, corner));
}

/// Draws the page's number at the end of the line, and as much of the game's title, version and credit as fits before
/// it.
fn draw_footer(scene: &mut Scene, context: &Context, room: Rect, number: &str, is_mirrored: bool) {
    const NUMBER_ROOM: f32 = 3.0;
    let fonts = context.body().fonts;
    let style = TextStyle::new(context.em * FOOTER_SIZE).colored(Rgb::GRAY);
    let (start, end) = if is_mirrored { (Align::Right, Align::Left) } else { (Align::Left, Align::Right) };
    let facts = ["title", "version", "credit"].map(|name| deck_fact(context.game.facts(), name));
    let fits = |text: &RichText| {
        Paragraph::new(fonts, text, style.emphasis).width(style.size) <= room.width() - context.em * NUMBER_ROOM
    };
    let mut candidates = (1..=facts.len()).rev().map(|count| RichText::listed(facts[..count].iter().cloned(), " · "));
    let words = candidates.find(fits).unwrap_or_default();
    label(scene, fonts, &words, room, TextStyle { align: start, ..style });
    label(
        scene,
        fonts,
        &RichText::of(number),
        room,
        TextStyle { align: end, ..style.bold().colored(context.theme.accent) },
    );
}
