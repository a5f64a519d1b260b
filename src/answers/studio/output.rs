//! What the editor makes of a game, beside its PDF: changes, exports and charts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::state::Attached;
use crate::answers::problems::{ProblemView, views};
use crate::answers::reply::attach;
use crate::answers::session::strict_options;
use crate::answers::settings::Settings;
use crate::api::{AnalyzeOptions, Change, Cmyk, Deck, EarlierPrint, Error, ExportOptions};
use crate::base::archive::pack;
use crate::base::choice::Choice;
use crate::base::files::{Bytes, FileChanges};
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::print::changes::PieceList;
use crate::print::export::ExportKind;

/// Reads the attached PDF. An attachment without a name is a list of pieces that the page has kept.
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
    /// The export's name on the command line.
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
    let mut options = AnalyzeOptions::new().by(request.fields);
    if let Some((size, wanted)) = request.hand {
        options = options.hand(size, wanted);
    }
    let analysis = deck.analyze(&options)?;
    attach(files, format!("{}-chart.png", deck.file_stem()), analysis.chart()?);
    Ok(Counted { warnings: views(&analysis.warnings), table: analysis.table })
}
