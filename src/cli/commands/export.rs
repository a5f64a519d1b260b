//! `smackshapes export`

use std::path::{Path, PathBuf};

use crate::base::hints::counted;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::DeckFlags;
use crate::cli::print_flags::{LookFlags, source_of};
use crate::cli::save::Batch;
use crate::cli::{parsers, progress, terminal};
use crate::print::pictures::{ExportKind, ExportSettings, export};
use crate::print::settings::PrintChoices;
use crate::project::{DesignedProject, Edition};

/// Write the cards as pictures, for the web, a print shop or Tabletop Simulator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes export png --expansion -o cards
  smackshapes export tts --expansion -o tts --base-url https://example.com/cards")]
pub struct Export {
    #[arg(value_parser = parsers::choice::<ExportKind>(), ignore_case = true)]
    kind: ExportKind,
    /// The folder to write into. Other files in it are left alone
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// Export just these cards
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    look: LookFlags,
    /// For tts: where the pictures will be hosted, so that other players see them
    #[arg(long, value_name = "URL", value_parser = base_url)]
    base_url: Option<String>,
    #[command(flatten)]
    deck: DeckFlags,
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let is_url = ["http://", "https://", "file://"].iter().any(|scheme| text.starts_with(scheme));
    is_url.then(|| format!("{}/", text.trim_end_matches('/'))).ok_or("give an address that starts with https://")
}

impl Export {
    pub fn run(self) -> Result<()> {
        let asked = self.look.choices();
        if self.base_url.is_some() && self.kind != ExportKind::Tts {
            return Err(Error::Usage(Problem::new("--base-url is only for `export tts`", "leave it out")));
        }
        if asked.draft == Some(true) && !self.kind.allows_draft() {
            return Err(Error::Usage(Problem::new(
                "a shop would print a draft's marks",
                "leave out --draft, or use `export png`",
            )));
        }
        let (files, selection) = self.deck.open()?;
        let designed = DesignedProject::load(&files, if self.kind.allows_draft() { asked.draft } else { Some(false) })?;
        let edition = Edition::new(&designed, &selection)?;
        let PrintChoices { ink_friendly, draft, .. } = asked.or(&designed.project.print);
        let settings = ExportSettings {
            kind: self.kind,
            job: PrintChoices { ink_friendly, draft, ..PrintChoices::default() }.settings(designed.design.size)?.job,
            only: self.only.clone(),
            base_url: self.base_url.clone().unwrap_or_else(|| folder_url(&self.output)),
        };
        let batch = Batch::new();
        let sink = |name: &str, bytes: &[u8]| batch.add(&self.output.join(name), |out| out.write_all(bytes));
        let exported = export(&edition, &settings, &sink, &progress::reporter("drawing cards"))?;
        terminal::show(&exported.warnings);
        let files = batch.commit()?;
        let (cards, size) =
            (counted(exported.cards, "card"), terminal::file_size(files.iter().map(|(_, size)| size).sum()));
        let (source, others) = (source_of(&designed.project, &edition.dealt), self.other_pictures(&files));
        terminal::written(&self.output, format!("{cards}, {}, {size}{source}{others}", counted(files.len(), "file")))
    }

    /// Pictures of an earlier deck could be uploaded along with these.
    fn other_pictures(&self, files: &[(PathBuf, u64)]) -> String {
        let written: std::collections::HashSet<&PathBuf> = files.iter().map(|(path, _)| path).collect();
        let found = std::fs::read_dir(&self.output).into_iter().flatten().flatten().map(|entry| entry.path());
        match found.filter(|path| path.extension().is_some_and(|kind| kind == "png") && !written.contains(path)).count()
        {
            0 => String::new(),
            count => format!("; the folder also holds {}", counted(count, "other picture")),
        }
    }
}

fn folder_url(folder: &Path) -> String {
    let path = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    file_url(&path.to_string_lossy(), cfg!(windows))
}

fn file_url(path: &str, is_windows: bool) -> String {
    if !is_windows {
        return format!("file:///{}/", path.trim_matches('/'));
    }
    // Windows marks a long path with a prefix, and a network share starts with its host.
    let path = path.replace('\\', "/").replace("//?/UNC/", "//").replace("//?/", "");
    format!("file:{}{}/", if path.starts_with("//") { "" } else { "///" }, path.trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_folder_becomes_an_address_that_keeps_its_host() {
        for (path, url) in [
            (r"\\server\share\cards", "file://server/share/cards/"),
            (r"\\?\UNC\server\share", "file://server/share/"),
            (r"\\?\C:\cards\", "file:///C:/cards/"),
        ] {
            assert_eq!(super::file_url(path, true), url);
        }
        assert_eq!(super::file_url("/home/cards", false), "file:///home/cards/");
    }
}
