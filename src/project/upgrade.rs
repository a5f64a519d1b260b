//! Brings a project from format 1 to format 2, and changes no more of it than that takes.

use std::sync::Arc;

use super::deal::{Deal, Thoroughness};
use super::designed::DesignedProject;
use super::rows::Selection;
use super::source::{ProjectFiles, ProjectSource, unreported};
use crate::base::files::{Bytes, Files, Memory};
use crate::base::folder::{DECK_FILE, Folder, SCHEMAS_FOLDER};
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::base::report::Report;
use crate::base::{input, limits, toml_file};
use crate::deck::row::Set;
use crate::deck::settings::FORMAT;
use crate::layout::{JobSettings, LAYOUTS_FOLDER};

/// What format 1 implies, and format 2 must say.
const ADDED_LINES: [&str; 4] = [
    "# The cards come from this game's dealer. How they look is in layouts/.",
    "game = \"smackshapes\"",
    "# Remove this line to have **bold**, *italic* and [icon] in texts.",
    "markup = false",
];

/// Some files in place of others.
struct Overlay {
    under: Arc<dyn Files>,
    over: Memory,
}

impl Files for Overlay {
    fn display(&self, path: &str) -> String {
        self.under.display(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names: std::collections::BTreeSet<String> =
            [self.under.list(folder), self.over.list(folder)].concat().into_iter().collect();
        names.into_iter().collect()
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        if self.over.files.contains_key(path) {
            self.over.read(path, limit_mb)
        } else {
            self.under.read(path, limit_mb)
        }
    }
}

pub fn is_new_in_format_2(path: &str) -> bool {
    path.starts_with(LAYOUTS_FOLDER) || path.starts_with(SCHEMAS_FOLDER)
}

/// The files to write; none if the project has format 2 already. Layouts that it has are kept.
pub fn upgrade(files: Arc<dyn Files>) -> Result<Vec<(String, Bytes)>> {
    let project = ProjectSource::load(&ProjectFiles::new(files.clone()))?;
    if project.settings.format >= FORMAT {
        return Ok(Vec::new());
    }
    let mut over = Memory::built_in();
    over.files.retain(|path, _| is_new_in_format_2(path) && project.folder.find(path).is_none());
    over.files.insert(project.folder.find(DECK_FILE).unwrap_or(DECK_FILE.into()), deck_file(&project.folder)?.into());
    let written = over.files.clone().into_iter().collect();

    // Format 2 refuses text that is too small to read, where format 1 warns.
    let errors_in = |files: Arc<dyn Files>| {
        let designed = DesignedProject::load(&ProjectFiles::new(files), Some(false))?;
        let every_set = Selection { seed: None, sets: Some(Set::ALL.into()) };
        Deal::new(&designed, &every_set)?.check(JobSettings::new(designed.design.size), Thoroughness::Layouts)
    };
    match errors_in(Arc::new(Overlay { under: files.clone(), over })) {
        Err(error) if errors_in(files).is_ok() => {
            let refusal = Problem::new(
                message!("upgrade-would-break", "this project prints now, and would not in format 2"),
                "nothing was changed; mend the above, and try again",
            );
            Err(Error::Input(error.problems().iter().cloned().chain([refusal]).collect()))
        }
        _ => Ok(written),
    }
}

/// With its own encoding, line ends and comments.
fn deck_file(folder: &Folder) -> Result<Vec<u8>, Problem> {
    let (source, bytes) = (folder.text(DECK_FILE)?, folder.bytes(DECK_FILE, limits::TEXT_FILE_MB)?);
    let place = toml_file::read_open(&source, &Report::default(), |top| top.get("format").map(|value| value.place))
        .flatten()
        .ok_or_else(unreported)?;
    let start = place.position().1;
    let (column, written) = (source.text[..start].rsplit('\n').next().unwrap_or_default().len(), place.text());
    Ok(input::edited(&bytes, |text| {
        let end_mark = ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|mark| text.contains(mark)).unwrap_or("\n");
        let line_start = line_starts(text).nth(place.line() - 1).unwrap_or(0);
        let at = line_start + column + text[line_start + column..].find(written).unwrap_or(0);
        let line_end = text[at..].find(['\r', '\n']).map_or(text.len(), |end| at + end);
        let added: String = ADDED_LINES.iter().map(|line| format!("{end_mark}{line}")).collect();
        format!("{}{FORMAT}{}{added}{}", &text[..at], &text[at + written.len()..line_end], &text[line_end..])
    }))
}

/// Where each line starts, with line ends of any kind.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends_line = |&(at, mark): &(usize, &str)| {
        mark == "\n" || !(text[at..].starts_with("\r\n") || text[at..].starts_with("\r\r\n"))
    };
    [0].into_iter().chain(text.match_indices(['\r', '\n']).filter(ends_line).map(|(at, _)| at + 1))
}
