//! A project's templates and tables, as they were read.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::language::{ENGLISH, all_word_keys, borrow_words, languages_in, translate};
use super::row_source::{RowReader, RowSource};
use crate::base::files::{Files, Memory};
use crate::base::folder::{DECK_FILE, Folder};
use crate::base::input::folded;
#[cfg(feature = "editor")]
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Table;
use crate::deck::component::{COMPONENT_KEYS, Component};
use crate::deck::lookup::Lookups;
use crate::deck::settings::{DeckSettings, FORMAT_1_KEYS, PROJECT_KEYS, read_format};
use crate::deck::table::TableFile;
#[cfg(feature = "editor")]
use crate::deck::table::{Sheet, sheet_of};
use crate::deck::words::{WORDS_FILE, Words};
use crate::games::{BuiltInGame, GAMES, GameEntry};
use crate::print::settings::PrintChoices;
use crate::rulebook::{RULEBOOK, RulebookSettings};

/// Print settings that designers often put at the top of `deck.toml` by mistake.
const PRINT_KEYS: [&str; 2] = ["card", "paper"];

/// Where a project is read from, and the options that change what is read.
#[derive(Clone)]
pub struct ProjectFiles {
    pub files: Arc<dyn Files>,
    /// A table to use in place of the project's own cards, with its path among those files.
    pub table: Option<(Arc<dyn Files>, String)>,
    /// The components that were asked for, one of which gets that table.
    pub table_for: Vec<String>,
    /// The encoding of tables that are not Unicode, in place of the project's own setting.
    pub encoding: Option<&'static Encoding>,
    /// The code of a language to print in, such as `de`.
    pub language: Option<String>,
}

impl ProjectFiles {
    pub fn new(files: Arc<dyn Files>) -> ProjectFiles {
        ProjectFiles { files, table: None, table_for: Vec::new(), encoding: None, language: None }
    }

    pub fn built_in() -> ProjectFiles {
        ProjectFiles::new(Arc::new(Memory::built_in()))
    }
}

/// A project's format, and the built-in game that it is a copy of, if any.
#[derive(Clone, Copy)]
pub struct Kind {
    pub format: u32,
    pub game: Option<&'static GameEntry>,
}

impl Kind {
    fn read(top: &Table) -> Option<Kind> {
        let format = read_format(top)?;
        // Format 1 has no key `game`, since every project of that format is the first game.
        let game = if format == 1 { Some(GAMES[0]) } else { named_game(top)? };
        Some(Kind { format, game })
    }
}

/// All that it takes to list a game's pieces.
pub struct ProjectSource {
    pub folder: Folder,
    pub settings: DeckSettings,
    pub print: PrintChoices,
    pub rulebook: Option<RulebookSettings>,
    pub words: Words,
    pub lookups: Lookups,
    pub components: Arc<[Component]>,
    /// Where the rows of each component come from.
    pub(super) row_sources: Vec<RowSource>,
    /// A built-in game deals the rows of the only component.
    game: Option<Box<dyn BuiltInGame>>,
    /// Only `load` fills this in. A `DesignedProject` has its own warnings.
    pub warnings: Vec<Problem>,
    /// The tables' cells as they are written, by component and table. Each is read when the editor first asks for it.
    #[cfg(feature = "editor")]
    sheets: Memo<(usize, usize), Result<Arc<Sheet>, Problem>>,
}

impl ProjectSource {
    /// Reads a project without its layouts and art, for commands that draw nothing.
    pub fn load(files: &ProjectFiles) -> Result<ProjectSource> {
        let report = Report::default();
        let project = ProjectSource::read(files, &report);
        let warnings = report.finish()?;
        Ok(ProjectSource { warnings, ..project.ok_or_else(unreported)? })
    }

    /// What kind of project it is, whatever else is wrong with it or missing.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn kind(files: &ProjectFiles) -> Option<Kind> {
        toml_file::salvage(&Folder::new(files.files.clone()).text(DECK_FILE).ok()?, |top| Kind::read(&top))
    }

    /// As much of the project as can be read. It is only whole if `report` gains no error.
    pub(super) fn read(files: &ProjectFiles, report: &Report) -> Option<ProjectSource> {
        let folder = Folder::new(files.files.clone());
        let source = report.keep(folder.text(DECK_FILE))?;
        toml_file::read_with_any_keys(&source, report, |top| ProjectSource::from_deck_file(folder, top, files))
            .flatten()
    }

    fn from_deck_file(folder: Folder, top: Table, files: &ProjectFiles) -> Option<ProjectSource> {
        let Kind { format, game: entry } = Kind::read(&top)?;
        let report = top.report();
        let top = known_keys(top, format, entry);
        let settings = DeckSettings::read(&top, format).printed_in(files.language.as_ref(), entry.is_some());
        let has_words = entry.is_some() || folder.find(WORDS_FILE).is_some();
        let mut words = Words::read(has_words.then_some(&folder), &all_word_keys(), report);
        let mut game = entry.map(|entry| (entry.read)(&folder, &top, words.clone(), report));
        if let Some(language) = &files.language {
            translate(&folder, language, &mut words, game.as_deref_mut(), report);
        }
        borrow_words(&mut words);
        let mut lookups = game.as_ref().map(|game| game.lookups()).unwrap_or_default();
        if let Some(written) = top.get("lookup") {
            lookups.read(&written);
        }

        let written = Component::read_all(&top, format);
        let other_table = files.table.as_ref().map(|(files, path)| TableFile::new(Folder::new(files.clone()), path));
        let reader =
            RowReader { folder: &folder, settings: &settings, lookups: &lookups, encoding: files.encoding, top: &top };
        let row_sources =
            reader.read_all(&written, other_table.map(|table| (table, &files.table_for[..])), game.as_deref_mut())?;
        let print = top.get("print").map(|print| PrintChoices::read(&print)).unwrap_or_default();
        let components = written.into_iter().map(|(component, _)| component).collect();
        Some(ProjectSource {
            folder,
            settings,
            print,
            rulebook: top.get(RULEBOOK).and_then(|value| RulebookSettings::read(&value)),
            words,
            lookups,
            components,
            row_sources,
            game,
            warnings: Vec::new(),
            #[cfg(feature = "editor")]
            sheets: Memo::default(),
        })
    }

    pub fn game(&self) -> Option<&dyn BuiltInGame> {
        self.game.as_deref()
    }

    #[cfg(feature = "editor")]
    pub fn tables_of(&self, component: usize) -> &[TableFile] {
        &self.row_sources[component].table_files
    }

    /// The cells of one of `tables_of(component)`.
    #[cfg(feature = "editor")]
    pub fn sheet(&self, component: usize, table: usize) -> Result<Arc<Sheet>, Problem> {
        let read = || sheet_of(&self.tables_of(component)[table]).map(Arc::new);
        Result::clone(&self.sheets.get((component, table), read))
    }

    /// Whether `deck.toml` has `[component]` tables.
    pub fn has_components(&self) -> bool {
        self.components.iter().any(|component| component.name.is_some())
    }

    /// Whether another seed gives other cards.
    pub fn is_seeded(&self) -> bool {
        self.game.is_some() || self.row_sources.iter().any(|source| !source.recipes.is_empty())
    }

    /// The languages that it has files for, and English if there are any.
    pub fn languages(&self) -> Vec<String> {
        let mut codes = languages_in(&self.folder);
        if !codes.is_empty() {
            codes.retain(|code| code != ENGLISH);
            codes.insert(0, ENGLISH.into());
        }
        codes
    }

    /// Whether any card may be in an expansion.
    pub fn has_expansion(&self) -> bool {
        self.game().is_some_and(|game| game.has_expansion()) || self.row_sources.iter().any(RowSource::has_expansion)
    }

    /// A column that repeats rows, though `deck.toml` does not name it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn guessed_copies(&self) -> Option<&str> {
        self.row_sources.iter().find_map(|source| source.table.guessed_copies.as_deref())
    }
}

/// The error for a step that failed without reporting why, which is a bug.
pub fn unreported() -> Problem {
    Problem::bug("the project cannot be read")
}

/// Returns `Some(None)` if `deck.toml` names no game. Reports an unknown game, and returns `None` for it.
fn named_game(top: &Table) -> Option<Option<&'static GameEntry>> {
    let Some(value) = top.get("game") else { return Some(None) };
    let name = value.text()?;
    if let Some(game) = GAMES.into_iter().find(|game| game.name == folded(&name)) {
        return Some(Some(game));
    }
    let known = GAMES.map(|game| format!("\"{}\"", game.name)).join(" or ");
    let hint = format!("write {known}, or remove this line for a deck of your own; its name goes in `title`");
    value.fault(message!("unknown-game", "unknown game `{name}`", name), hint)
}

/// Reports the keys that do not belong in this kind of project, and limits the table to those that do.
fn known_keys<'a>(top: Table<'a>, format: u32, game: Option<&GameEntry>) -> Table<'a> {
    let game_keys: Vec<&str> = GAMES.iter().flat_map(|game| game.keys).copied().collect();
    let mut keys = [&PROJECT_KEYS[..], &COMPONENT_KEYS, &game_keys, &PRINT_KEYS].concat();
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
        let newer: Vec<&str> =
            PROJECT_KEYS.into_iter().chain(COMPONENT_KEYS).filter(|key| !FORMAT_1_KEYS.contains(key)).collect();
        refuse(&newer, "needs project format 2", "`smackshapes init` can upgrade this project");
        top.require("seed", "seed = 7");
        top.require("fonts", "fonts = [\"art/fonts/PatrickHand-Regular.ttf\"]");
    } else if game.is_some() {
        refuse(&["deal", "copies"], "does not go with `game`, which deals each card once", "remove one of the two");
        refuse(
            &["component", "kind", "header", "columns"],
            "does not go with `game`, which is one deck",
            "remove one of the two",
        );
    } else {
        for other in GAMES {
            let hint = format!("remove it, or add a line at the top: game = \"{}\"", other.name);
            refuse(other.keys, &format!("belongs to the game {}", other.title), &hint);
        }
    }
    top.with_keys(&keys)
}
