//! Finds the sheets of a file that hold pieces, and profiles their columns.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::art_finder::ArtFinder;
use super::column::ColumnProfile;
use super::headers::{self, ANSWER, NOTES, OTHER_SHEET, TILES, TOKENS};
use super::icons::{EMBLEMS, icon_for, icons_by_name};
use super::roles::{Role, Roles};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::deck::component::ComponentKind;
use crate::deck::field::{Field, truth_word, words_joined};
use crate::deck::table::{
    CardGrid, Column, Sheet, TableFile, column_letters, sheet_of, structure_warnings, with_likeliest_sheet,
};
use crate::draw::art::icons::Vocabulary;
use crate::project::source::unreported;

/// A component cannot have these names, since layouts and the rulebook use them.
const RESERVED_NAMES: [&str; 6] = ["front", "back", "box", "rulebook", "token", "tile"];
const MAX_NAME_LENGTH: usize = 30;

/// A sheet that holds pieces, with all that was guessed about it.
pub struct CardTable {
    pub file: TableFile,
    pub sheet: Sheet,
    /// The component's name. A project whose only table is a deck of cards needs none.
    pub name: Option<String>,
    pub kind: ComponentKind,
    pub roles: Roles,
    pub finder: ArtFinder,
    pub vocabulary: Vocabulary,
    /// The pictogram for each card name, where one was found.
    pub icons: IndexMap<String, String>,
    /// The number of each card's row.
    pub rows: Vec<usize>,
    pub warnings: Vec<Problem>,
}

/// Returns each sheet that holds pieces, and the titles of the other sheets.
pub fn card_sheets(file: TableFile) -> Result<(Vec<TableFile>, Vec<String>)> {
    if file.sheet.is_some() {
        return Ok((vec![file], Vec::new()));
    }
    let mut titles = Vec::new();
    let book = file.read(|sheet| {
        if holds_pieces(sheet) {
            titles.push(sheet.title.clone());
        }
        sheet.separator.is_some()
    })?;
    titles.truncate(limits::COMPONENTS);
    if titles.is_empty() || book.titles.is_empty() {
        let (file, others) = with_likeliest_sheet(file)?;
        return Ok((vec![file], others));
    }
    let others = book.titles.into_iter().filter(|title| !titles.contains(title)).collect();
    Ok((titles.into_iter().map(|title| TableFile { sheet: Some(title), ..file.clone() }).collect(), others))
}

fn holds_pieces(sheet: &Sheet) -> bool {
    let is_for_designer = [NOTES, OTHER_SHEET].iter().any(|list| headers::is_among(&sheet.title, list));
    let is_about_pieces = |table: CardGrid| {
        let has_words = |column: &Column| {
            [headers::NAME, headers::BODY, ANSWER].iter().any(|list| headers::is_among(&column.header, list))
        };
        let has_names =
            |column: &Column| table.cards.iter().all(|card| matches!(card.cell(column.position), Field::Text(_)));
        let is_usual = table.columns.iter().any(|column| headers::is_usual(&column.header))
            || [TOKENS, TILES].iter().any(|list| headers::has_word_of(&sheet.title, list));
        table.columns.iter().any(has_words) || is_usual && table.columns.iter().any(has_names)
    };
    !sheet.is_hidden && !is_for_designer && CardGrid::find(sheet).is_some_and(is_about_pieces)
}

/// Reads the sheet. If its first row may be a card, this settles whether that row is the header.
fn with_header(mut file: TableFile) -> Result<(TableFile, Sheet)> {
    let sheet = sheet_of(&file)?;
    let table = CardGrid::find(&sheet).ok_or_else(unreported)?;
    if structure_warnings(&sheet, &table, None).iter().all(|doubt| doubt.code != "card-as-header") {
        return Ok((file, sheet));
    }
    if table.columns.iter().any(|column| headers::is_usual(&column.header)) {
        file.header.row = Some(table.header.number);
    } else {
        let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(1);
        file.header.names = Some((0..width).map(|column| format!("Column {}", column_letters(column))).collect());
    }
    Ok((file.clone(), sheet_of(&file)?))
}

/// Turns a column of only words like `True` and `WAHR` into flags, as a layout will see it.
fn with_flags(cells: Vec<Field>) -> Vec<Field> {
    let flag = |cell: &Field| match cell {
        Field::Text(text) => truth_word(text).map(|value| Field::truth(value, text)),
        _ => Some(cell.clone()).filter(|cell| cell.is_blank() || cell.as_flag().is_some()),
    };
    cells.iter().map(flag).collect::<Option<_>>().unwrap_or(cells)
}

impl CardTable {
    pub fn read(file: TableFile) -> Result<CardTable> {
        let (file, sheet) = with_header(file)?;
        let mut table = CardGrid::find(&sheet).ok_or_else(unreported)?;
        let mut warnings = [sheet.warnings.clone(), structure_warnings(&sheet, &table, None)].concat();
        warnings.extend(sheet.leave_out_hidden(&mut table.cards));
        if let Some(error) = warnings.iter().find(|problem| problem.is_error()) {
            return Err(error.clone().into());
        }
        let profile = |column: &Column| ColumnProfile {
            position: column.position,
            header: column.header.clone(),
            label: if file.header.names.is_some() { String::new() } else { headers::label(&column.header) },
            field: column.field.clone(),
            cells: with_flags(table.cards.iter().map(|row| row.cell(column.position).clone()).collect()),
            is_hidden: sheet.hidden_columns.iter().any(|hidden| hidden.contains(&column.position)),
        };
        let finder =
            ArtFinder::new(&file.folder, sheet.pictures.values().map(|picture| picture.name.clone()).collect());
        let roles = Roles::guess(table.columns.iter().map(profile).collect(), &finder);
        let words = roles.with(&[Role::Name, Role::Kind]).into_iter().flat_map(ColumnProfile::values);
        let vocabulary =
            Vocabulary::of(&Vec::from_iter(words.chain(roles.columns().map(|column| column.header.clone()))));
        let icons = roles.get(Role::Name).map(|names| {
            // A card's type suggests a better pictogram than its text, so the text is used only without a type.
            let has_kind = roles.get(Role::Kind).is_some();
            let hints = roles.with(if has_kind { &[Role::BackText] } else { &[Role::BackText, Role::Body] });
            icons_by_name(&names.cells, &Vec::from_iter(hints.iter().map(|column| &column.cells[..])), vocabulary)
        });
        let rows = table.cards.iter().map(|row| row.number).collect();
        let kind = kind_of(&sheet.title, &roles);
        Ok(CardTable {
            file,
            name: None,
            kind,
            roles,
            finder,
            vocabulary,
            icons: icons.unwrap_or_default(),
            rows,
            warnings,
            sheet,
        })
    }

    /// Returns the column that names each card's picture.
    pub fn picture(&self) -> Option<&ColumnProfile> {
        self.roles.get(Role::Picture).or(self.roles.get(Role::Name).filter(|name| name.names_pictures(&self.finder)))
    }

    /// Returns the pictogram for the backs. `index` is the table's position among the components.
    pub fn emblem(&self, title: &str, index: usize) -> String {
        let own = self.name.as_ref().and_then(|name| icon_for(name, self.vocabulary));
        let named = self.roles.get(Role::Name).and_then(|names| icon_for(&names.header, self.vocabulary));
        let fitting = [own, named, icon_for(title, self.vocabulary)].into_iter().flatten().find(|icon| icon != "card");
        fitting.unwrap_or_else(|| EMBLEMS[index % EMBLEMS.len()].into())
    }
}

/// Chooses the kind of component by the sheet's title. A token or a tile has room for only a name, a picture and one
/// number, so a table with more stays a deck of cards.
fn kind_of(title: &str, roles: &Roles) -> ComponentKind {
    let words = [
        Role::Body,
        Role::Flavor,
        Role::Line,
        Role::ShortLine,
        Role::LongCost,
        Role::BackText,
        Role::Back,
        Role::Front,
    ];
    let numbers = roles.with(&[Role::Cost, Role::Points, Role::Resource, Role::Stat]);
    let fits_small_piece =
        roles.with(&words).is_empty() && numbers.len() <= 1 && roles.get(Role::BackPicture).is_none();
    if fits_small_piece && headers::has_word_of(title, TOKENS) {
        ComponentKind::Token
    } else if fits_small_piece && headers::has_word_of(title, TILES) {
        ComponentKind::Tile
    } else {
        ComponentKind::Card
    }
}

/// Gives each table a name of its own, unless it is a single deck of cards.
pub fn name_components(tables: &mut [CardTable]) {
    if matches!(tables, [only] if only.kind == ComponentKind::Card) {
        return;
    }
    let mut taken: HashSet<String> = RESERVED_NAMES.map(String::from).into();
    for table in tables {
        let words = table.sheet.title.replace(|letter: char| !letter.is_alphanumeric(), " ");
        let stem: String = words_joined(words.trim(), "-").chars().take(MAX_NAME_LENGTH).collect();
        let stem = if stem.is_empty() { "cards".into() } else { stem };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        // A component's layouts take its name, and its name with `-back`.
        let is_free = |name: &String| !taken.contains(name) && !taken.contains(&format!("{name}-back"));
        let name = names.find(is_free).expect("there are more numbers than tables");
        taken.extend([name.clone(), format!("{name}-back")]);
        table.name = Some(name);
    }
}
