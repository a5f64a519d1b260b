//! Tells the designer what was made of each column.

use super::column::{ColumnProfile, fits_badge, is_count};
use super::headers::{COPIES, MAYBE_COPIES};
use super::new_project::Starter;
use super::roles::Role;
use super::sheets::CardTable;
use crate::base::hints::{counted, excerpt, listed};
use crate::base::toml_text::toml_string;
use crate::deck::field::Field;
use crate::deck::table::{CardGrid, column_letters};
use crate::draw::art::has_picture_extension;

/// What the notes call the columns of each role, in the order of the notes.
const ROLE_LABELS: [(&[Role], &str); 23] = [
    (&[Role::Name], "Title"),
    (&[Role::Kind], "Type and color"),
    (&[Role::Color], "Color"),
    (&[Role::Picture], "Picture"),
    (&[Role::Icon], "Icon"),
    (&[Role::Cost, Role::LongCost], "Cost"),
    (&[Role::Points], "Points"),
    (&[Role::Resource], "Resources"),
    (&[Role::Stat], "Badges"),
    (&[Role::Body], "Body"),
    (&[Role::Flavor], "Flavor text"),
    (&[Role::Line, Role::ShortLine], "Labeled lines"),
    (&[Role::Copies], "Copies"),
    (&[Role::Front], "Front layout"),
    (&[Role::Back], "Back layout"),
    (&[Role::BackText], "Text on the back"),
    (&[Role::BackPicture], "Picture on the back"),
    (&[Role::Notes], "Not printed, as notes"),
    (&[Role::Bookkeeping], "Not printed, as bookkeeping"),
    (&[Role::LeftOff], "Left off, as the card is full"),
    (&[Role::Hidden], "Not printed, as they are hidden"),
    (&[Role::Empty], "Not printed, as they are empty"),
    (&[Role::Unusable], "Not printed, as they share a name or hold no saved values"),
];

/// Adds the notes on one table to the project.
pub fn describe(project: &mut Starter, table: &CardTable) {
    let roles = &table.roles;
    let rows = counted(table.rows.len(), "row");
    let Some(headed) = CardGrid::find(&table.sheet) else { return };
    if let Some(name) = &table.name {
        project.note(format!("Sheet `{}` is the component `{name}`.", table.sheet.title));
    }
    project.note(match table.file.header.names {
        Some(_) => format!(
            "No header: {rows}, whose columns are named in deck.toml. If the first row is one, remove `columns` there."
        ),
        None => format!("Header: row {}, with {rows} under it.", headed.header.number),
    });
    for (used, label) in ROLE_LABELS.into_iter().filter(|(used, _)| !roles.with(used).is_empty()) {
        project.note(format!("{label}: {}.", listed(roles.with(used).iter().map(|column| &column.header))));
    }
    let unnamed = headed.unnamed_columns();
    if !unnamed.is_empty() {
        let letters = listed(unnamed.into_iter().map(column_letters));
        project.note(format!("Not printed, as they have no header: the columns {letters}."));
    }
    if let Some(row) = headed.totals {
        project.note(format!("Not a card: the totals in {}.", table.sheet.row_origin(row).name));
    }
    if !roles.with(&[Role::Name, Role::Kind]).is_empty() && table.picture().is_none() && roles.get(Role::Icon).is_none()
    {
        project.note("Pictures: a pictogram for each name or type, under [lookup] in deck.toml.");
    }
    describe_doubts(project, table);
}

/// Adds notes on the cells and the guesses that the designer should check.
fn describe_doubts(project: &mut Starter, table: &CardTable) {
    let roles = &table.roles;
    let odd_cells = |used: &[Role], is_usual: fn(&Field) -> bool, outcome: &str| -> Vec<String> {
        let note = |column: &ColumnProfile| {
            let odd = column.cells.iter().zip(&table.rows).filter(|(cell, _)| !cell.is_blank() && !is_usual(cell));
            let odd: Vec<String> =
                odd.map(|(cell, row)| format!("`{}` in row {row}", excerpt(&cell.to_string()))).collect();
            (!odd.is_empty()).then(|| format!("Odd in `{}`: {}. {outcome}", column.header, odd.join(", ")))
        };
        roles.with(used).into_iter().filter_map(note).collect()
    };
    project.notes.extend(odd_cells(&[Role::Copies], is_count, "A draft prints such a card once."));
    project.notes.extend(odd_cells(
        &[Role::Cost, Role::Points, Role::Resource, Role::Stat],
        fits_badge,
        "Look at that card.",
    ));

    let may_be_quantity = |column: &&ColumnProfile| {
        (column.is_named(MAYBE_COPIES) || column.has_word_of(COPIES) || column.has_word_of("num"))
            && column.mostly(is_count)
    };
    let numbers = roles.with(&[Role::Stat, Role::Line, Role::ShortLine, Role::LeftOff]);
    if roles.get(Role::Copies).is_none() {
        for column in numbers.into_iter().filter(may_be_quantity) {
            let key = toml_string(&column.header);
            project.note(format!(
                "`{}` may be a quantity. If so, write under `cards` in deck.toml: copies = {key}",
                column.header
            ));
        }
    }
    let is_file_name = |cell: &Field| has_picture_extension(&cell.to_string());
    for column in roles.with(&[Role::Bookkeeping]).into_iter().filter(|column| column.filled().any(is_file_name)) {
        project.note(format!(
            "`{}` names pictures that are not in or below the table's folder. \
             To use them, start again from a folder that holds the table and its pictures.",
            column.header
        ));
    }
    for warning in &table.warnings {
        let hint = match warning.code {
            "guessed-encoding" => "if that is wrong, change `encoding` in deck.toml",
            _ => &warning.hint,
        };
        project.note(format!("{}; {hint}.", warning.message));
    }
}
