//! `smackshapes export`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::api::{ExportOptions, Presets};
use crate::base::choice::Choice;
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::{DeckFlags, open_deck};
use crate::cli::press_flags::PressFlags;
use crate::cli::print_flags::LookFlags;
use crate::cli::printing::{counted_pieces, provenance};
use crate::cli::save::Batch;
use crate::cli::{parsers, progress, terminal};
use crate::draw::lengths::{self, WrittenSize};
use crate::draw::units::Mm;
use crate::print::export::{ExportKind, FileStore};
use crate::print::settings;
use crate::print::settings::PrintChoices;

/// Write the pieces for a print shop, a download page or a virtual tabletop
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes export png --expansion -o cards
  smackshapes export dtc --expansion --rules-cards -o dtc
  smackshapes export kit --expansion -o kit
  smackshapes export vtt --expansion -o smackshapes.vtt
  smackshapes export tts --expansion -o tts --base-url https://example.com/cards")]
#[command(mut_arg("draft", |flag| flag.help("Mark missing pictures, missing letters and overflowing text, and go on. Not for a shop or a kit")))]
pub struct Export {
    #[arg(value_parser = parsers::choice::<ExportKind>(), ignore_case = true)]
    kind: ExportKind,
    /// The folder to write into. Other files in it are left alone. For vtt, also a name that ends in .vtt
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// Export just these pieces; NAME/ID names the component too, and ID:2 means two copies
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// The cards' size: poker, bridge, mini, tarot, or one like 59x86mm [default: their own]
    #[arg(long, value_name = "SIZE", value_parser = lengths::piece_size, allow_hyphen_values = true)]
    card: Option<WrittenSize>,
    /// For png: dots per inch, from 72 to 1200 [default: 300]
    #[arg(long, value_name = "N", value_parser = settings::dpi, allow_negative_numbers = true)]
    dpi: Option<u32>,
    /// For png: extra art on all four sides of each card [default: 0]
    #[arg(long, value_name = "LENGTH", value_parser = lengths::bleed, allow_hyphen_values = true)]
    bleed: Option<Mm>,
    /// Add the game's rules as cards, since a boxed deck has no sheet of paper
    #[arg(long)]
    rules_cards: bool,
    #[command(flatten)]
    look: LookFlags,
    /// For tts: where the pictures will be hosted, so that other players see them
    #[arg(long, value_name = "URL", value_parser = base_url)]
    base_url: Option<String>,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    press: PressFlags,
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let is_url = ["http://", "https://", "file://"].iter().any(|scheme| text.starts_with(scheme));
    is_url.then(|| format!("{}/", text.trim_end_matches('/'))).ok_or("give an address that starts with https://")
}

struct OutputFolder<'a> {
    path: &'a Path,
    /// Whether the path names the export's only file, and not a folder.
    is_file: bool,
    batch: Batch,
}

impl FileStore for OutputFolder<'_> {
    fn stream(&self, name: &str, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
        let path = if self.is_file { self.path.into() } else { self.path.join(name) };
        self.batch.add(&path, fill)
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).is_file()
    }
}

impl Export {
    /// Refuses flags that do not suit this kind of export, so that nobody believes that they had an effect.
    fn validate_flags(&self, asked: &PrintChoices) -> Result<()> {
        use ExportKind::{
            DriveThruCards, Kit, MakePlayingCards, Pictures, TabletopSimulator, TheGameCrafter, VirtualTabletop,
        };
        let all_but_kit =
            &[Pictures, TheGameCrafter, MakePlayingCards, DriveThruCards, TabletopSimulator, VirtualTabletop];
        let flags: [(&str, bool, &[ExportKind]); 6] = [
            ("--base-url", self.base_url.is_some(), &[TabletopSimulator]),
            ("--dpi", self.dpi.is_some(), &[Pictures]),
            ("--bleed", self.bleed.is_some(), &[Pictures]),
            ("--profile or --ink-limit", self.press.is_given(), &[DriveThruCards]),
            ("--rules-cards", self.rules_cards, all_but_kit),
            ("--ink-friendly", asked.ink_friendly.is_some(), all_but_kit),
        ];
        if let Some((flag, _, kinds)) =
            flags.iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&self.kind))
        {
            let kinds: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
            let message =
                message!("flag-for-other-export", "{flag} is only for `export {kinds}`", flag, kinds = kinds.join("|"));
            return Err(Error::Usage(Problem::new(message, "leave it out")));
        }
        if self.output == Path::new("-") {
            let message =
                message!("export-to-standard-output", "an export is a folder, and cannot go to standard output");
            return Err(Error::Usage(Problem::new(message, "give -o a folder's name")));
        }
        if asked.draft == Some(true) && !self.kind.allows_draft() {
            let message = message!(
                "draft-export",
                "{who} would print a draft's marks",
                who = if self.kind == Kit { "players" } else { "a shop" }
            );
            return Err(Error::Usage(Problem::new(message, "leave out --draft, or use `export png`")));
        }
        Ok(())
    }

    pub fn run(self) -> Result<()> {
        let asked = PrintChoices { card: self.card, dpi: self.dpi, bleed: self.bleed, ..self.look.choices() };
        self.validate_flags(&asked)?;
        let (files, selection) = self.deck.open()?;
        let pdf_x = (self.kind == ExportKind::DriveThruCards).then(|| self.press.pdf_x()).transpose()?;
        let inks = pdf_x.as_ref().map(|pdf_x| format!("; CMYK for {}", pdf_x.press.profile.name));
        let choices = PrintChoices { draft: if self.kind.allows_draft() { asked.draft } else { Some(false) }, ..asked };
        let deck = open_deck(&files, Presets { selection, choices, only: self.only.clone(), pdf_x })?;
        let base_url = self.base_url.clone().unwrap_or_else(|| folder_url(&self.output));
        let options = ExportOptions::new(self.kind).rules_cards(self.rules_cards).base_url(base_url);
        let is_file = self.kind == ExportKind::VirtualTabletop
            && self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vtt"));
        let folder = OutputFolder { path: &self.output, is_file, batch: Batch::new() };
        let exported = deck.export_to(&options, &folder, &progress::reporter("drawing cards"))?;
        terminal::warn(exported.warnings);
        let files = if is_file { folder.batch.commit() } else { folder.batch.commit_exclusively(&self.output) }?;
        let cards = counted_pieces(&deck.deal, exported.pieces);
        let source = provenance(&deck.deal);
        let size = terminal::file_size(files.iter().map(|(_, size)| size).sum());
        let others = match self.kind {
            ExportKind::VirtualTabletop => "; open a room at virtualtabletop.io, and add this file as a game".into(),
            _ => inks.unwrap_or_default() + &leftover_pictures_note(&files),
        };
        // The process is about to exit, which frees the deck far more quickly than dropping it.
        std::mem::forget(deck);
        terminal::written(&self.output, format!("{cards}, {}, {size}{source}{others}", counted(files.len(), "file")))
    }
}

/// Returns a note about other pictures in the export's folders, which could be uploaded by mistake.
fn leftover_pictures_note(files: &[(PathBuf, u64)]) -> String {
    let written: HashSet<&PathBuf> = files.iter().map(|(path, _)| path).collect();
    let folders: HashSet<&Path> = written.iter().filter_map(|path| path.parent()).collect();
    let found = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    match found.filter(|path| path.extension().is_some_and(|kind| kind == "png") && !written.contains(path)).count() {
        0 => String::new(),
        count => format!("; the folder also holds {}", counted(count, "other picture")),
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
