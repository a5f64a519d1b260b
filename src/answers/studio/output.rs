//! All that the editor hands out: changes, exports, charts and the project itself.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::state::{Attached, OpenProject};
use crate::answers::problems::{ProblemView, views};
use crate::answers::reply::attach;
use crate::answers::session::strict_options;
use crate::answers::settings::Settings;
use crate::api::{
    AnalyzeOptions, Change, Cmyk, Deck, EarlierPrint, Error, ExportOptions, Files, OpenOptions, Project, Sets,
};
use crate::base::archive::pack;
use crate::base::choice::Choice;
use crate::base::files::Bytes;
use crate::base::folder::SCHEMAS_FOLDER;
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::draw::art::has_picture_extension;
use crate::draw::lengths::{A4, LETTER};
use crate::edit::{Draft, FileChanges, copy_workbooks, set_deck_key};
use crate::print::changes::PieceList;
use crate::print::export::ExportKind;

/// These suit one printer, so players choose their own.
const OF_PRINTER: [&str; 3] = ["paper", "back-offset", "flip"];

/// The attached PDF, or a list of pieces that the page has kept.
pub fn earlier_print(attached: &Attached) -> Result<Option<EarlierPrint>, Error> {
    let read = |(name, bytes): &(String, Bytes)| match name.is_empty() {
        true => PieceList::read(bytes, "the last PDF").map(|list| EarlierPrint(Arc::new(list))).map_err(Error::of),
        false => EarlierPrint::from_pdf(name, bytes),
    };
    attached.first().map(read).transpose()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChangesView {
    print: Vec<ChangeView>,
    take_out: Vec<ChangeView>,
    warnings: Vec<ProblemView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChangeView {
    name: String,
    component: Option<String>,
    copies: usize,
}

pub fn changes(deck: &Deck, settings: &Settings, attached: &Attached) -> Result<ChangesView, Error> {
    let earlier = earlier_print(attached)?.ok_or_else(|| Error::of(Problem::bug("there is no PDF to compare with")))?;
    let changes = deck.changes(&earlier, &strict_options(deck, settings)?)?;
    let view = |Change { name, component, copies, .. }| ChangeView { name, component, copies };
    Ok(ChangesView {
        print: changes.print.into_iter().map(view).collect(),
        take_out: changes.take_out.into_iter().map(view).collect(),
        warnings: views(&changes.warnings),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExportRequest {
    /// As the command line names it.
    kind: String,
    base_url: String,
    has_rules_cards: bool,
    /// The time in seconds since 1970, which a file for a press must record.
    now: u32,
}

/// Attaches the export's only file, or a zip of them all.
pub fn export(
    deck: &Deck,
    settings: &Settings,
    request: ExportRequest,
    files: &mut FileChanges,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Vec<ProblemView>, Error> {
    let kind = ExportKind::parse(&request.kind).map_err(|why| Error::of(Problem::bug(why)))?;
    let mut print = strict_options(deck, settings)?.set("draft", kind.allows_draft());
    if kind == ExportKind::DriveThruCards {
        print = print.cmyk(Cmyk::new(UNIX_EPOCH + Duration::from_secs(request.now.into())));
    }
    let options = ExportOptions::new(kind).print(print).base_url(request.base_url).rules_cards(request.has_rules_cards);
    let written = Mutex::new(BTreeMap::new());
    let exported = deck.export(&options, |path, bytes| {
        let mut written = lock(&written);
        written.insert(path.to_string(), bytes.to_vec());
        // An export does not say how many files it has. The page must still hear that it goes on.
        progress(written.len() as f32 / (written.len() + deck.cards().len()) as f32);
        Ok(())
    })?;
    let mut written = std::mem::take(&mut *lock(&written));
    if written.len() == 1
        && let Some((path, bytes)) = written.pop_first()
    {
        attach(files, path, bytes);
    } else {
        let zip = pack(written.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])));
        attach(
            files,
            format!("{}-{}.zip", deck.file_stem(), kind.name()),
            zip.expect("files with distinct names can be written to memory"),
        );
    }
    Ok(views(&exported.warnings))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CountRequest {
    fields: Vec<String>,
    /// The size of a hand, and the expression that its wanted cards meet.
    hand: Option<(usize, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counted {
    /// The chart's numbers, as text.
    table: String,
    warnings: Vec<ProblemView>,
}

/// Attaches the chart.
pub fn analyze(deck: &Deck, request: CountRequest, files: &mut FileChanges) -> Result<Counted, Error> {
    let options = AnalyzeOptions::new().by(request.fields);
    let analysis =
        deck.analyze(&request.hand.into_iter().fold(options, |options, (size, wanted)| options.hand(size, wanted)))?;
    attach(files, format!("{}-chart.png", deck.file_stem()), analysis.chart()?);
    Ok(Counted { warnings: views(&analysis.warnings), table: analysis.table })
}

/// A print setting as `deck.toml` writes it.
fn print_value(key: &str, text: String) -> Value {
    match (key, text.parse::<u32>()) {
        ("landscape" | "ink-friendly" | "compact" | "rules" | "box", _) => matches!(text.as_str(), "true" | "1").into(),
        ("max-size", _) => text.into(),
        (_, Ok(number)) => number.into(),
        // The page takes a length without a unit as millimeters.
        _ if key != "paper"
            && text.ends_with(|last: char| last.is_ascii_digit())
            && text.starts_with(|first: char| !first.is_alphabetic()) =>
        {
            format!("{text}mm").into()
        }
        _ => text.into(),
    }
}

/// The keys of `deck.toml` that make the command line deal and print as these settings do.
fn deck_keys(deck: &Deck, settings: &Settings, is_for_players: bool) -> Vec<(Vec<&'static str>, Value)> {
    let project = Project(deck.setup.clone());
    let mut keys = Vec::new();
    keys.extend(settings.seed().ok().flatten().map(|seed| (vec!["seed"], seed.into())));
    keys.extend(
        settings.is_even(&project).map(|is_even| (vec!["even"], if is_even { true.into() } else { Value::Null })),
    );
    keys.extend(
        settings.sets().map(|sets| (vec!["expansion"], if sets == Sets::Base { Value::Null } else { true.into() })),
    );
    for (key, text) in settings.print_texts().flatten().filter(|(key, _)| !is_for_players || !OF_PRINTER.contains(key))
    {
        keys.push((vec!["print", key], print_value(key, text)));
    }
    if is_for_players {
        let own = &deck.deal.designed.project.print;
        let is_usual_paper = own.paper.is_some_and(|paper| paper == A4 || paper == LETTER);
        let dropped = [("paper", is_usual_paper), ("back-offset", own.back_offset.is_some())];
        keys.extend(
            dropped.into_iter().filter(|(_, is_set)| *is_set).map(|(key, _)| (vec!["print", key], Value::Null)),
        );
    }
    keys
}

/// Attaches a zip of the project, with the chosen settings in its `deck.toml`.
/// Players get CSV copies in place of workbooks, whose other sheets and columns may be private.
pub fn zip(
    project: &OpenProject,
    settings: &Settings,
    is_for_players: bool,
    files: &mut FileChanges,
) -> Result<(), Error> {
    let mut own = project.workspace.files();
    let deck = match project.session.deck(&settings.without_selection()) {
        Ok(deck) => deck,
        // A designer must be able to take a broken project away.
        Err(_) if !is_for_players => return Ok(attach(files, "project.zip", own.to_zip())),
        Err(error) => return Err(error),
    };
    let source = &deck.deal.designed.project;
    let mut draft = Draft::new(&source.folder);
    let is_current = source.settings.format > 1;
    if is_for_players && is_current {
        copy_workbooks(&deck.deal, &mut draft, None).map_err(Error::of)?;
    }
    for (path, value) in deck_keys(&deck, settings, is_for_players) {
        set_deck_key(&mut draft, &path, &value).map_err(Error::of)?;
    }
    for (path, bytes) in draft.changes {
        bytes.into_iter().try_for_each(|bytes| own.put(&path, bytes)).map_err(Error::of)?;
    }
    if is_for_players {
        own = used_files(own)?;
    }
    attach(files, format!("{}.zip", deck.file_stem()), own.to_zip());
    Ok(())
}

/// The project without its schemas, and without the tables and other documents that it does not read.
fn used_files(mut files: Files) -> Result<Files, Error> {
    let project = Project::from_files(&files, &OpenOptions::new().draft(true))?;
    let source = &project.0.designed.project;
    let tables = (0..source.components.len()).flat_map(|component| source.tables_of(component));
    let mut read: Vec<String> = tables.filter_map(|table| source.folder.find(&table.path)).collect();
    read.extend(
        source
            .rulebook
            .iter()
            .flat_map(|_| files.iter().map(|(path, _)| path.to_string()).filter(|path| path.ends_with(".md"))),
    );
    let is_used = |path: &str| match path.split('/').next() {
        _ if path.starts_with(SCHEMAS_FOLDER) || path.starts_with("art/sources/") => false,
        Some("templates" | "art") => true,
        _ => {
            read.iter().any(|own| own == path)
                || has_picture_extension(path)
                || path.ends_with(".ttf")
                || path.ends_with(".otf")
        }
    };
    let unused: Vec<String> =
        files.iter().map(|(path, _)| path).filter(|path| !is_used(path)).map(String::from).collect();
    for path in unused {
        files.remove(&path);
    }
    Ok(files)
}
