//! Parses CommonMark with tables into a rulebook's blocks.

use std::iter::Peekable;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Alignment, Event, OffsetIter, Options, Parser, Tag, TagEnd};

use super::document::{Block, Image, ImageWidth, List, Part, Passage, Table};
use super::masks::{Masked, Unmasked, is_address};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Problem, Severity, Source};
use crate::base::report::Report;
use crate::draw::lengths::length;
use crate::draw::text::{Align, Emphasis};
use crate::layout::Template;

/// The widths that a picture may be given, in millimeters.
const IMAGE_LENGTHS: RangeInclusive<f32> = 2.0..=1200.0;
/// The widths that a picture may be given, in percent.
const IMAGE_PERCENTS: RangeInclusive<f32> = 1.0..=1000.0;
/// The inline HTML that gets a warning. Other words in angle brackets, such as `<name>`, may be meant as text.
const SURPRISING_HTML: [&str; 3] = ["<!--", "<br", "<img"];
const TAB: &str = "    ";

/// A range of bytes in the source.
type Span = Range<usize>;

struct Reader<'a> {
    source: &'a Arc<Source>,
    masked: &'a Masked,
    events: Peekable<OffsetIter<'a>>,
    report: &'a Report,
}

/// Parses a rulebook. The blocks may be incomplete if an error is added to `report`.
pub fn read(source: &Arc<Source>, report: &Report) -> Vec<Block> {
    let masked = Masked::new(&source.text);
    let events = || Parser::new_ext(&masked.text, Options::ENABLE_TABLES).into_offset_iter();
    if let Some(span) = find_too_deep(events()) {
        let limit = limits::RULEBOOK_NESTING;
        let message = message!("rulebook-too-deep", "this lies inside more than {limit} lists, quotes or marks", limit);
        report.add(Problem::new(message, "put fewer inside one another").at(&source.place(span)));
        return Vec::new();
    }
    Reader { source, masked: &masked, events: events().peekable(), report }.blocks()
}

/// Returns the span of the first thing that is nested beyond the limit. The limit keeps the reader's recursion shallow.
fn find_too_deep(events: OffsetIter) -> Option<Span> {
    let mut depth = 0;
    for (event, span) in events {
        match event {
            Event::Start(Tag::Item | Tag::Paragraph) | Event::End(TagEnd::Item | TagEnd::Paragraph) => {}
            Event::Start(_) if depth == limits::RULEBOOK_NESTING => return Some(span),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    None
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }),
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

impl Reader<'_> {
    /// Reads blocks up to the end of their container, and consumes that end too.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some((event, span)) = self.events.peek() {
            // An item of a tight list has its text without a paragraph around it.
            if is_inline(event) {
                let start = span.start;
                let parts = self.parts(Emphasis::default());
                let end = self.events.peek().map_or(self.source.text.len(), |(_, next)| next.end);
                blocks.extend(self.paragraphs(Passage { parts, place: self.source.place(start..end) }));
                continue;
            }
            let Some((event, span)) = self.events.next() else { break };
            if let Event::Start(Tag::Paragraph) = event {
                let passage = self.passage(span);
                blocks.extend(self.paragraphs(passage));
                continue;
            }
            if let Event::Start(Tag::HtmlBlock) = event {
                self.note_html(&span);
            }
            blocks.push(match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    Block::Heading { level: level as usize, passage: self.passage(span) }
                }
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => Block::Verbatim(self.verbatim(span)),
                Event::Start(Tag::BlockQuote(_)) => Block::Quote(self.blocks()),
                Event::Start(Tag::List(first_number)) => Block::List(List { first_number, items: self.items() }),
                Event::Start(Tag::Table(alignments)) => Block::Table(self.table(&alignments, span)),
                Event::Rule => Block::Divider,
                _ => break,
            });
        }
        blocks
    }

    /// Returns a passage as one paragraph, or as two if it starts with pictures that have their line to themselves.
    /// Such pictures are a figure, even with no blank line after them.
    fn paragraphs(&self, mut passage: Passage) -> Vec<Block> {
        let ends_line = |part: &Part| {
            let Part::Image(Image { caption, .. }) = part else { return false };
            let end = caption.place.position().1 + caption.place.text().len();
            self.source.text[end..].trim_start_matches([' ', '\t', '\\']).starts_with(['\n', '\r'])
        };
        let (_, text) = passage.split_images();
        if text.is_empty() {
            return vec![Block::Paragraph(passage)];
        }
        let leading = &passage.parts[..passage.parts.len() - text.len()];
        let Some(last) = leading.iter().rposition(ends_line) else { return vec![Block::Paragraph(passage)] };
        let mut parts = passage.parts.split_off(last + 1);
        if let Part::Words(words, _) = &mut parts[0] {
            *words = words.trim_start().into();
        }
        let text = Passage { parts, place: passage.place.clone() };
        vec![Block::Paragraph(passage), Block::Paragraph(text)]
    }

    fn note_html(&self, span: &Span) {
        let hint = "write it in Markdown, or put it between backticks if it is meant so";
        let problem = Problem::warning(message!("html-in-rules", "HTML is printed as it is typed"), hint);
        self.report.add(problem.at(&self.source.place(span.clone())));
    }

    /// Consumes the start of the next item, row or cell, and returns its span. Returns `None` at the end of their
    /// container.
    fn next_child(&mut self) -> Option<Span> {
        self.events.next().filter(|(event, _)| matches!(event, Event::Start(_))).map(|(_, span)| span)
    }

    fn items(&mut self) -> Vec<Vec<Block>> {
        let mut items = Vec::new();
        while self.next_child().is_some() {
            items.push(self.blocks());
        }
        items
    }

    fn table(&mut self, alignments: &[Alignment], span: Span) -> Table {
        let align = |alignment: &Alignment| match alignment {
            Alignment::None => Align::Start,
            Alignment::Left => Align::Left,
            Alignment::Center => Align::Center,
            Alignment::Right => Align::Right,
        };
        let mut rows = Vec::new();
        while let Some(row_span) = self.next_child() {
            rows.push(self.row(row_span));
        }
        Table { aligns: alignments.iter().map(align).collect(), rows, place: self.source.place(span) }
    }

    fn row(&mut self, span: Span) -> Vec<Passage> {
        let mut cells = Vec::new();
        let mut end = span.start;
        while let Some(cell) = self.next_child() {
            end = end.max(cell.end);
            cells.push(self.passage(cell));
        }
        // The parser passes over cells that have no header.
        let rest = self.masked.text.get(end..span.end).unwrap_or_default();
        if rest.contains(|character: char| character != '|' && !character.is_whitespace()) {
            let message = message!("rulebook-row-too-long", "this row has more cells than its table has columns");
            let problem = Problem::new(message, "add a column to the header, or write a bar in a cell as \\|");
            self.report.add(problem.with_severity(Severity::UnlessDraft).at(&self.source.place(end..span.end)));
        }
        cells
    }

    fn verbatim(&mut self, span: Span) -> Passage {
        let mut text = String::new();
        while let Some((Event::Text(line) | Event::Html(line), span)) = self.events.next() {
            text += &self.as_typed(&line, &span);
        }
        // Spaces that indent or align become no-break spaces, since a run of plain ones would collapse.
        let text = text.replace('\t', TAB).replace("  ", "\u{a0}\u{a0}").replace("\n ", "\n\u{a0}");
        Passage { parts: vec![Part::Literal(text, Emphasis::default())], place: self.source.place(span) }
    }

    fn passage(&mut self, span: Span) -> Passage {
        Passage { parts: self.enclosed(Emphasis::default()), place: self.source.place(span) }
    }

    /// Reads parts up to the end of their container, and consumes that end too.
    fn enclosed(&mut self, emphasis: Emphasis) -> Vec<Part> {
        let parts = self.parts(emphasis);
        self.events.next();
        parts
    }

    /// Reads inline content up to the next event that is not inline.
    fn parts(&mut self, emphasis: Emphasis) -> Vec<Part> {
        let mut parts = Vec::new();
        while let Some((event, span)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let found = match event {
                Event::Text(text) => {
                    self.warn_of_unreadable_picture(&span);
                    self.words(&text, &span, emphasis)
                }
                Event::Code(text) => vec![Part::Literal(self.as_typed(&text, &span), emphasis)],
                Event::InlineHtml(text) => {
                    if SURPRISING_HTML.iter().any(|start| text.starts_with(start)) {
                        self.note_html(&span);
                    }
                    vec![Part::Literal(self.as_typed(&text, &span), emphasis)]
                }
                Event::HardBreak => vec![Part::Words("\n".into(), emphasis)],
                Event::Start(Tag::Emphasis) => self.enclosed(Emphasis { italic: true, ..emphasis }),
                Event::Start(Tag::Strong) => self.enclosed(Emphasis { bold: true, ..emphasis }),
                Event::Start(Tag::Link { dest_url, .. }) => self.link(&dest_url, &span, emphasis),
                Event::Start(Tag::Image { dest_url, title, .. }) => vec![self.image(&dest_url, &title, span)],
                _ => vec![Part::Words(" ".into(), emphasis)],
            };
            // Adjacent words are joined, since the parser cuts text at every bracket and an icon's name must be whole.
            for part in found {
                match (parts.last_mut(), part) {
                    (Some(Part::Words(last, last_emphasis)), Part::Words(text, emphasis))
                        if *last_emphasis == emphasis =>
                    {
                        *last += &text
                    }
                    (_, Part::Words(text, _)) if text.is_empty() => {}
                    (_, part) => parts.push(part),
                }
            }
        }
        parts
    }

    /// Warns of a picture that the parser could not read. The parser gives the `![` of such a picture as a text of its
    /// own.
    fn warn_of_unreadable_picture(&self, span: &Span) {
        let rest = &self.source.text[span.start..];
        let line = rest[..rest.floor_char_boundary(limits::PHRASE_CHARACTERS)].lines().next().unwrap_or_default();
        if self.source.text[span.clone()].starts_with("![") && line.contains("](") {
            let message =
                message!("unreadable-picture", "this is not read as a picture, so it is printed as it is typed");
            let hint = "put a path with spaces between < and >, and a width in quotes: ![](<art/my map.png> \"40mm\")";
            self.report
                .add(Problem::warning(message, hint).at(&self.source.place(span.start..span.start + line.len())));
        }
    }

    /// Splits a text from the parser into its words and its expressions.
    fn words(&self, text: &str, span: &Span, emphasis: Emphasis) -> Vec<Part> {
        let mut parts = Vec::new();
        for unmasked in self.masked.unmask(text, span) {
            match unmasked {
                Unmasked::Text(text) => {
                    if text.contains("{{") {
                        let message =
                            message!("unclosed-braces-in-rules", "this `{{{{` is not closed, so it is printed");
                        let place = self.source.place(span.clone()).narrowed("{{");
                        self.report.add(Problem::warning(message, "close it with `}}` on the same line").at(&place));
                    }
                    parts.push(Part::Words(text, emphasis));
                }
                Unmasked::Expression(span) => {
                    let place = self.source.place(span);
                    match Template::parse(place.text()) {
                        Ok(value) => parts.push(Part::Expression(Located { value, place }, emphasis)),
                        Err(problem) => self.report.add(problem.at(&place)),
                    }
                }
            }
        }
        parts
    }

    /// Returns a text from the parser with its masks undone, and with its expressions left as they are typed.
    fn as_typed(&self, text: &str, span: &Span) -> String {
        let typed = |unmasked: Unmasked| match unmasked {
            Unmasked::Text(text) => text,
            Unmasked::Expression(span) => self.source.text[span].into(),
        };
        self.masked.unmask(text, span).into_iter().map(typed).collect()
    }

    /// Reads a link. Paper cannot be clicked, so an address on the web follows the link's words. A link that leads
    /// nowhere, such as `[stone](2)`, stays text.
    fn link(&mut self, address: &str, span: &Span, emphasis: Emphasis) -> Vec<Part> {
        let address = self.as_typed(address, span);
        let mut parts = self.enclosed(emphasis);
        if !is_address(&address) {
            parts.insert(0, Part::Words("[".into(), emphasis));
            parts.push(Part::Words(format!("]({address})"), emphasis));
            return parts;
        }
        let without_scheme =
            ["https://", "http://", "mailto:"].into_iter().find_map(|scheme| address.strip_prefix(scheme));
        if let Some(without_scheme) = without_scheme {
            let shown = without_scheme.trim_end_matches('/');
            let is_in_words = matches!(&parts[..], [Part::Words(text, _)] if text.contains(shown));
            if !is_in_words {
                parts.push(Part::Literal(format!(" ({shown})"), emphasis));
            }
        }
        parts
    }

    /// Reads an image. Its title is its width if that is a number with a unit. Any other title joins the caption.
    fn image(&mut self, target: &str, title: &str, span: Span) -> Part {
        let target = self.as_typed(target, &span);
        let title = self.as_typed(title, &span);
        let mut caption = self.passage(span);
        let is_width = title.starts_with(|first: char| first.is_ascii_digit())
            && title.matches(char::is_alphabetic).count() <= "mm".len();
        let mut width = None;
        if is_width {
            width =
                self.report.keep(image_width(&title).map_err(|problem| problem.at(&caption.place.narrowed(&title))));
        } else if !title.is_empty() {
            let separator = if caption.parts.is_empty() { "" } else { "\n" };
            caption.parts.push(Part::Words(format!("{separator}{title}"), Emphasis::default()));
        }
        let target = percent_decode_str(&target).decode_utf8_lossy().into();
        Part::Image(Image { target, caption, width })
    }
}

fn image_width(text: &str) -> Result<ImageWidth, Problem> {
    let width = match text.strip_suffix('%') {
        Some(percent) => {
            let percent = percent.trim().parse().ok().filter(|percent| IMAGE_PERCENTS.contains(percent));
            percent.map(|percent: f32| ImageWidth::Share(percent / 100.0))
        }
        None => length(text, None, IMAGE_LENGTHS).ok().map(ImageWidth::Length),
    };
    let hint = "write it like \"40mm\" or \"50%\"; a caption goes between the square brackets";
    width.ok_or_else(|| Problem::new(message!("bad-picture-width", "this is not a picture's width"), hint))
}
