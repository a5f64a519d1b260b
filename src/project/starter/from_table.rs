//! A prototype from a spreadsheet.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::art_finder::ArtFinder;
use super::front::{DENSITIES, PICTURES_FOLDER, PLAIN_COLOR, back_layout, filled, front_layout, literal};
use super::new_project::{Contents, NewProject, PRINT_DEFAULTS, deck_file_head, toml_key, toml_string};
use super::roles::{MOST_KINDS, Profile, Role, Roles};
use crate::base::files::Memory;
use crate::base::folder::{DECK_FILE, Folder, stem_and_extension};
use crate::base::hints::{counted, listed};
use crate::base::input::{composed, folded};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::deck::lookup::ANY_OTHER;
use crate::deck::settings::DeckSettings;
use crate::deck::table::{COPIES_FIELDS, Column, Headed, Sheet, TableFile, column_letters, sheet_of};
use crate::draw::art::has_picture_extension;
use crate::draw::color::Rgb;
use crate::layout::{Assets, DOES_NOT_FIT, JobSettings, layout_key, named_color};
use crate::project::dealt::Selection;
use crate::project::designed::DesignedProject;
use crate::project::edition::{Edition, Thoroughness};
use crate::project::open::{ProjectFiles, unreported};

/// Dark enough for white text, and far apart also for color-blind players at the start of the list.
const PALETTE: [&str; MOST_KINDS] = [
    "#1f5fa8", "#b3401f", "#1e7a5a", "#6b3f9e", "#8a6100", "#b02a6b", "#3d4b5c", "#0f7585", "#5c6e14", "#7a4a2b",
    "#8c1c2c", "#2b2f77",
];
/// On a lighter color, text is black.
const LIGHT: f32 = 0.6;
/// What tables write for a line break, where they cannot hold a real one.
const LINE_BREAKS: [&str; 4] = ["%n", "\\n", "<br>", "<br/>"];
const CARD_SHEETS: [&str; 5] = ["card", "deck", "karte", "carte", "carta"];
/// The longest emoji, a family with skin tones, has about this many characters.
const LONGEST_EMOJI: usize = 12;

pub fn from_table(file: TableFile, title: &str) -> Result<NewProject> {
    let mut project = NewProject::new(file.folder.clone());
    let file = with_sheet(file, &mut project)?;
    let sheet = sheet_of(&file)?;
    let table = Headed::find(&sheet).ok_or_else(unreported)?;
    let finder = ArtFinder::new(&file.folder);
    let roles = Roles::guess(profiles(&table), &finder);
    describe(&mut project, &sheet, &table, &roles);

    let copy = composed(file.path.rsplit('/').next().unwrap_or_default()).replace(':', "-");
    project.copy(copy.clone(), file.path.clone());
    let names_pictures = |name: &&Profile| {
        2 * name.cells.iter().filter(|cell| finder.find(&cell.to_string()).is_some()).count() >= name.cells.len()
    };
    let picture = roles.get(Role::Picture).or(roles.get(Role::Name).filter(names_pictures));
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
fn with_sheet(file: TableFile, project: &mut NewProject) -> Result<TableFile> {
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

fn profiles(table: &Headed) -> Vec<Profile> {
    let profile = |column: &Column| Profile {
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

fn describe(project: &mut NewProject, sheet: &Sheet, table: &Headed, roles: &Roles) {
    project.note(format!("Header: row {}, with {} under it.", table.header.number, counted(table.cards.len(), "row")));
    if matches!(&roles.0[..], [only] if only.header.split(' ').count() > 2) {
        project.note(format!("`{}` is taken as the header. If it is a card, add a line above it.", roles.0[0].header));
    }
    let uses = [
        (Role::Name, "Title"),
        (Role::Kind, "Type and color"),
        (Role::Color, "Color"),
        (Role::Picture, "Picture"),
        (Role::Cost, "Badge beside the title"),
        (Role::Badge, "Badges"),
        (Role::Body, "Body"),
        (Role::Flavor, "Flavor text"),
        (Role::Line, "Labeled lines"),
        (Role::Id, "Id, in the corner"),
        (Role::Copies, "Copies"),
        (Role::Front, "Front layout"),
        (Role::Back, "Back layout"),
        (Role::BackText, "Text on the back"),
        (Role::BackPicture, "Picture on the back"),
        (Role::Notes, "Not printed, as notes"),
        (Role::Empty, "Not printed, as they are empty"),
        (Role::Unusable, "Not printed, as they share a name or hold no saved values"),
    ];
    for (role, usage) in uses.into_iter().filter(|(role, _)| roles.get(*role).is_some()) {
        project.note(format!("{usage}: {}.", listed(roles.with(role).iter().map(|column| &column.header))));
    }
    let unnamed = table.unnamed_columns();
    if !unnamed.is_empty() {
        project.note(format!(
            "Not printed, as they have no header: the columns {}.",
            listed(unnamed.into_iter().map(column_letters))
        ));
    }
    project.notes.extend(table.totals.map(|row| format!("Not a card: the totals in {}.", sheet.row_origin(row).name)));
    for column in roles.0.iter().filter(|column| column.may_be_quantity()) {
        project.note(format!(
            "`{0}` may be a quantity. If so, write under `cards` in deck.toml: copies = {1}",
            column.header,
            toml_string(&column.header)
        ));
    }
    let is_file_name = |cell: &Field| has_picture_extension(&cell.to_string());
    for column in roles.with(Role::Line).into_iter().filter(|column| column.cells.iter().any(is_file_name)) {
        project.note(format!(
            "`{}` names pictures that are not in or below the table's folder, so it is printed as text.",
            column.header
        ));
    }
}

fn copy_pictures(project: &mut NewProject, column: &Profile, finder: &ArtFinder) {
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

/// Writes the backs and any further fronts, and returns the keys that choose them.
fn sides(project: &mut NewProject, roles: &Roles) -> String {
    let text = roles.get(Role::BackText).map_or(toml_string("{{ deck.title }}"), |column| filled("", &column.field));
    let picture = roles.get(Role::BackPicture).map(|column| filled(&format!("{PICTURES_FOLDER}/"), &column.field));
    project.write_layout("back", back_layout(&text, picture));
    let mut keys = String::new();
    for (role, side) in [(Role::Front, "front"), (Role::Back, "back")] {
        let Some(column) = roles.get(role) else { continue };
        keys += &format!(
            "# Each row names its layout in templates/layouts.\n{side} = {}\n",
            filled(&format!("{side}-"), &column.field)
        );
        for (value, color) in column.values().iter().zip(PALETTE) {
            let mut layout = format!(
                "# For rows whose {} is {}. An element here changes the one of its name.\nextends = \"{side}\"\n",
                toml_string(&column.header),
                toml_string(value)
            );
            if role == Role::Back {
                let own = named_color(value).filter(|own| own.brightness() <= LIGHT);
                let color = own.map_or(color.into(), |own| own.to_string());
                layout += &format!(
                    "background = \"{{{{ 'white' if ink_friendly else '{color}' }}}}\"\n\n[title]\ntext = {}\n",
                    toml_string(&literal(stem_and_extension(value).0))
                );
            }
            project.write_layout(&layout_key(&format!("{side}-{value}")).replace('_', "-"), layout);
        }
    }
    keys
}

fn lookup(roles: &Roles) -> String {
    let Some(column) = roles.get(Role::Color).or(roles.get(Role::Kind)) else { return String::new() };
    let values = column.values();
    let own: Option<Vec<Rgb>> = values.iter().map(|value| named_color(value)).collect();
    let mut text = format!(
        "\n# The color for each value of a column, and that of text on it. \"*\" is any other value.\n[lookup.{}]\n",
        toml_key(&column.field)
    );
    for (i, value) in values.iter().enumerate().filter(|(_, value)| *value != ANY_OTHER) {
        let color = own.as_ref().map_or(PALETTE[i % PALETTE.len()].into(), |own| own[i].to_string());
        let ink = if own.as_ref().is_some_and(|own| own[i].brightness() > LIGHT) { "black" } else { "white" };
        text += &format!("{} = {{ color = \"{color}\", ink = \"{ink}\" }}\n", toml_key(value));
    }
    text + &format!("\"*\" = {{ color = \"{PLAIN_COLOR}\", ink = \"white\" }}\n")
}

/// A table's own line breaks, and words for the emoji that the built-in font lacks.
fn replacements(project: &mut NewProject, roles: &Roles) -> String {
    let texts: Vec<String> = roles
        .0
        .iter()
        .filter(|column| ![Role::Notes, Role::Picture].map(Some).contains(&column.role))
        .flat_map(|column| &column.cells)
        .map(Field::to_string)
        .collect();
    let breaks: Vec<&str> =
        LINE_BREAKS.into_iter().filter(|mark| texts.iter().any(|text| text.contains(mark))).collect();
    let fonts = Assets::read(&Folder::new(Arc::new(Memory::default())), &DeckSettings::default(), &Report::default())
        .map(|assets| assets.fonts);
    let is_missing = |emoji: &str| fonts.as_ref().is_some_and(|fonts| !fonts.missing(emoji).is_empty());
    let emoji: BTreeSet<(&str, &str)> =
        texts.iter().flat_map(|text| emoji_in(text)).filter(|(emoji, _)| is_missing(emoji)).collect();
    if !breaks.is_empty() {
        project.note(format!("Line breaks: {}.", listed(&breaks)));
    }
    if !emoji.is_empty() {
        project.note(format!("Emoji are printed as words: {}. [replace] in deck.toml can make them icons, or `fonts` can list an emoji font.", listed(emoji.iter().map(|(emoji, _)| emoji))));
    }
    let pairs = breaks
        .into_iter()
        .map(|mark| (mark, "\n".into()))
        .chain(emoji.into_iter().map(|(emoji, name)| (emoji, format!("({name})"))));
    let lines: String = pairs
        .take(limits::REPLACEMENTS)
        .map(|(from, to): (&str, String)| format!("{} = {}\n", toml_string(from), toml_string(&to)))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n# In printed text. \"[fire]\" would be the icon art/icons/fire.png.\n[replace]\n{lines}")
    }
}

/// Each emoji as it is written, with its name.
fn emoji_in(mut text: &str) -> Vec<(&str, &'static str)> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let ends =
            text.char_indices().map(|(at, c)| at + c.len_utf8()).take(if first.is_ascii() { 0 } else { LONGEST_EMOJI });
        let longest = ends.filter_map(|end| Some((&text[..end], emojis::get(&text[..end])?.name()))).last();
        text = &text[longest.map_or(first.len_utf8(), |(emoji, _)| emoji.len())..];
        found.extend(longest);
    }
    found
}

/// Lays the cards out, without their pictures. Returns their number, and whether all their text fits.
fn try_out(project: &NewProject, copy: &str, file: &TableFile) -> Result<(usize, bool)> {
    let mut memory = Memory::default();
    memory.files.insert(copy.into(), file.folder.bytes(&file.path, limits::WORKBOOK_FILE_MB)?);
    for (path, contents) in &project.files {
        if let Contents::Text(text) = contents {
            memory.files.insert(path.clone(), text.clone().into_bytes().into());
        }
    }
    let designed = DesignedProject::load(&ProjectFiles::new(Arc::new(memory)), Some(true))?;
    let edition = Edition::new(&designed, &Selection::default())?;
    let problems = edition
        .check(JobSettings::new(designed.design.size), Thoroughness::Layouts)
        .unwrap_or_else(|error| error.problems().to_vec());
    let overflows = |problem: &Problem| problem.message.contains(DOES_NOT_FIT) && problem.message.contains("`body");
    Ok((edition.dealt.rows.iter().map(|row| row.copies).sum(), !problems.iter().any(overflows)))
}
