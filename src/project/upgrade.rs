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
use crate::draw::likeness::likeness;
use crate::games::GAMES;
use crate::layout::{JobSettings, LAYOUTS_FOLDER};
use crate::print::pdf::each_picture;
use crate::print::settings::PrintChoices;
use crate::print::{PrintJob, Printable, would_turn};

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

/// `None` if the project has the newest format already. Layouts that it has are kept, and its schemas are renewed.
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
    let settled = [implied_lines(&project), encoding_lines(&project)?].concat();
    let keeping = |kept: &[OldDefault]| -> Result<Memory, Problem> {
        let (mut over, path) = (added.clone(), project.folder.find(DECK_FILE).unwrap_or(DECK_FILE.into()));
        over.files.insert(path, deck_file(&project.folder, &settled, kept)?.into());
        Ok(over)
    };
    let dealt_with = |kept: &[OldDefault]| dealt(Arc::new(Overlay { under: files.clone(), over: keeping(kept)? }));

    // Format 1 only warns of text that is too small to read, where later ones refuse it.
    let all_old: Vec<OldDefault> = OldDefault::ALL.iter().map(|(old, ..)| *old).collect();
    let errors_of = |deal: Result<Deal>| deal?.check(&PrintChoices::default().settings(), Thoroughness::Layouts);
    if let Err(error) = errors_of(dealt_with(&all_old))
        && errors_of(dealt(files.clone())).is_ok()
    {
        let message = message!(
            "upgrade-would-break",
            "this project prints now, and would not in format {format}",
            format = FORMAT
        );
        let refusal = Problem::new(message, "nothing was changed; mend the above, and try again");
        return Err(Error::Input(error.problems().iter().cloned().chain([refusal]).collect()));
    }

    let as_before = dealt_with(&all_old).ok();
    let looks_before = OnceCell::new();
    let is_relied_on = |old: &OldDefault| {
        let others: Vec<OldDefault> = all_old.iter().copied().filter(|other| other != old).collect();
        // Of a project that does not print, nothing can be ruled out.
        as_before.as_ref().is_none_or(|before| match old {
            OldDefault::Lossless => has_photographs(before),
            OldDefault::Upright => keeps_cards_upright(before),
            _ => dealt_with(&others).ok().is_none_or(|after| {
                pieces(&after) != pieces(before) || looks(&after) != *looks_before.get_or_init(|| looks(before))
            }),
        })
    };
    let kept: Vec<OldDefault> = all_old.iter().copied().filter(is_relied_on).collect();
    Ok(Some(Upgrade { files: keeping(&kept)?.files.into_iter().collect(), kept }))
}

/// Every piece of a project. A draft is enough to compare two of them.
fn dealt(files: Arc<dyn Files>) -> Result<Deal> {
    Deal::new(&DesignedProject::load(&ProjectFiles::new(files), Some(true))?, &Selection::of_sets(None, &Set::ALL))
}

/// Each piece's id, and how often it is printed.
fn pieces(deal: &Deal) -> Vec<(&str, usize)> {
    deal.dealt.rows.iter().map(|row| (row.id.as_str(), row.copies)).collect()
}

/// A number for each different side of the pieces.
fn looks(deal: &Deal) -> Vec<u64> {
    let drawn = PrintJob::new(deal, JobSettings::default(), None).draw(&Vec::from_iter(0..deal.cards().len()), true);
    drawn.iter().flat_map(|drawn| drawn.scenes().map(likeness)).collect()
}

fn has_photographs(deal: &Deal) -> bool {
    let drawn = PrintJob::new(deal, JobSettings::default(), None).draw(&Vec::from_iter(0..deal.cards().len()), true);
    let mut is_found = false;
    for scene in drawn.iter().flat_map(|drawn| drawn.scenes()) {
        each_picture(&scene.items, 1.0, &mut |art, _| is_found = is_found || art.is_photograph());
    }
    is_found && deal.designed.project.print.quality.is_none()
}

/// Whether the project's own settings would turn cards, on its own paper or on a usual one.
fn keeps_cards_upright(deal: &Deal) -> bool {
    let own = &deal.designed.project.print;
    let on = |paper| PrintChoices { paper, ..own.clone() }.settings();
    [own.paper, Some(A4), Some(LETTER)].into_iter().any(|paper| would_turn(deal, &on(paper)))
}

/// What format 1 implies, and later ones must say.
fn implied_lines(project: &ProjectSource) -> Vec<String> {
    let lines = [
        "# The cards come from this game's dealer. How they look is in layouts/.".into(),
        format!("game = \"{}\"", GAMES[0].name),
        "# Remove this line to have **bold**, *italic* and [icon] in texts.".into(),
        "markup = false".into(),
    ];
    if project.settings.format == 1 { lines.into() } else { Vec::new() }
}

/// Names the encoding that was guessed for the tables, if that is a way to read them all as before.
fn encoding_lines(project: &ProjectSource) -> Result<Vec<String>, Problem> {
    let mut tables = Vec::new();
    for component in project.components.iter() {
        for path in &component.tables {
            let file =
                TableFile { encoding: component.encoding, ..TableFile::new(project.folder.clone(), &path.value) };
            let before = TableFile { defaults: project.settings.table_defaults(), ..file.clone() }.text();
            tables.extend(before.map(|before| (file, before, &path.place)));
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
    if let Some(encoding) = guessed.filter(|_| first_changed(guessed).is_none()) {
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

fn keep_lines(kept: &[OldDefault]) -> Vec<String> {
    let described = OldDefault::ALL.iter().filter(|(old, ..)| kept.contains(old));
    let mut lines: Vec<String> = described.map(|(_, name, effect)| format!("# {name}: {effect}")).collect();
    lines.extend((!kept.is_empty()).then(|| format!("keep = {}", keep_list(kept))));
    lines
}

/// `deck.toml` with the new format, `lines` after that, and `keep`, in its own encoding and with its own line ends.
fn deck_file(folder: &Folder, lines: &[String], kept: &[OldDefault]) -> Result<Vec<u8>, Problem> {
    let (source, bytes) = (folder.text(DECK_FILE)?, folder.bytes(DECK_FILE, limits::TEXT_FILE_MB)?);
    let place_of = |key: &str| {
        toml_file::read_open(&source, &Report::default(), |top| top.get(key).map(|value| value.place)).flatten()
    };
    let (format, keep) = (place_of("format").ok_or_else(unreported)?, place_of("keep"));
    let lines = if keep.is_some() { lines.into() } else { [lines, &keep_lines(kept)].concat() };
    let text = &input::exact_text(&bytes);
    // The file's own text may have other line ends than the places count with.
    let offset = |at: usize| {
        let before = &source.text[..at];
        let line_start = line_starts(text).nth(before.matches('\n').count()).unwrap_or(0);
        text.floor_char_boundary(line_start + before.rsplit('\n').next().unwrap_or_default().len())
    };
    let span = |place: &Place| offset(place.position().1)..offset(place.position().1 + place.text().len());
    let end_mark = ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|mark| text.contains(mark)).unwrap_or("\n");
    let at = span(&format).start;
    let line_end = text[at..].find(['\r', '\n']).map_or(text.len(), |end| at + end);
    let added: String = lines.iter().map(|line| format!("{end_mark}{line}")).collect();
    let line = text[at..line_end].replacen(format.text(), &FORMAT.to_string(), 1);
    let mut edits = vec![(at..line_end, line + &added)];
    edits.extend(keep.as_ref().map(|keep| (span(keep), keep_list(kept))));
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_string();
    edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Ok(input::with_text(&bytes, text))
}

/// Where each line starts, with line ends of any kind.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends_line = |&(at, mark): &(usize, &str)| {
        mark == "\n" || !(text[at..].starts_with("\r\n") || text[at..].starts_with("\r\r\n"))
    };
    [0].into_iter().chain(text.match_indices(['\r', '\n']).filter(ends_line).map(|(at, _)| at + 1))
}
