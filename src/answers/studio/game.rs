//! What the editor knows of a whole game. Only the check lays any piece out, a few at a time.

use serde::Serialize;

use crate::answers::problems::{ProblemView, views};
use crate::api::{Deck, Problem};
use crate::base::choice::Choice;
use crate::deck::row::Row;
use crate::draw::art::icons::Pictogram;
use crate::draw::lengths::card_name;
use crate::layout::{BOX, JobSettings};
use crate::print::pictures::icon_list::matching_icons;
use crate::print::{PrintJob, Printable};

/// So many pieces are checked at once, so that an edit never waits long.
const CHECKED_AT_ONCE: usize = 6;
const MAX_ICONS: usize = 96;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    title: String,
    tagline: String,
    file_stem: String,
    version: String,
    is_game: bool,
    has_box: bool,
    components: Vec<ComponentView>,
    /// What a player calls each piece.
    pieces: Vec<String>,
    /// What a rulebook calls each piece.
    ids: Vec<String>,
    fonts: Vec<String>,
    /// The path of the rulebook's text.
    rulebook: Option<String>,
    /// The files that the tables are read from.
    tables: Vec<String>,
    warnings: Vec<ProblemView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ComponentView {
    name: Option<String>,
    /// The kind and the size are written as in `deck.toml`.
    kind: String,
    size: String,
    /// The width of a piece, over its height.
    proportion: f32,
    has_back: bool,
    /// Its first piece's place in the deck, and how many it has.
    first: usize,
    count: usize,
}

impl GameView {
    pub fn new(deck: &Deck, settings: &JobSettings) -> GameView {
        let deal = &deck.deal;
        let project = &deal.designed.project;
        let components = deal.components().iter().zip(&deal.dealt.components).map(|(own, dealt)| ComponentView {
            name: own.name().map(String::from),
            kind: own.kind.name().into(),
            size: if own.trim.is_rectangle() { card_name(own.trim.size) } else { own.written_size.to_string() },
            proportion: own.trim.size.width / own.trim.size.height,
            has_back: own.has_back,
            first: dealt.rows.start,
            count: dealt.rows.len(),
        });
        let tables = (0..project.components.len()).flat_map(|component| project.tables_of(component));
        GameView {
            title: deck.title(),
            tagline: deck.tagline(),
            file_stem: deck.file_stem(),
            version: deal.fact("version").to_string(),
            is_game: deck.smackshapes().is_some(),
            has_box: deal.design().layout(BOX).is_some() && deal.components().iter().any(|own| own.is_boxed(&own.trim)),
            components: components.collect(),
            pieces: deal.piece_names().iter().map(|name| name.trim().into()).collect(),
            ids: deal.dealt.rows.iter().map(Row::full_id).collect(),
            fonts: deal.design().assets.families().into_iter().map(String::from).collect(),
            rulebook: deal.designed.rulebook.as_ref().map(|rulebook| rulebook.path.clone()),
            tables: tables.filter_map(|table| project.folder.find(&table.path)).collect(),
            warnings: views(&Problem::all(deal.warnings(settings))),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    /// Each piece that has problems, with those.
    faulty: Vec<(usize, Vec<ProblemView>)>,
    /// The piece to go on with, or `None` after the last.
    next: Option<usize>,
}

/// Lays out both sides of a few pieces.
pub fn check(deck: &Deck, settings: JobSettings, first: usize) -> Checked {
    let count = deck.deal.cards().len();
    let end = count.min(first.saturating_add(CHECKED_AT_ONCE));
    let problems_of = |piece: usize| {
        let run = PrintJob::new(&deck.deal, settings, None);
        run.draw(&[piece], true);
        let problems = Problem::all(run.job.problems());
        (!problems.is_empty()).then(|| (piece, views(&problems)))
    };
    Checked { faulty: (first..end).filter_map(problems_of).collect(), next: (end < count).then_some(end) }
}

/// The names and the SVGs of the pictograms and the packs' icons that fit a word.
pub fn icons(deck: &Deck, word: &str) -> Vec<(String, String)> {
    let pictures = &deck.deal.design().assets.pictures;
    let with_svg = |(name, _): (String, String)| {
        let svg = pictures.packs().svg(&name).or_else(|| Some(Pictogram::named(&name)?.svg(None)))?;
        Some((name, svg))
    };
    let mut found = matching_icons(pictures, word);
    // The shortest names are the plainest things.
    found.sort_by_key(|(name, _)| name.len());
    found.into_iter().filter_map(with_svg).take(MAX_ICONS).collect()
}
