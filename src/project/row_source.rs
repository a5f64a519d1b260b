//! Reads the tables and the deals of each component.

use encoding_rs::Encoding;

use crate::base::folder::Folder;
use crate::base::hints::listed;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file::{Table, Value};
use crate::deck::component::{Component, Copies};
use crate::deck::deal::Recipe;
use crate::deck::facts::LOOKUP;
use crate::deck::lookup::Lookups;
use crate::deck::row::{Row, Set};
use crate::deck::settings::{DeckSettings, OldDefault};
use crate::deck::table::{NamedTable, TableFile, TableRows, with_likeliest_sheet};
use crate::deck::volume::Volume;
use crate::games::{BuiltInGame, GAMES};
use crate::layout::matching_row_indexes;

/// Where the rows of one component come from.
#[derive(Default)]
pub struct RowSource {
    pub table: TableRows,
    pub recipes: Vec<Recipe>,
    /// The file of each table, with its sheet where one is named.
    pub table_names: Vec<String>,
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub table_files: Vec<TableFile>,
}

impl RowSource {
    pub fn has_expansion(&self) -> bool {
        let mut sets = self.table.rows.iter().map(|row| row.set).chain(self.recipes.iter().map(|recipe| recipe.set));
        sets.any(|set| set == Set::Expansion)
    }

    /// Returns whether the component has neither a table nor a deal, and so is a single piece.
    pub fn has_no_rows(&self) -> bool {
        self.table_names.is_empty() && self.recipes.is_empty()
    }
}

/// A component with its `[[deal]]`.
type WrittenComponent<'a> = (Component, Option<Value<'a>>);

pub struct RowReader<'a> {
    pub folder: &'a Folder,
    pub settings: &'a DeckSettings,
    pub lookups: &'a Lookups,
    /// An encoding that overrides that of every component.
    pub encoding: Option<&'static Encoding>,
    /// The top table of `deck.toml`.
    pub top: &'a Table<'a>,
}

impl RowReader<'_> {
    /// Reads the row source of each component. Returns `None` after reporting an error that ends the reading.
    /// `replacement` is a table to use in place of one component's rows, with the names of the components that were
    /// asked for.
    pub fn read_all(
        &self,
        written: &[WrittenComponent],
        replacement: Option<(TableFile, &[String])>,
        mut game: Option<&mut (dyn BuiltInGame + 'static)>,
    ) -> Option<Vec<RowSource>> {
        let report = self.top.report();
        let mut volume = Volume::default();
        let mut sources = Vec::new();
        let replaced = match &replacement {
            Some((_, asked)) => Some(report.keep(component_for_table(written, asked))?),
            None => None,
        };
        for (index, (component, deals)) in written.iter().enumerate() {
            let replacement = match &replacement {
                Some((table, _)) if replaced == Some(index) => Some(table),
                _ => None,
            };
            let tables = self.tables(component, replacement, game.is_some());
            let mut source = RowSource {
                table_names: tables.iter().map(|(file, _)| file.short_name()).collect(),
                table_files: tables.iter().map(|(file, _)| file.clone()).collect(),
                ..RowSource::default()
            };
            if let Some(game) = &mut game {
                game.finish_reading(&tables, report);
            } else {
                let has_sheet = tables.len() > 1 || !self.settings.keeps_old_default(OldDefault::NoSheet);
                source.table = TableRows::read(&tables, copies_column(component), has_sheet, report);
                if let Some(deals) = deals
                    && replacement.is_none()
                {
                    source.recipes = self.recipes(deals);
                }
                if source.has_no_rows() && component.name.is_none() && component.is_cards() {
                    self.check_has_cards();
                }
            }
            let game_cards = game.as_ref().map_or(0, |game| game.entry().max_cards);
            let place = component.name.as_ref().map_or(&self.top.place, |name| &name.place);
            let counted = volume.add(&source.table.rows, &source.recipes, game_cards, self.lookups);
            report.keep(counted.map_err(|problem| problem.at(place)))?;
            sources.push(source);
        }
        // A column that is named at the top of the file need not be in every component's table.
        for copies in written.iter().filter_map(|(component, _)| copies_column(component)) {
            let uses_column = |((other, _), _): &(&WrittenComponent, _)| {
                copies_column(other).is_some_and(|own| own.place == copies.place)
            };
            let tables = written.iter().zip(&sources).filter(uses_column).map(|(_, source)| &source.table);
            TableRows::check_copies(tables, copies, report);
        }
        Some(sources)
    }

    fn recipes(&self, deals: &Value) -> Vec<Recipe> {
        let with_lookups = |mut row: Row| {
            // A value that a lookup lacks is reported once its row is dealt, and `where` may leave that row out.
            self.lookups.apply(std::slice::from_mut(&mut row), &Report::default());
            row
        };
        Recipe::read_all(deals, self.lookups, &|condition, rows| {
            matching_row_indexes(condition, rows.map(with_lookups), &[(LOOKUP.into(), self.lookups.as_field())].into())
        })
    }

    /// Returns a component's table files, or the replacement for them, with the settings to read them by.
    fn tables(&self, component: &Component, replacement: Option<&TableFile>, is_game: bool) -> Vec<NamedTable> {
        let own = component
            .tables
            .iter()
            .map(|path| (TableFile::new(self.folder.clone(), &path.value), Some(path.place.clone())));
        let tables: Vec<NamedTable> = match replacement {
            Some(table) => vec![(table.clone(), None)],
            None => own.collect(),
        };
        let encoding = self.encoding.or(component.encoding);
        let header = &component.header;
        let configured = |file: TableFile| {
            let file = TableFile { encoding, header: header.clone(), defaults: self.settings.table_defaults(), ..file };
            // A game finds its sheet by its columns. Any fault in the file is reported when its rows are read.
            let needs_sheet = replacement.is_some() && file.sheet.is_none() && !is_game;
            if needs_sheet && let Ok((chosen, _)) = with_likeliest_sheet(file.clone()) { chosen } else { file }
        };
        tables.into_iter().map(|(file, place)| (configured(file), place)).collect()
    }

    /// Reports a project without cards, unless it has a key for them or a typo of such a key.
    fn check_has_cards(&self) {
        let is_absent = |key: &&str| self.top.get(key).is_none() && !self.top.has_typo_of(key);
        if ["cards", "deal", "component"].iter().all(is_absent) {
            let hint =
                format!("add a line like: cards = \"cards.csv\", or a [[deal]], or: game = \"{}\"", GAMES[0].name);
            let message = message!("project-without-cards", "this project has no cards");
            self.top.report().add(Problem::new(message, hint).at(&self.top.place));
        }
    }
}

fn copies_column(component: &Component) -> Option<&Located<String>> {
    if let Some(Copies::Column(column)) = &component.copies { Some(column) } else { None }
}

/// Returns the index of the component whose rows another table replaces: the component that was asked for, or the only
/// one with a table.
fn component_for_table(written: &[WrittenComponent], asked: &[String]) -> Result<usize, Problem> {
    let is_candidate = |component: &Component| match asked {
        _ if written.len() == 1 => true,
        [] => !component.tables.is_empty(),
        _ => asked.iter().any(|name| component.name().is_some_and(|own| folded(own) == folded(name))),
    };
    match (0..written.len()).filter(|&index| is_candidate(&written[index].0)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => {
            let message = message!("table-for-which-component", "it is not clear which component this table is for");
            let names = listed(written.iter().filter_map(|(component, _)| component.name()));
            Err(Problem::new(message, format!("name one of {names}")).about(&["component"]))
        }
    }
}
