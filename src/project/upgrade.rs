//! Brings a project to the newest format, and changes no more of it than that takes.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::deal::{Deal, Thoroughness};
use super::designed::DesignedProject;
use super::rows::Selection;
use super::source::{ProjectFiles, ProjectSource, unreported};
use crate::base::choice::Choice;
use crate::base::files::{Bytes, Files, Memory};
use crate::base::folder::{DECK_FILE, Folder, SCHEMAS_FOLDER};
use crate::base::message::message;
use crate::base::problem::{Error, Place, Problem, Result};
use crate::base::report::Report;
use crate::base::{input, limits, toml_file};
use crate::deck::row::Set;
use crate::deck::settings::{FORMAT, OldDefault};
use crate::deck::table::{TableDefaults, TableFile};
use crate::draw::lengths::{A4, LETTER};
use crate::draw::scene_hash::scene_hash;
use crate::games::GAMES;
use crate::layout::{JobSettings, LAYOUTS_FOLDER};
use crate::print::pdf::for_each_picture;
use crate::print::settings::PrintChoices;
use crate::print::{PrintJob, Printable, would_turn};

/// A project's files, with some files in memory that add to them or replace them.
struct Overlay {
    under: Arc<dyn Files>,
    over: Memory,
}

impl Files for Overlay {
    fn display(&self, path: &str) -> String {
        self.under.display(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names: BTreeSet<String> = [self.under.list(folder), self.over.list(folder)].concat().into_iter().collect();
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

pub struct Upgrade {
    /// The files to write.
    pub files: Vec<(String, Bytes)>,
    /// The old defaults that the project relies on.
    pub kept: Vec<OldDefault>,
}

/// Works out the files that upgrade a project, or returns `None` if it has the newest format already. The project's own
/// layouts are kept, and its schemas are renewed.
pub fn upgrade(files: Arc<dyn Files>) -> Result<Option<Upgrade>> {
    let project = ProjectSource::load(&ProjectFiles::new(files.clone()))?;
    if project.settings.format >= FORMAT {
        return Ok(None);
    }
    let mut added = Memory::built_in();
    added.files.retain(|path, _| {
        let is_missing_layout =
            project.settings.format == 1 && is_new_in_format_2(path) && project.folder.find(path).is_none();
        is_missing_layout || path.starts_with(SCHEMAS_FOLDER)
    });
    let new_lines = [implied_lines(&project), encoding_lines(&project)?].concat();
    let files_keeping = |kept: &[OldDefault]| -> Result<Memory, Problem> {
        let mut over = added.clone();
        let path = project.folder.find(DECK_FILE).unwrap_or(DECK_FILE.into());
        over.files.insert(path, deck_file(&project.folder, &new_lines, kept)?.into());
        Ok(over)
    };
    let deal_keeping =
        |kept: &[OldDefault]| deal_everything(Arc::new(Overlay { under: files.clone(), over: files_keeping(kept)? }));

    // Format 1 only warns of text that is too small to read, where later ones refuse it.
    let all_old: Vec<OldDefault> = OldDefault::ALL.iter().map(|(old, ..)| *old).collect();
    let errors_of = |deal: Result<Deal>| deal?.check(&PrintChoices::default().settings(), Thoroughness::Layouts);
    if let Err(error) = errors_of(deal_keeping(&all_old))
        && errors_of(deal_everything(files.clone())).is_ok()
    {
        let message = message!(
            "upgrade-would-break",
            "this project prints now, and would not in format {format}",
            format = FORMAT
        );
        let refusal = Problem::new(message, "nothing was changed; mend the above, and try again");
        return Err(Error::Input(error.problems().iter().cloned().chain([refusal]).collect()));
    }

    let as_before = deal_keeping(&all_old).ok();
    let hashes_before = OnceCell::new();
    // An old default is kept if the project would print differently without it.
    let is_relied_on = |old: &OldDefault| {
        // If the project does not print, no default can be ruled out.
        let Some(before) = &as_before else { return true };
        match old {
            OldDefault::Lossless => has_photographs(before),
            OldDefault::Upright => keeps_cards_upright(before),
            _ => {
                let others: Vec<OldDefault> = all_old.iter().copied().filter(|other| other != old).collect();
                let Ok(after) = deal_keeping(&others) else { return true };
                ids_and_copies(&after) != ids_and_copies(before)
                    || side_hashes(&after) != *hashes_before.get_or_init(|| side_hashes(before))
            }
        }
    };
    let kept: Vec<OldDefault> = all_old.iter().copied().filter(is_relied_on).collect();
    Ok(Some(Upgrade { files: files_keeping(&kept)?.files.into_iter().collect(), kept }))
}

/// Deals every piece of a project, as a draft. That is enough to compare two versions of the project.
fn deal_everything(files: Arc<dyn Files>) -> Result<Deal> {
    Deal::new(&DesignedProject::load(&ProjectFiles::new(files), Some(true))?, &Selection::of_sets(None, &Set::ALL))
}

fn ids_and_copies(deal: &Deal) -> Vec<(&str, usize)> {
    deal.dealt.rows.iter().map(|row| (row.id.as_str(), row.copies)).collect()
}

/// Returns a hash of each distinct side of the pieces.
fn side_hashes(deal: &Deal) -> Vec<u64> {
    let drawn = PrintJob::new(deal, JobSettings::default(), None).draw(&Vec::from_iter(0..deal.cards().len()), true);
    drawn.iter().flat_map(|drawn| drawn.scenes().map(scene_hash)).collect()
}

/// Returns whether the project prints photographs at the default quality.
fn has_photographs(deal: &Deal) -> bool {
    let drawn = PrintJob::new(deal, JobSettings::default(), None).draw(&Vec::from_iter(0..deal.cards().len()), true);
    let mut is_found = false;
    for scene in drawn.iter().flat_map(|drawn| drawn.scenes()) {
        for_each_picture(&scene.items, 1.0, &mut |art, _| is_found = is_found || art.is_photograph());
    }
    is_found && deal.designed.project.print.quality.is_none()
}

/// Returns whether the project's settings would turn cards under the new default, on its own paper, A4 or Letter.
fn keeps_cards_upright(deal: &Deal) -> bool {
    let own = &deal.designed.project.print;
    let settings_on = |paper| PrintChoices { paper, ..own.clone() }.settings();
    [own.paper, Some(A4), Some(LETTER)].into_iter().any(|paper| would_turn(deal, &settings_on(paper)))
}

/// Returns the lines of `deck.toml` for what format 1 implies and later formats must state.
fn implied_lines(project: &ProjectSource) -> Vec<String> {
    let lines = [
        "# The cards come from this game's dealer. How they look is in layouts/.".into(),
        format!("game = \"{}\"", GAMES[0].name),
        "# Remove this line to have **bold**, *italic* and [icon] in texts.".into(),
        "markup = false".into(),
    ];
    if project.settings.format == 1 { lines.into() } else { Vec::new() }
}

/// Returns the lines that name the tables' guessed encoding, if it reads them all as before. Fails if a table would be
/// read differently in the new format.
fn encoding_lines(project: &ProjectSource) -> Result<Vec<String>, Problem> {
    let mut tables = Vec::new();
    for component in project.components.iter() {
        for path in &component.tables {
            let file =
                TableFile { encoding: component.encoding, ..TableFile::new(project.folder.clone(), &path.value) };
            let before = TableFile { defaults: project.settings.table_defaults(), ..file.clone() }.text();
            if let Some(before) = before {
                tables.push((file, before, &path.place));
            }
        }
    }
    let first_changed = |named: Option<&'static Encoding>| {
        tables.iter().find(|(file, before, _)| {
            let file =
                TableFile { encoding: file.encoding.or(named), defaults: TableDefaults::default(), ..file.clone() };
            file.text().is_none_or(|after| after.text != before.text)
        })
    };
    let guessed = tables.iter().find_map(|(_, before, _)| before.guessed);
    if let Some(encoding) = guessed
        && first_changed(guessed).is_none()
    {
        let comment = "# Remove this line once the tables are saved as UTF-8.".into();
        return Ok(vec![comment, format!("encoding = \"{}\"", encoding.name())]);
    }
    let Some((file, _, place)) = first_changed(None) else { return Ok(Vec::new()) };
    let message = message!(
        "upgrade-would-misread",
        "{file} would give other letters in format {format}",
        file = file.name(),
        format = FORMAT
    );
    let hint = "nothing was changed; save every table as UTF-8, remove any `encoding`, and try again";
    Err(Problem::new(message, hint).at(*place))
}

fn keep_list(kept: &[OldDefault]) -> String {
    format!("[{}]", kept.iter().map(|old| format!("\"{}\"", old.name())).collect::<Vec<_>>().join(", "))
}

/// Returns the `keep` key, under a comment for each old default.
fn keep_lines(kept: &[OldDefault]) -> Vec<String> {
    let described = OldDefault::ALL.iter().filter(|(old, ..)| kept.contains(old));
    let mut lines: Vec<String> = described.map(|(_, name, effect)| format!("# {name}: {effect}")).collect();
    if !kept.is_empty() {
        lines.push(format!("keep = {}", keep_list(kept)));
    }
    lines
}

/// Returns `deck.toml` with the new format, `lines` after that, and `keep`. Its encoding and line endings stay.
fn deck_file(folder: &Folder, lines: &[String], kept: &[OldDefault]) -> Result<Vec<u8>, Problem> {
    let source = folder.text(DECK_FILE)?;
    let bytes = folder.bytes(DECK_FILE, limits::TEXT_FILE_MB)?;
    let place_of = |key: &str| {
        toml_file::read_with_any_keys(&source, &Report::default(), |top| top.get(key).map(|value| value.place))
            .flatten()
    };
    let format = place_of("format").ok_or_else(unreported)?;
    let keep = place_of("keep");
    let lines = if keep.is_some() { lines.into() } else { [lines, &keep_lines(kept)].concat() };
    let text = &input::exact_text(&bytes);
    // Places count in a text with `\n` line endings. This maps such an offset to the file's own text.
    let offset = |at: usize| {
        let before = &source.text[..at];
        let line_start = line_starts(text).nth(before.matches('\n').count()).unwrap_or(0);
        text.floor_char_boundary(line_start + before.rsplit('\n').next().unwrap_or_default().len())
    };
    let span = |place: &Place| offset(place.position().1)..offset(place.position().1 + place.text().len());
    let line_ending = ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|mark| text.contains(mark)).unwrap_or("\n");
    let at = span(&format).start;
    let line_end = text[at..].find(['\r', '\n']).map_or(text.len(), |end| at + end);
    let added: String = lines.iter().map(|line| format!("{line_ending}{line}")).collect();
    let line = text[at..line_end].replacen(format.text(), &FORMAT.to_string(), 1);
    let mut edits = vec![(at..line_end, line + &added)];
    if let Some(keep) = &keep {
        edits.push((span(keep), keep_list(kept)));
    }
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_string();
    for (span, new) in edits.into_iter().rev() {
        text.replace_range(span, &new);
    }
    Ok(input::with_text(&bytes, text))
}

/// Returns the offset of each line's start, for line endings of any kind.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends_line = |&(at, mark): &(usize, &str)| {
        mark == "\n" || !(text[at..].starts_with("\r\n") || text[at..].starts_with("\r\r\n"))
    };
    [0].into_iter().chain(text.match_indices(['\r', '\n']).filter(ends_line).map(|(at, _)| at + 1))
}
