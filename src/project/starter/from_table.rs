//! Makes a new project from a spreadsheet.

use std::sync::Arc;

use super::deck_keys::{lookups, replacements};
use super::face::{DENSITIES, Density, plain_values};
use super::new_project::{Contents, PRINT_DEFAULTS, Starter, deck_file_head};
use super::notes::describe;
use super::pictures::import_pictures;
use super::roles::Role;
use super::sheets::{CardTable, card_sheets, name_components};
use super::sides::{write_other_pieces, write_sides};
use super::style::Style;
use crate::base::files::Memory;
use crate::base::folder::{DECK_FILE, stem_and_extension};
use crate::base::hints::listed;
use crate::base::input::composed;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::toml_text::{toml_key, toml_string};
use crate::deck::component::ComponentKind;
use crate::deck::table::{COPIES_FIELDS, TableFile};
use crate::layout::JobSettings;
use crate::project::deal::Deal;
use crate::project::designed::DesignedProject;
use crate::project::rows::Selection;
use crate::project::source::ProjectFiles;

/// The element that holds a card's picture and texts.
const BODY: &str = "body";
/// A comment for a `deck.toml` without components. The editor removes it when it adds one.
pub const COMPONENTS_HINT: &str = r#"
# For tokens too, head the keys below [component.cards], and end this file with lines like these. Tiles have "tile".
# [component.coins]
# kind = "token"
# cut = "circle"
# size = "19mm"
# copies = 20
"#;
pub const RULES_FILE: &str = "rules.md";
/// The comment above the commented-out rulebook keys. The editor finds those keys by it.
pub const RULEBOOK_HINT: &str = "# To print rules.md as the rulebook, take the # off these lines.\n";
pub const RULES: &str = include_str!("styles/rules.md");
const MARKDOWN_EXTENSIONS: [&str; 2] = ["md", "markdown"];

pub fn is_markdown(path: &str) -> bool {
    MARKDOWN_EXTENSIONS.contains(&stem_and_extension(path).1.to_lowercase().as_str())
}

/// Refuses a Markdown file, which is a rulebook unless it starts with a code fence around a table.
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

/// What all of a new project's files are written from.
struct StarterPlan<'a> {
    title: &'a str,
    style: Style,
    /// The name of the table's file in the project.
    table_path: String,
    /// The lookups and replacements, as `deck.toml` has them.
    shared_keys: String,
}

pub fn from_table(file: TableFile, title: &str, style: Style) -> Result<Starter> {
    refuse_rulebook(&file)?;
    let mut project = Starter::new(file.folder.clone());
    let (sheets, unused) = card_sheets(TableFile { takes_pictures: true, ..file.clone() })?;
    let mut tables = sheets.into_iter().map(CardTable::read).collect::<Result<Vec<_>>>()?;
    name_components(&mut tables);
    for table in &tables {
        describe(&mut project, table);
        import_pictures(&mut project, table);
    }
    if !unused.is_empty() {
        project.note(format!(
            "Sheets that are not used: {}. A header such as `Name` makes one a component.",
            listed(unused)
        ));
    }
    let table_path = composed(file.path.rsplit('/').next().unwrap_or_default()).replace(':', "-");
    project.copy(table_path.clone(), file.path.clone());
    style.add_font(&mut project);
    write_other_pieces(&mut project, style, &tables[0].emblem(title, 0));
    project.write(RULES_FILE, RULES.into());

    let shared_keys = lookups(&tables, style) + &replacements(&mut project, &tables);
    let plan = StarterPlan { title, style, table_path, shared_keys };
    let mut keys = String::new();
    for (index, table) in tables.iter().enumerate() {
        keys += &plan.fit(&mut project, table, index)?;
    }
    let has_answers = tables.iter().any(|table| table.roles.get(Role::BackText).is_some());
    let backs = if has_answers {
        "# The backs have text of their own. \"fold\" needs no printing on both sides.\nbacks = \"duplex\"\n"
    } else {
        ""
    };
    let saves_ink = if style == Style::Ink { "ink-friendly = true\n" } else { "" };
    project.write(DECK_FILE, plan.deck_file(&keys) + saves_ink + backs);
    Ok(project)
}

impl StarterPlan<'_> {
    fn deck_file(&self, table_keys: &str) -> String {
        let values = plain_values(self.style.color(0), "");
        let [fonts, rulebook] = ["fonts", "rulebook"].map(|part| self.style.fill(part, &values));
        format!(
            "{}{}{table_keys}{}\n{RULEBOOK_HINT}# [rulebook]\n\
             # text = \"{RULES_FILE}\"\n{rulebook}{PRINT_DEFAULTS}",
            deck_file_head(self.title),
            fonts.trim_start(),
            self.shared_keys
        )
    }

    /// Writes a table's layouts at the first density that holds its text. Returns the table's keys for `deck.toml`.
    fn fit(&self, project: &mut Starter, table: &CardTable, index: usize) -> Result<String> {
        let emblem = table.emblem(self.title, index);
        let mut densities = DENSITIES.into_iter().peekable();
        loop {
            let density = densities.next().expect("the last density returns");
            let sides = write_sides(project, table, self.style, index, &emblem, density);
            let keys = self.table_keys(table, density) + &sides;
            project.write(DECK_FILE, self.deck_file(&keys));
            let (cards, fits) = trial_layout(project, &self.table_path, &table.file)?;
            if !fits && densities.peek().is_some() {
                continue;
            }
            if !fits {
                project.note("Some cards have more text than fits even a tarot card. They are marked, and `smackshapes check` names them.");
            } else if density.size != DENSITIES[0].size {
                project.note(format!("Size: {}, because the text does not fit a poker card.", density.size));
            }
            project.cards += cards;
            return Ok(keys);
        }
    }

    fn table_keys(&self, table: &CardTable, density: Density) -> String {
        let CardTable { file, roles, .. } = table;
        let mut keys = match &table.name {
            Some(name) => format!("\n[component.{}]\n", toml_key(name)),
            None => COMPONENTS_HINT.into(),
        };
        keys += &match table.kind {
            ComponentKind::Token => "kind = \"token\"\ncut = \"circle\"\nsize = \"25mm\"\n".into(),
            ComponentKind::Tile => "kind = \"tile\"\ncut = \"hex\"\nsize = \"45mm\"\n".into(),
            _ => format!("size = \"{}\"\n", density.size),
        };
        let cards = file.sheet.as_ref().map_or(self.table_path.clone(), |sheet| format!("{}#{sheet}", self.table_path));
        keys += &format!("cards = {}\n", toml_string(&cards));
        if let Some(row) = file.header.row {
            keys += &format!("header = {row}\n");
        }
        if let Some(names) = &file.header.names {
            keys +=
                &format!("columns = [{}]\n", names.iter().map(|name| toml_string(name)).collect::<Vec<_>>().join(", "));
        }
        if let Some(encoding) = file.encoding.or(table.sheet.guessed_encoding) {
            keys +=
                &format!("# Remove this line once the table is saved as UTF-8.\nencoding = \"{}\"\n", encoding.name());
        }
        keys + &match roles.get(Role::Copies) {
            Some(copies) => format!("copies = {}\n", toml_string(&copies.header)),
            // An empty name keeps a column such as `count` from being taken for the copies.
            None if roles.columns().any(|column| COPIES_FIELDS.contains(&column.field.as_str())) => {
                "copies = \"\"\n".into()
            }
            None => "# To print a row more than once, name its column: copies = \"Qty\"\n".into(),
        }
    }
}

/// Lays the cards out, without the pictures beside the table. Returns their number, and whether all their text fits.
fn trial_layout(project: &Starter, table_path: &str, file: &TableFile) -> Result<(usize, bool)> {
    let mut memory = Memory::default();
    memory.files.insert(table_path.into(), file.folder.bytes(&file.path, limits::WORKBOOK_FILE_MB)?);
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
