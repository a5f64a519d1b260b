//! A prototype from a spreadsheet.

use std::sync::Arc;

use super::art_finder::ArtFinder;
use super::deck_keys::{lookup, replacements};
use super::front::{BODY, DENSITIES, PICTURES_FOLDER, front_layout};
use super::new_project::{Contents, PRINT_DEFAULTS, Starter, deck_file_head};
use super::notes::describe;
use super::roles::{ColumnProfile, Role, Roles};
use super::sides::sides;
use crate::base::files::Memory;
use crate::base::folder::DECK_FILE;
use crate::base::hints::{counted, listed};
use crate::base::input::{composed, folded};
use crate::base::limits;
use crate::base::problem::Result;
use crate::base::toml_text::toml_string;
use crate::deck::table::{COPIES_FIELDS, Column, Headed, TableFile, sheet_of};
use crate::layout::JobSettings;
use crate::project::deal::Deal;
use crate::project::designed::DesignedProject;
use crate::project::rows::Selection;
use crate::project::source::{ProjectFiles, unreported};

const CARD_SHEETS: [&str; 5] = ["card", "deck", "karte", "carte", "carta"];

pub fn from_table(file: TableFile, title: &str) -> Result<Starter> {
    let mut project = Starter::new(file.folder.clone());
    let file = with_sheet(file, &mut project)?;
    let sheet = sheet_of(&file)?;
    let table = Headed::find(&sheet).ok_or_else(unreported)?;
    let finder = ArtFinder::new(&file.folder);
    let roles = Roles::guess(profiles(&table), &finder);
    describe(&mut project, &sheet, &table, &roles);

    let copy = composed(file.path.rsplit('/').next().unwrap_or_default()).replace(':', "-");
    project.copy(copy.clone(), file.path.clone());
    let picture = roles.get(Role::Picture).or(roles.get(Role::Name).filter(|name| name.names_pictures(&finder)));
    picture
        .into_iter()
        .chain(roles.get(Role::BackPicture))
        .for_each(|column| copy_pictures(&mut project, column, &finder));

    let cards = file.sheet.as_ref().map_or(copy.clone(), |sheet| format!("{copy}#{sheet}"));
    let mut deck = format!("\n# Each row of this table is a card.\ncards = {}\n", toml_string(&cards));
    deck.extend(file.encoding.map(|encoding| format!("encoding = \"{}\"\n", encoding.name())));
    project.notes.extend(sheet.warning.as_ref().map(|warning| format!("{}; {}.", warning.message, warning.hint)));
    match roles.get(Role::Copies) {
        Some(copies) => deck += &format!("copies = {}\n", toml_string(&copies.header)),
        None if roles.0.iter().any(|column| COPIES_FIELDS.contains(&column.field.as_str())) => {
            deck += "copies = \"\"\n"
        }
        None => deck += "# To print a row more than once, name its column: copies = \"Qty\"\n",
    }
    deck += &sides(&mut project, &roles);
    deck += &lookup(&roles);
    deck += &replacements(&mut project, &roles);
    for density in DENSITIES {
        project
            .write(DECK_FILE, format!("{}size = \"{}\"\n{deck}{PRINT_DEFAULTS}", deck_file_head(title), density.size));
        project.write_layout("front", front_layout(&roles, picture, density));
        let fits;
        (project.cards, fits) = try_out(&project, &copy, &file)?;
        if fits {
            project.notes.extend(
                (density.size != "poker")
                    .then(|| format!("Size: {}, because the text does not fit a poker card.", density.size)),
            );
            return Ok(project);
        }
    }
    project.note(
        "Some cards have more text than fits even a tarot card. They are marked, and `smackshapes check` names them.",
    );
    Ok(project)
}

/// The file with its likeliest sheet named: one that is called like cards, or else the fullest.
fn with_sheet(file: TableFile, project: &mut Starter) -> Result<TableFile> {
    let mut tables: Vec<(bool, usize, String)> = Vec::new();
    let book = file.read(|sheet| {
        let is_called_cards = CARD_SHEETS.iter().any(|word| folded(&sheet.title).contains(word));
        let filled = |table: Headed| {
            table
                .cards
                .iter()
                .map(|row| table.columns.iter().filter(|column| !row.cell(column.position).is_blank()).count())
                .sum()
        };
        tables.extend(Headed::find(sheet).map(|table| (is_called_cards, filled(table), sheet.title.clone())));
        sheet.separator.is_some()
    })?;
    let best = tables.into_iter().rev().max_by_key(|(is_called_cards, filled, _)| (*is_called_cards, *filled));
    let Some((.., sheet)) = best.filter(|_| !book.titles.is_empty()) else { return Ok(file) };
    let others: Vec<&String> = book.titles.iter().filter(|title| **title != sheet).collect();
    if !others.is_empty() {
        project.note(format!(
            "Sheet: `{sheet}`. Not used: {}. `cards` in deck.toml can list more, each as \"FILE#SHEET\".",
            listed(others)
        ));
    }
    Ok(TableFile { sheet: Some(sheet), ..file })
}

fn profiles(table: &Headed) -> Vec<ColumnProfile> {
    let profile = |column: &Column| ColumnProfile {
        header: column.header.clone(),
        field: column.field.clone(),
        cells: table
            .cards
            .iter()
            .map(|row| row.cell(column.position))
            .filter(|cell| !cell.is_blank())
            .cloned()
            .collect(),
        role: (table.columns.iter().filter(|other| other.field == column.field).count() > 1).then_some(Role::Unusable),
    };
    table.columns.iter().map(profile).collect()
}

fn copy_pictures(project: &mut Starter, column: &ColumnProfile, finder: &ArtFinder) {
    let (mut copied, mut missing) = (0, Vec::new());
    for cell in column.values() {
        let Some((file, path)) = finder.find(&cell) else {
            missing.push(cell);
            continue;
        };
        let path = format!("{PICTURES_FOLDER}/{path}");
        if project.files.iter().all(|(known, _)| *known != path) {
            project.copy(path, file);
            copied += 1;
        }
    }
    let missing = if missing.is_empty() { String::new() } else { format!(" Not found: {}.", listed(missing)) };
    project.note(format!(
        "Copied to {PICTURES_FOLDER}: {} named in `{}`.{missing}",
        counted(copied, "picture"),
        column.header
    ));
}

/// Lays the cards out, without their pictures. Returns their number, and whether all their text fits.
fn try_out(project: &Starter, copy: &str, file: &TableFile) -> Result<(usize, bool)> {
    let mut memory = Memory::default();
    memory.files.insert(copy.into(), file.folder.bytes(&file.path, limits::WORKBOOK_FILE_MB)?);
    for (path, contents) in &project.files {
        if let Contents::Text(text) = contents {
            memory.files.insert(path.clone(), text.clone().into_bytes().into());
        }
    }
    let designed = DesignedProject::load(&ProjectFiles::new(Arc::new(memory)), Some(true))?;
    let deal = Deal::new(&designed, &Selection::default())?;
    let job = deal.lay_out(JobSettings::default(), None);
    let fits = !job.overflows().iter().any(|overflow| overflow.element.split('.').next() == Some(BODY));
    Ok((deal.dealt.rows.iter().map(|row| row.copies).sum(), fits))
}
