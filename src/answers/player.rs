//! The questions of the part of the page that shows and prints a game.

use serde::{Deserialize, Serialize};

use super::gallery::{Detail, PictureGuides, PictureKind};
use super::overview::{Overview, overview};
use super::problems::{ProblemView, views};
use super::reply::attach;
#[cfg(feature = "cli")]
use super::reply::{Reply, unreadable};
use super::session::{Session, strict_options};
use super::settings::Settings;
use super::sheets::SheetCount;
use crate::api::{Deck, Error, Pdf, PrintOptions};
use crate::base::choice::Choice;
use crate::base::files::FileChanges;
use crate::base::folder::Folder;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::games::smackshapes::pages::expansion_text;
use crate::print::Printable;
use crate::print::changes::PieceList;
use crate::rulebook::TextBlock;

const TITLE_FONT: &str = "art/fonts/PatrickHand-Regular.ttf";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "ask", rename_all_fields = "camelCase")]
pub enum PlayerQuestion {
    Overview,
    /// Its PNG is attached.
    Picture {
        name: String,
        kind: PictureKind,
        detail: Detail,
    },
    SheetCount,
    /// Its PNG is attached.
    Sheet {
        page: usize,
        detail: Detail,
    },
    Rules,
    /// The first good seed from this one on. For the game, that is one whose deck can be made even.
    Seed {
        first: u32,
    },
    Round {
        cards: Vec<usize>,
    },
    /// The PDF is attached.
    Pdf,
    /// The font of the game's title is attached.
    Font,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "ask", content = "answer", rename_all_fields = "camelCase")]
pub enum PlayerAnswer {
    Overview(Box<Overview>),
    Picture(PictureGuides),
    SheetCount(SheetCount),
    Sheet(()),
    /// `lesson` says what the game's expansion changes.
    Rules {
        blocks: Vec<TextBlock>,
        lesson: Vec<TextBlock>,
    },
    Seed {
        seed: String,
        is_even: bool,
        warnings: Vec<ProblemView>,
    },
    Round {
        winner: usize,
        reasons: Vec<String>,
    },
    Pdf(Printed),
    Font(()),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Printed {
    warnings: Vec<ProblemView>,
    /// What the box holds once the PDF is cut, as the PDF lists it. It is `None` for just some pieces.
    piece_list: Option<String>,
}

/// Attaches the PDF and its cut files.
pub fn print(
    deck: &Deck,
    options: &PrintOptions,
    files: &mut FileChanges,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Printed, Error> {
    let Pdf { bytes, warnings, cut_files, .. } = deck.pdf_with_progress(options, progress)?;
    let settings = deck.setup.settings(options)?;
    let is_whole_game = settings.only.is_empty() && deck.deal.selection.components.is_empty();
    let piece_list = if is_whole_game { PieceList::from_pdf(&bytes, "").ok() } else { None };
    let stem = if settings.since.is_some() { format!("{}-changes", deck.file_stem()) } else { deck.file_stem() };
    attach(files, format!("{stem}.pdf"), bytes);
    if let Some(format) = settings.cut_format {
        for (number, file) in (1..).zip(cut_files) {
            attach(files, format!("{stem}-cut-{number}.{}", format.name()), file.text);
        }
    }
    Ok(Printed { warnings: views(&warnings), piece_list: piece_list.map(|list| list.to_json()) })
}

impl PlayerQuestion {
    /// `progress` is told how much of a PDF is done.
    pub fn answer(
        self,
        session: &Session,
        settings: &Settings,
        files: &mut FileChanges,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<PlayerAnswer, Error> {
        Ok(match self {
            PlayerQuestion::Overview => PlayerAnswer::Overview(overview(session, settings)?.into()),
            PlayerQuestion::Picture { name, kind, detail } => {
                let gallery = session.gallery(settings)?;
                let unknown =
                    || Problem::new(message!("unknown-card", "this deck has no card `{card}`", card = name), "");
                let picture = gallery.find(&name, Some(kind)).ok_or_else(|| Error::of(unknown()))?;
                attach(files, "picture.png", gallery.png(picture, detail)?);
                PlayerAnswer::Picture(gallery.guides(picture)?)
            }
            PlayerQuestion::SheetCount => PlayerAnswer::SheetCount(session.sheets(settings)?.count.clone()),
            PlayerQuestion::Sheet { page, detail } => {
                attach(files, "sheet.png", session.sheets(settings)?.png(&session.renderer, page, detail)?);
                PlayerAnswer::Sheet(())
            }
            PlayerQuestion::Rules => {
                let deck = &session.gallery(settings)?.deck;
                let lesson = match deck.smackshapes() {
                    Some(dealt) if dealt.deck.has_expansion() => Vec::from_iter(expansion_text(&dealt.game)),
                    _ => Vec::new(),
                };
                PlayerAnswer::Rules { blocks: deck.deal.rules_text(), lesson }
            }
            PlayerQuestion::Seed { first } => {
                let project = session.gallery(settings)?.project();
                let is_even = project.can_be_even();
                let found = if is_even { project.even_seed(first.into()) } else { project.fair_seed(first.into()) };
                PlayerAnswer::Seed { seed: found.seed.to_string(), is_even, warnings: views(&found.warnings) }
            }
            PlayerQuestion::Round { cards } => {
                let verdict = session.gallery(settings)?.deck.judge(&cards)?;
                PlayerAnswer::Round { winner: verdict.winner, reasons: verdict.reasons }
            }
            PlayerQuestion::Pdf => {
                let deck = session.deck(settings)?;
                PlayerAnswer::Pdf(print(&deck, &strict_options(&deck, settings)?, files, progress)?)
            }
            PlayerQuestion::Font => {
                attach(
                    files,
                    "font.ttf",
                    Folder::built_in().bytes(TITLE_FONT, limits::ART_FILE_MB).map_err(Error::of)?,
                );
                PlayerAnswer::Font(())
            }
        })
    }
}

/// Answers `[settings, question]`.
#[cfg(feature = "cli")]
pub fn answer_request(session: &Session, request: &str) -> Reply {
    Reply::of(|files| {
        let (settings, question): (Settings, PlayerQuestion) = serde_json::from_str(request).map_err(unreadable)?;
        question.answer(session, &settings, files, &|_| ())
    })
}
