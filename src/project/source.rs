//! Reads a project's templates and tables.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::language::{ENGLISH, every_word, languages_in, translate};
use crate::base::files::{Files, Memory};
use crate::base::folder::{DECK_FILE, Folder};
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Place, Problem, Result};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Table;
use crate::deck::deal::Recipe;
use crate::deck::lookup::Lookups;
use crate::deck::row::Set;
use crate::deck::settings::{DeckSettings, FORMAT_1_KEYS, FORMAT_2_KEYS, read_format};
use crate::deck::table::{TableFile, TableRows};
use crate::deck::volume::check_volume;
use crate::deck::words::{WORDS_FILE, Words};
use crate::games::{BuiltInGame, GAMES, GameEntry};
use crate::print::settings::PrintChoices;

/// These are often put at the top by mistake.
const PRINT_KEYS: [&str; 2] = ["card", "paper"];

#[derive(Clone)]
pub struct ProjectFiles {
    pub files: Arc<dyn Files>,
    /// A table to use in place of the project's own cards, with its path among those files.
    pub table: Option<(Arc<dyn Files>, String)>,
    /// Of tables that are not Unicode, in place of the project's own setting.
    pub encoding: Option<&'static Encoding>,
    /// The code of a language to print in, such as `de`.
    pub language: Option<String>,
}

impl ProjectFiles {
    pub fn new(files: Arc<dyn Files>) -> ProjectFiles {
        ProjectFiles { files, table: None, encoding: None, language: None }
    }

    pub fn built_in() -> ProjectFiles {
        ProjectFiles::new(Arc::new(Memory::built_in()))
    }
}

/// Where a project's rows come from.
pub enum CardSource {
    Game(Box<dyn BuiltInGame>),
    Own { table: TableRows, recipes: Vec<Recipe> },
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub format: u32,
    pub game: Option<&'static GameEntry>,
}

impl Kind {
    fn read(top: &Table) -> Option<Kind> {
        let format = read_format(top)?;
        Some(Kind { format, game: if format == 1 { Some(GAMES[0]) } else { named_game(top)? } })
    }
}

/// All that it takes to list a deck's cards.
pub struct ProjectSource {
    pub folder: Folder,
    pub settings: DeckSettings,
    pub print: PrintChoices,
    pub words: Words,
    pub lookups: Lookups,
    pub source: CardSource,
    /// The file of each table, with its sheet where one is named.
    pub table_names: Vec<String>,
    /// Filled by `load` alone.
    pub warnings: Vec<Problem>,
}

impl ProjectSource {
    /// For commands that draw nothing, and so read no layouts and no art.
    pub fn load(files: &ProjectFiles) -> Result<ProjectSource> {
        let report = Report::default();
        let project = ProjectSource::read(files, &report);
        let warnings = report.finish()?;
        Ok(ProjectSource { warnings, ..project.ok_or_else(unreported)? })
    }

    /// What kind of project it is, whatever else is wrong with it or missing.
    pub fn kind(files: &ProjectFiles) -> Option<Kind> {
        toml_file::salvage(&Folder::new(files.files.clone()).text(DECK_FILE).ok()?, |top| Kind::read(&top))
    }

    /// As much of the project as can be read. It is only whole if `report` gains no error.
    pub(super) fn read(files: &ProjectFiles, report: &Report) -> Option<ProjectSource> {
        let folder = Folder::new(files.files.clone());
        let source = report.keep(folder.text(DECK_FILE))?;
        toml_file::read_open(&source, report, |top| ProjectSource::from_deck_file(folder, top, files)).flatten()
    }

    fn from_deck_file(folder: Folder, top: Table, files: &ProjectFiles) -> Option<ProjectSource> {
        let (Kind { format, game: entry }, report) = (Kind::read(&top)?, top.report());
        let top = known_keys(top, format, entry);
        let settings = DeckSettings::read(&top, format);
        let has_words = entry.is_some() || folder.find(WORDS_FILE).is_some();
        let mut words = Words::read(has_words.then_some(&folder), &every_word(), report);
        let mut game = entry.map(|entry| (entry.read)(&folder, &top, words.clone(), report));
        if let Some(language) = &files.language {
            translate(&folder, language, &mut words, game.as_deref_mut(), report);
        }
        let mut lookups = game.as_ref().map(|game| game.lookups()).unwrap_or_default();
        top.get("lookup").inspect(|written| lookups.read(written));

        let own_tables =
            settings.tables.iter().map(|path| (TableFile::new(folder.clone(), &path.value), Some(path.place.clone())));
        let mut tables: Vec<(TableFile, Option<Place>)> = match &files.table {
            Some((files, path)) => vec![(TableFile::new(Folder::new(files.clone()), path), None)],
            None => own_tables.collect(),
        };
        tables.iter_mut().for_each(|(table, _)| table.encoding = files.encoding.or(settings.encoding));
        let source = match game {
            Some(mut game) => {
                game.finish_reading(&tables, report);
                CardSource::Game(game)
            }
            None => {
                if tables.is_empty()
                    && ["cards", "deal"].iter().all(|key| top.get(key).is_none() && !top.has_slip_for(key))
                {
                    let hint = format!(
                        "add a line like: cards = \"cards.csv\", or a [[deal]], or: game = \"{}\"",
                        GAMES[0].name
                    );
                    let message = message!("project-without-cards", "this project has no cards");
                    report.add(Problem::new(message, hint).at(&top.place));
                }
                let deals = top.get("deal").filter(|_| files.table.is_none());
                let recipes = deals.map(|deals| Recipe::read_all(&deals, &lookups)).unwrap_or_default();
                CardSource::Own { table: TableRows::read(&tables, settings.copies.as_ref(), report), recipes }
            }
        };
        let volume = match &source {
            CardSource::Game(game) => check_volume(&[], &[], game.entry().most_cards, &lookups),
            CardSource::Own { table, recipes } => check_volume(&table.rows, recipes, 0, &lookups),
        };
        report.keep(volume.map_err(|problem| problem.at(&top.place)))?;
        let print = top.get("print").map(|print| PrintChoices::read(&print)).unwrap_or_default();
        let table_names = tables.iter().map(|(file, _)| file.short_name()).collect();
        Some(ProjectSource { folder, settings, print, words, lookups, source, table_names, warnings: Vec::new() })
    }

    pub fn game(&self) -> Option<&dyn BuiltInGame> {
        if let CardSource::Game(game) = &self.source { Some(&**game) } else { None }
    }

    /// Whether another seed gives other cards.
    pub fn is_seeded(&self) -> bool {
        !matches!(&self.source, CardSource::Own { recipes, .. } if recipes.is_empty())
    }

    /// The languages that it has files for, and English if there are any.
    pub fn languages(&self) -> Vec<String> {
        let own = languages_in(&self.folder);
        own.first()
            .map(|_| ENGLISH.into())
            .into_iter()
            .chain(own.iter().filter(|code| *code != ENGLISH).cloned())
            .collect()
    }

    /// Whether any card may be in an expansion.
    pub fn has_expansion(&self) -> bool {
        match &self.source {
            CardSource::Game(game) => game.has_expansion(),
            CardSource::Own { table, recipes } => table
                .rows
                .iter()
                .map(|row| row.set)
                .chain(recipes.iter().map(|recipe| recipe.set))
                .any(|set| set == Set::Expansion),
        }
    }

    /// The column that repeats rows, if `deck.toml` does not name it.
    pub fn guessed_copies(&self) -> Option<&str> {
        if let CardSource::Own { table, .. } = &self.source { table.guessed_copies.as_deref() } else { None }
    }
}

/// Stands in for a reason that a report should have given.
pub fn unreported() -> Problem {
    Problem::bug("the project cannot be read")
}

/// The game that `deck.toml` names, if it names one. Returns `None` for an unknown game.
fn named_game(top: &Table) -> Option<Option<&'static GameEntry>> {
    let Some(value) = top.get("game") else { return Some(None) };
    let name = value.text()?;
    GAMES.into_iter().find(|game| game.name == folded(&name)).map(Some).or_else(|| {
        let known = GAMES.map(|game| format!("\"{}\"", game.name)).join(" or ");
        let hint = format!("write {known}, or remove this line for a deck of your own; its name goes in `title`");
        value.fault(message!("unknown-game", "unknown game `{name}`", name), hint)
    })
}

fn known_keys<'a>(top: Table<'a>, format: u32, game: Option<&GameEntry>) -> Table<'a> {
    let game_keys: Vec<&str> = GAMES.iter().flat_map(|game| game.keys).copied().collect();
    let mut keys = [&FORMAT_2_KEYS[..], &game_keys, &PRINT_KEYS].concat();
    let mut refuse = |refused: &[&str], why: &str, hint: &str| {
        for (key, _) in top.entries().into_iter().filter(|(key, _)| refused.contains(&key.value.as_str())) {
            top.report().add(
                Problem::new(message!("misplaced-key", "`{key}` {reason}", key = key.value, reason = why), hint)
                    .about(if format == 1 { &["upgrade"] } else { &[] })
                    .at(&key.place),
            );
        }
        keys.retain(|key| !refused.contains(key) || top.get(key).is_some());
    };
    refuse(&PRINT_KEYS, "is a print setting", "put it under [print]; the cards' own size is the key `size`");
    if format == 1 {
        let newer: Vec<&str> = FORMAT_2_KEYS.into_iter().filter(|key| !FORMAT_1_KEYS.contains(key)).collect();
        refuse(&newer, "needs project format 2", "`smackshapes init` can upgrade this project");
        top.need("seed", "seed = 7");
        top.need("fonts", "fonts = [\"art/fonts/PatrickHand-Regular.ttf\"]");
    } else if game.is_some() {
        refuse(&["deal", "copies"], "does not go with `game`, which deals each card once", "remove one of the two");
    } else {
        for other in GAMES {
            let hint = format!("remove it, or add a line at the top: game = \"{}\"", other.name);
            refuse(other.keys, &format!("belongs to the game {}", other.title), &hint);
        }
    }
    top.with_keys(&keys)
}
