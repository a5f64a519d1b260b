//! The context that every part of a rulebook is typeset with. It evaluates a passage's expressions, finds its icons and
//! pictures, and breaks it into lines.

use std::cell::Cell;
use std::sync::Arc;

use super::document::{Image, Part};
use super::galley::{Bond, Galley, Measure, Slice};
use super::game::Game;
use super::theme::Theme;
use crate::base::folder::project_path;
use crate::base::hints::{excerpt, suggest};
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem, Severity};
use crate::deck::field::{Field, Record};
use crate::draw::art::{Art, StatedSize};
use crate::draw::color::Rgb;
use crate::draw::lettering::{IconSpot, TextStyle, draw_text_line};
use crate::draw::scene::{Item, Picture, Scene};
use crate::draw::text::{
    Align, Emphasis, Fonts, Hyphenation, Icon, IconForm, Paragraph, RichText, Span, Typesetting, is_right_to_left,
};
use crate::draw::units::{MM_PER_INCH, Mm, POINTS_PER_MM, Point, Rect, Size};
use crate::layout::{Job, Scope, Template, draft_mark, missing_letters};

const PIECE_PREFIX: &str = "piece:";
/// Marks a picture in a sentence, whose "path" is this character and an index. No icon's path starts with it.
const INLINE_PREFIX: char = ':';
const RIGHT_TO_LEFT_MARK: &str = "\u{200f}";
/// A bitmap's own size is its size at this many pixels per inch.
const BITMAP_DPI: f32 = 150.0;
/// The pixels per inch of an SVG whose size is stated in pixels.
const SVG_DPI: f32 = 96.0;
/// A picture that is missing leaves a mark of this size in a draft.
const MISSING_PICTURE: Size = Size::mm(25.0, 25.0);
/// Icons are a little smaller than on a card, since running text has many.
const ICON_SCALE: f32 = 0.92;
/// A word that is too wide for its line shrinks, and gets a warning below this size.
pub const SMALLEST_TEXT: Mm = Mm(6.0 / POINTS_PER_MM);

/// How one kind of text looks.
#[derive(Clone, Copy)]
pub struct Typeface<'a> {
    pub fonts: &'a Fonts,
    pub style: TextStyle,
    /// The distance from one baseline to the next, in font sizes.
    pub leading: f32,
    pub hyphenation: Option<Hyphenation>,
}

/// A passage whose text is shaped, and ready to be broken into lines.
pub struct ShapedPassage<'a> {
    pub paragraph: Paragraph,
    /// The text without its emphasis and pictures, for bookmarks.
    pub plain: String,
    style: TextStyle,
    /// The pictures that stand in the passage's sentences.
    pictures: Vec<Arc<Scene>>,
    place: &'a Place,
    /// The passage's table has been reported as too wide, so its words need no warnings of their own.
    pub is_in_squeezed_table: bool,
}

/// What every part of a rulebook is set with.
pub struct Context<'a> {
    pub game: &'a dyn Game,
    pub job: &'a Job,
    pub theme: &'a Theme,
    /// The body's font size, which every other size follows.
    pub em: Mm,
    pub column_height: Mm,
    /// The folder of the Markdown file, which is empty or ends in a slash.
    pub folder: &'a str,
    /// Advice on how to give the text more room, to be used in hints.
    pub more_room: &'static str,
    /// Missing letters have been reported already. They are reported once, and not for each paragraph.
    pub has_reported_letters: Cell<bool>,
}

pub fn is_piece(image: &Image) -> bool {
    image.target.starts_with(PIECE_PREFIX)
}

impl<'a> Context<'a> {
    const BODY_LEADING: f32 = 1.38;
    const HEADING_LEADING: f32 = 1.18;

    pub fn body(&self) -> Typeface<'a> {
        Typeface {
            fonts: &self.theme.body_fonts,
            style: TextStyle::new(self.em),
            leading: Context::BODY_LEADING,
            hyphenation: None,
        }
    }

    /// Returns the body's typeface as paragraphs have it, which may be justified and hyphenated.
    pub fn running_text(&self) -> Typeface<'a> {
        Typeface { hyphenation: self.theme.hyphenation, ..self.body().aligned(self.theme.align) }
    }

    /// Returns the heading font in the accent color, `scale` times as large as the body.
    pub fn display(&self, scale: f32) -> Typeface<'a> {
        let emphasis = Emphasis { bold: self.theme.has_bold_headings, italic: false };
        let style = TextStyle { emphasis, ..TextStyle::new(self.em * scale).colored(self.theme.accent) };
        Typeface { fonts: &self.theme.heading_fonts, style, leading: Context::HEADING_LEADING, hyphenation: None }
    }

    pub fn note(&self, problem: Problem, place: &Place) {
        self.job.note(problem.at(place), None);
    }

    /// Returns `text` with its icons and with `[replace]` applied. If that fails, notes why and returns it as typed.
    fn prose(&self, text: &str, place: &Place) -> RichText {
        self.keep(self.game.design().prose(text), place).unwrap_or_else(|| RichText::of(text))
    }

    /// Evaluates and shapes the parts of a passage. `place` is blamed for its problems.
    pub fn shape_passage<'p>(
        &self,
        parts: &[Part],
        place: &'p Place,
        typeface: Typeface,
        is_mirrored: bool,
    ) -> ShapedPassage<'p> {
        let mut text = RichText::default();
        let mut pictures = Vec::new();
        for part in parts {
            match part {
                Part::Words(words, emphasis) => append(&mut text, &self.prose(words, place), *emphasis),
                Part::Literal(words, emphasis) => text.push_emphasized(words, *emphasis),
                Part::Expression(template, emphasis) => append(&mut text, &self.evaluate(template), *emphasis),
                Part::Image(image) => {
                    let path = format!("{INLINE_PREFIX}{}", pictures.len());
                    text.push_icon(Icon { path, form: IconForm::Plain, word: String::new() });
                    pictures.push(self.picture(image));
                }
            }
        }
        let plain = text.to_string();
        if let Some((problem, first)) = missing_letters(typeface.fonts, &plain)
            && !self.has_reported_letters.replace(true)
        {
            self.note(problem, &place.narrowed(&first.to_string()));
        }
        // A sentence that starts with a foreign name is still read from the right, and so is a row of icons.
        let has_letters = |span: &Span| matches!(span, Span::Text(words, _) if words.contains(char::is_alphabetic));
        if is_mirrored && (plain.contains(is_right_to_left) || !text.spans().iter().any(has_letters)) {
            text = RichText::joined([RichText::of(RIGHT_TO_LEFT_MARK), text], "");
        }
        let setting =
            Typesetting { emphasis: typeface.style.emphasis, letter_spacing: 0.0, hyphenation: typeface.hyphenation };
        let mut paragraph = Paragraph::typeset(typeface.fonts, &text, setting);
        paragraph.line_height = typeface.leading;
        ShapedPassage { paragraph, plain, style: typeface.style, pictures, place, is_in_squeezed_table: false }
    }

    /// Breaks a passage into lines, bonded so that neither the first nor the last is left alone in a column.
    pub fn lines(&self, shaped: &ShapedPassage, measure: Measure) -> Galley {
        let ShapedPassage { paragraph, style, .. } = shaped;
        let lines = paragraph.lines(style.size, measure.width(), style.align);
        let count = lines.len();
        let height = style.size * paragraph.line_height;
        let mut galley = Galley::default();
        let baseline = style.size * (paragraph.line_height + paragraph.cap_height) / 2.0;
        for (index, line) in lines.into_iter().enumerate() {
            let size = style.size.min((measure.width() + Rect::ROUNDING) / line.width.max(f32::EPSILON));
            if size < style.size.min(SMALLEST_TEXT) && !shaped.is_in_squeezed_table {
                self.note_wide_word(shaped);
            }
            let share = style.align.share(line.is_right_to_left || measure.is_mirrored);
            let origin = Point::new(measure.left + (measure.width() - size * line.width) * share, baseline);
            let mut items = Vec::new();
            for spot in draw_text_line(&mut items, line, origin, size, TextStyle { size, ..*style }) {
                items.extend(self.icon(&IconSpot { size: spot.size * ICON_SCALE, ..spot }, shaped));
            }
            let is_second_or_last = index > 0 && (index == 1 || index + 1 == count);
            galley.bond_next(if is_second_or_last { Bond::Firm } else { Bond::None });
            galley.push(Slice::new(items, height));
        }
        galley
    }

    /// Shapes a passage and breaks it into lines.
    pub fn typeset(&self, parts: &[Part], place: &Place, typeface: Typeface, measure: Measure) -> Galley {
        self.lines(&self.shape_passage(parts, place, typeface, measure.is_mirrored), measure)
    }

    fn note_wide_word(&self, shaped: &ShapedPassage) {
        let word = shaped.paragraph.widest_word().0;
        let message =
            message!("word-too-wide", "`{word}` has shrunk so far that it is hard to read", word = excerpt(word));
        let hint = format!("it has no place to break; add a space or a soft hyphen, or use {}", self.more_room);
        self.note(Problem::warning(message, hint), &shaped.place.narrowed(word));
    }

    /// Returns the items for an icon or for a picture in a sentence. An icon that cannot be read leaves a mark.
    fn icon(&self, spot: &IconSpot, shaped: &ShapedPassage) -> Vec<Item> {
        let mut scene = Scene::default();
        let room = Rect::around(spot.center, Size::new(spot.size, spot.size));
        let inline = spot.icon.path.strip_prefix(INLINE_PREFIX).and_then(|index| index.parse::<usize>().ok());
        match inline.map(|index| &shaped.pictures[index]) {
            Some(picture) => scene.fit(picture.clone(), room, f32::MAX),
            None => scene.items.push(self.named_icon(spot, shaped).map_or_else(|| draft_mark(room), Item::Picture)),
        }
        scene.items
    }

    fn named_icon(&self, spot: &IconSpot, shaped: &ShapedPassage) -> Option<Picture> {
        let design = self.game.design();
        self.keep_art(spot.art(&design.assets.pictures), shaped.place)?;
        let color = design.icon_color(shaped.style.color);
        spot.colored(&design.assets.pictures, color, self.job.settings.ink_friendly).ok()
    }

    /// Notes the error or the warnings from loading a picture, and returns the picture if it was loaded.
    fn keep_art(&self, loaded: Result<Arc<Art>, Problem>, place: &Place) -> Option<Arc<Art>> {
        let art = self.keep(loaded, place)?;
        for warning in &art.warnings {
            self.job.note(warning.clone(), None);
        }
        Some(art)
    }

    /// Returns the value, or notes the problem at `place` and returns `None`.
    fn keep<T>(&self, result: Result<T, Problem>, place: &Place) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.note(problem, place);
                None
            }
        }
    }

    /// Returns a picture or a piece at its own size. If it is missing, notes the problem and returns a mark.
    pub fn picture(&self, image: &Image) -> Arc<Scene> {
        let place = &image.caption.place.narrowed(&image.target);
        let found = match image.target.strip_prefix(PIECE_PREFIX) {
            Some(name) => {
                let piece = self.game.piece(name).map_err(|problem| problem.with_severity(Severity::UnlessDraft));
                self.keep(piece, place)
            }
            None => self.keep_art(self.picture_file(&image.target), place).map(|art| Arc::new(scene_of(art))),
        };
        found.unwrap_or_else(|| {
            Arc::new(Scene { size: MISSING_PICTURE, items: vec![draft_mark(MISSING_PICTURE.rect())] })
        })
    }

    /// Loads a picture by its path from the Markdown file's folder, as Markdown editors write it, or else from the
    /// project's folder, as layouts do.
    fn picture_file(&self, target: &str) -> Result<Arc<Art>, Problem> {
        if target.contains("://") {
            let message = message!("picture-on-the-web", "a picture cannot come from the web");
            let problem = Problem::new(message, "save it in the project, and give a path like art/setup.png");
            return Err(problem.with_severity(Severity::UnlessDraft));
        }
        let pictures = &self.game.design().assets.pictures;
        let beside = match target.strip_prefix("../") {
            Some(rest) if self.folder.matches('/').count() == 1 => rest.into(),
            _ => format!("{}{target}", self.folder),
        };
        pictures.get(&project_path(if pictures.has(&beside) { &beside } else { target })?, false)
    }

    /// Evaluates a `{{ }}`. If that fails, notes the problem and returns no text.
    fn evaluate(&self, Located { value: template, place }: &Located<Template>) -> RichText {
        let facts = self.game.facts();
        let known: Vec<&str> = facts.keys().map(String::as_str).collect();
        let unknown = template.inputs().map(|input| input.name()).find(|name| !known.contains(name));
        let result = if let Some(name) = unknown {
            Err(unknown_name(name, &known))
        } else if let Some(problem) = dotted_path_problem(facts, place.text()) {
            Err(problem)
        } else {
            template.evaluate(&Scope { row: None, facts, loop_names: Vec::new() })
        };
        match self.keep(result, place).unwrap_or_default() {
            Field::Text(text) => self.prose(&text, place),
            other => other.rich_text(),
        }
    }
}

impl Typeface<'_> {
    pub fn aligned(self, align: Align) -> Self {
        Typeface { style: TextStyle { align, ..self.style }, ..self }
    }

    pub fn styled(self, size: Mm, color: Rgb, emphasis: Emphasis) -> Self {
        Typeface { style: TextStyle { size, color, emphasis, ..self.style }, ..self }
    }
}

/// Appends `other` to `text`, with `emphasis` added to its own.
fn append(text: &mut RichText, other: &RichText, emphasis: Emphasis) {
    for span in other.spans() {
        match span {
            Span::Text(words, own_emphasis) => text.push_emphasized(words, own_emphasis.with(emphasis)),
            Span::Icon(icon) => text.push_icon(icon.clone()),
        }
    }
}

/// Returns a scene that shows a picture at its own size.
fn scene_of(art: Arc<Art>) -> Scene {
    let at_dpi = |[width, height]: [f32; 2], dpi: f32| Size::mm(width, height) * (MM_PER_INCH / dpi);
    let own_size = match art.svg().map(|svg| svg.stated_size()) {
        Some(StatedSize::Measured(size) | StatedSize::Points(size)) => size,
        Some(StatedSize::Pixels(pixels)) => at_dpi(pixels, SVG_DPI),
        None => at_dpi(art.resolution().unwrap_or([1; 2]).map(|pixels| pixels as f32), BITMAP_DPI),
    };
    let mut picture = Picture::new(art, Point::default(), own_size.width.max(own_size.height));
    picture.center = picture.size.rect().center();
    Scene { size: picture.size, items: vec![Item::Picture(picture)] }
}

fn unknown_name(name: &str, known: &[&str]) -> Problem {
    let hint = if known.is_empty() { "remove it".into() } else { suggest(name, known) };
    Problem::new(message!("unknown-name-in-rules", "the rulebook knows no `{name}`", name = excerpt(name)), hint)
}

/// Returns the problem of a plain `{{ a.b.c }}` whose value is unknown, blank or a whole record.
fn dotted_path_problem(facts: &Record, written: &str) -> Option<Problem> {
    let path = written.trim_matches(['{', '}', ' ']);
    if !path.chars().all(|character| character.is_alphanumeric() || "._".contains(character)) {
        return None;
    }
    let mut record = facts;
    for name in path.split('.') {
        match record.get(name) {
            Some(Field::Record(inner)) => record = inner,
            Some(field) if field.is_blank() => {
                let message = message!("blank-in-rules", "`{path}` is blank, so nothing is printed here", path);
                return Some(Problem::warning(message, "give it a value in deck.toml"));
            }
            Some(_) => return None,
            None => return Some(unknown_name(name, &Vec::from_iter(record.keys().map(String::as_str)))),
        }
    }
    let first = record.keys().next().map_or("pieces", String::as_str);
    let message = message!("record-in-rules", "`{path}` is several values", path);
    Some(Problem::new(message, format!("name one of them, as in {{{{ {path}.{first} }}}}")))
}
