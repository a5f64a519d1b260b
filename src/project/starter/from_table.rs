//! A prototype from a spreadsheet.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::art_finder::{ArtFinder, Found};
use super::deck_keys::{lookup, replacements};
use super::front::{BODY, DENSITIES, front_layout};
use super::new_project::{Contents, PRINT_DEFAULTS, Starter, deck_file_head};
use super::notes::describe;
use super::roles::{ColumnProfile, Role, Roles};
use super::sides::sides;
use crate::base::files::Memory;
use crate::base::folder::{DECK_FILE, stem_and_extension};
use crate::base::hints::{counted, listed};
use crate::base::input::composed;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::toml_text::toml_string;
use crate::deck::table::{
    COPIES_FIELDS, Column, Headed, PICTURES_FOLDER, Sheet, TableFile, doubts, sheet_of, with_likeliest_sheet,
};
use crate::layout::JobSettings;
use crate::project::deal::Deal;
use crate::project::designed::DesignedProject;
use crate::project::rows::Selection;
use crate::project::source::{ProjectFiles, unreported};

const MARKDOWN_EXTENSIONS: [&str; 2] = ["md", "markdown"];

pub fn is_markdown(path: &str) -> bool {
    MARKDOWN_EXTENSIONS.contains(&stem_and_extension(path).1.to_lowercase().as_str())
}

/// Markdown is a rulebook, unless it is just a fence around a table.
fn refuse_rulebook(file: &TableFile) -> Result<(), Problem> {
    if !is_markdown(&file.path) || file.text().is_none_or(|read| read.text.trim_start().starts_with("```")) {
        return Ok(());
    }
    let message =
        message!("rulebook-as-table", "{file} is a rulebook, and a project starts from its cards", file = file.name());
    let hint = format!(
        "start from a spreadsheet or a folder of pictures. Then put this file in the project's folder, and end {DECK_FILE} \
         with the lines [rulebook] and text = {}",
        toml_string(file.path.rsplit('/').next().unwrap_or_default())
    );
    Err(Problem::new(message, hint))
}

pub fn from_table(file: TableFile, title: &str) -> Result<Starter> {
    refuse_rulebook(&file)?;
    let mut project = Starter::new(file.folder.clone());
    let file = with_sheet(TableFile { takes_pictures: true, ..file }, &mut project)?;
    let sheet = sheet_of(&file)?;
    let mut table = Headed::find(&sheet).ok_or_else(unreported)?;
    let quantity = table.columns.iter().find(|column| COPIES_FIELDS.contains(&column.field.as_str()));
    let mut warnings =
        [sheet.warnings.clone(), doubts(&sheet, &table, quantity.map(|column| column.position))].concat();
    warnings.extend(sheet.leave_out_hidden(&mut table.cards));
    if let Some(error) = warnings.iter().find(|problem| problem.is_error()) {
        return Err(error.clone().into());
    }
    let finder = ArtFinder::new(&file.folder, sheet.pictures.values().map(|picture| picture.name.clone()).collect());
    let mut roles = Roles::guess(profiles(&sheet, &table), &finder);
    let may_name_pictures = [Role::Picture, Role::BackPicture, Role::Name].map(Some);
    for column in roles.0.iter_mut().filter(|column| may_name_pictures.contains(&column.role)) {
        column.folders_elsewhere = folders_elsewhere(column, &finder);
    }
    describe(&mut project, &sheet, &table, &roles);
    take_out_pictures(&mut project, &sheet);

    let copy = composed(file.path.rsplit('/').next().unwrap_or_default()).replace(':', "-");
    project.copy(copy.clone(), file.path.clone());
    let picture = roles.get(Role::Picture).or(roles.get(Role::Name).filter(|name| name.names_pictures(&finder)));
    picture
        .into_iter()
        .chain(roles.get(Role::BackPicture))
        .for_each(|column| copy_pictures(&mut project, column, &finder));

    let cards = file.sheet.as_ref().map_or(copy.clone(), |sheet| format!("{copy}#{sheet}"));
    let mut deck = format!("\n# Each row of this table is a card.\ncards = {}\n", toml_string(&cards));
    if let Some(encoding) = file.encoding.or(sheet.guessed_encoding) {
        deck += &format!("# Remove this line once the table is saved as UTF-8.\nencoding = \"{}\"\n", encoding.name());
    }
    for warning in warnings {
        let hint = match warning.code {
            "guessed-encoding" => "if that is wrong, change `encoding` in deck.toml",
            _ => &warning.hint,
        };
        project.note(format!("{}; {hint}.", warning.message));
    }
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

/// The file with its likeliest sheet named.
fn with_sheet(file: TableFile, project: &mut Starter) -> Result<TableFile> {
    let (file, others) = with_likeliest_sheet(file)?;
    if let Some(sheet) = file.sheet.as_ref().filter(|_| !others.is_empty()) {
        project.note(format!(
            "Sheet: `{sheet}`. Not used: {}. `cards` in deck.toml can list more, each as \"FILE#SHEET\".",
            listed(others)
        ));
    }
    Ok(file)
}

fn take_out_pictures(project: &mut Starter, sheet: &Sheet) {
    let pictures: BTreeMap<_, _> = sheet.pictures.values().map(|picture| (&picture.name, &picture.bytes)).collect();
    if !pictures.is_empty() {
        project
            .note(format!("Taken out of the workbook, to {PICTURES_FOLDER}: {}.", counted(pictures.len(), "picture")));
    }
    for (name, bytes) in pictures {
        project.files.push((format!("{PICTURES_FOLDER}/{name}"), Contents::Picture(bytes.clone())));
    }
}

fn folders_elsewhere(column: &ColumnProfile, finder: &ArtFinder) -> Vec<String> {
    let folder = |cell: &String| Some(finder.find(cell)?.folder_elsewhere.to_string());
    let folders: BTreeSet<String> = column.values().iter().filter_map(folder).collect();
    // In this order, a folder comes before those that it lies in.
    folders.into_iter().rev().filter(|folder| !folder.is_empty()).collect()
}

fn profiles(sheet: &Sheet, table: &Headed) -> Vec<ColumnProfile> {
    let profile = |column: &Column| ColumnProfile {
        is_hidden: sheet.hidden_columns.iter().any(|hidden| hidden.contains(&column.position)),
        folders_elsewhere: Vec::new(),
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
        let Some(Found { file, path, .. }) = finder.find(&cell) else {
            missing.push(cell);
            continue;
        };
        let Some(file) = file else { continue };
        let path = format!("{PICTURES_FOLDER}/{path}");
        if project.files.iter().all(|(known, _)| *known != path) {
            project.copy(path, file);
            copied += 1;
        }
    }
    if copied == 0 && missing.is_empty() {
        return;
    }
    let missing = if missing.is_empty() { String::new() } else { format!(" Not found: {}.", listed(missing)) };
    project.note(format!(
        "Copied to {PICTURES_FOLDER}: {} named in `{}`.{missing}",
        counted(copied, "picture"),
        column.header
    ));
}

/// Lays the cards out, without the pictures beside the table. Returns their number, and whether all their text fits.
fn try_out(project: &Starter, copy: &str, file: &TableFile) -> Result<(usize, bool)> {
    let mut memory = Memory::default();
    memory.files.insert(copy.into(), file.folder.bytes(&file.path, limits::WORKBOOK_FILE_MB)?);
    for (path, contents) in &project.files {
        if !matches!(contents, Contents::Copy(_)) {
            memory.files.insert(path.clone(), project.bytes(contents)?);
        }
    }
    let designed = DesignedProject::load(&ProjectFiles::new(Arc::new(memory)), Some(true))?;
    let deal = Deal::new(&designed, &Selection::default())?;
    let job = deal.lay_out(JobSettings::default(), None);
    let fits = !job.overflows().iter().any(|overflow| overflow.element.split('.').next() == Some(BODY));
    Ok((deal.dealt.rows.iter().map(|row| row.copies).sum(), fits))
}
