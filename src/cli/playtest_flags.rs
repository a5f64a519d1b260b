//! The flags of `generate` that name other files: an earlier PDF to compare with, and the files for a cutting machine.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{save, terminal};
use crate::api::{Change, Changes, CutFile, EarlierPrint};
use crate::base::choice::Choice;
use crate::base::columns::aligned;
use crate::base::hints::counted;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::disk;
use crate::print::changes::ChangeReason;
use crate::print::cut_file::CutFormat;

#[derive(Args)]
#[command(next_help_heading = "Playtests")]
pub struct PlaytestFlags {
    /// Print only the pieces that this earlier PDF lacks, and list those to take out of the box
    #[arg(long, value_name = "OLD.pdf", conflicts_with_all = ["tuck_box", "thickness", "sleeve"])]
    pub since: Option<PathBuf>,
    /// Also write the cuts of each different sheet, for a machine; further files are FILE-2 and so on
    #[arg(long, value_name = "FILE.dxf|svg", value_parser = cut_file)]
    cut_file: Option<(PathBuf, CutFormat)>,
}

fn cut_file(text: &str) -> Result<(PathBuf, CutFormat), &'static str> {
    let format = Path::new(text).extension().and_then(|extension| CutFormat::parse(extension.to_str()?).ok());
    Ok((text.into(), format.ok_or("give a name that ends in .dxf, for Silhouette Studio, or in .svg, for a laser")?))
}

/// Returns the name of a file in a series: `cuts.dxf` for the number 1, and then `cuts-2.dxf`.
pub fn numbered(path: &Path, number: usize) -> PathBuf {
    let [stem, extension] = [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().display());
    if number == 1 { path.into() } else { path.with_file_name(format!("{stem}-{number}.{extension}")) }
}

impl PlaytestFlags {
    pub fn earlier_print(&self) -> Result<Option<EarlierPrint>> {
        let Some(path) = &self.since else { return Ok(None) };
        let pdf = disk::read(path, limits::PDF_FILE_MB)?;
        Ok(Some(EarlierPrint::from_pdf(&path.display().to_string(), &pdf)?))
    }

    pub fn cut_format(&self) -> Option<CutFormat> {
        self.cut_file.as_ref().map(|(_, format)| *format)
    }

    pub fn save_cut_files(&self, files: &[CutFile]) -> Result<()> {
        let Some((first, format)) = &self.cut_file else { return Ok(()) };
        if files.is_empty() {
            let message = message!("no-cuts", "no sheet has pieces for a machine to cut, so there is no cut file");
            terminal::show(&[Problem::warning(message, "a rulebook, a box and a board are cut by hand")]);
        }
        for (number, file) in (1..).zip(files) {
            let path = numbered(first, number);
            save::file(&path, format.name(), file.text.as_bytes())?;
            let pages: Vec<String> = file.pages.iter().map(ToString::to_string).collect();
            let noun = if pages.len() == 1 { "page" } else { "pages" };
            terminal::written(&path, format!("cut file {number}, for {noun} {}", pages.join(", ")))?;
        }
        let next = numbered(first, files.len() + 1);
        if next.exists() {
            let message = message!(
                "stale-cut-file",
                "{path} is from an earlier run, and fits none of these sheets",
                path = next.display()
            );
            terminal::show(&[Problem::warning(message, "remove it, and any with a higher number")]);
        }
        Ok(())
    }
}

/// Lists the pieces to print and the pieces to take out of the box, for the terminal.
pub fn describe_changes(changes: &Changes) -> String {
    let list = |heading: &str, changes: &[Change], describe_quantity: fn(usize) -> String| {
        if changes.is_empty() {
            return String::new();
        }
        let line = |change: &Change| {
            let id =
                change.component.as_ref().map_or(change.id.clone(), |component| format!("{component}/{}", change.id));
            let reason = match change.reason {
                ChangeReason::New => "new".into(),
                ChangeReason::Changed => "changed".into(),
                ChangeReason::Quantity => describe_quantity(change.kept),
                ChangeReason::Removed => "no longer in the game".into(),
            };
            vec![format!("{:>4} × {}", change.copies, change.name), id, reason]
        };
        let total = counted(changes.iter().map(|change| change.copies).sum(), "piece");
        let rows: Vec<Vec<String>> = changes.iter().map(line).collect();
        format!("{heading} {total}:\n{}\n", aligned(&rows))
    };
    let lists = [
        list("Print", &changes.print, |kept| format!("more copies, beside the {kept} that you have")),
        list("Take out", &changes.take_out, |kept| format!("fewer copies; keep {kept}")),
    ];
    lists.concat()
}
