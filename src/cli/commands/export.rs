//! `smackshapes export`

use std::path::{Path, PathBuf};

use crate::base::choice::Choice;
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::DeckFlags;
use crate::cli::press_flags::PressFlags;
use crate::cli::print_flags::LookFlags;
use crate::cli::printing::source_of;
use crate::cli::save::Batch;
use crate::cli::{parsers, progress, terminal};
use crate::draw::lengths;
use crate::draw::units::{Mm, Size};
use crate::print::export::{ExportKind, ExportSettings, export};
use crate::print::settings;
use crate::print::settings::PrintChoices;
use crate::project::{Deal, DesignedProject};

/// Write the cards for a print shop, a download page or Tabletop Simulator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes export png --expansion -o cards
  smackshapes export dtc --expansion --rules-cards -o dtc
  smackshapes export kit --expansion -o kit
  smackshapes export tts --expansion -o tts --base-url https://example.com/cards")]
#[command(mut_arg("draft", |flag| flag.help("Mark missing pictures, missing letters and overflowing text, and go on. Not for a shop or a kit")))]
pub struct Export {
    #[arg(value_parser = parsers::choice::<ExportKind>(), ignore_case = true)]
    kind: ExportKind,
    /// The folder to write into. Other files in it are left alone
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// Export just these cards
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// poker, bridge, mini, tarot, or a size like 59x86mm [default: the deck's size]
    #[arg(long, value_name = "SIZE", value_parser = lengths::card_size, allow_hyphen_values = true)]
    card: Option<Size>,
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

impl Export {
    /// A flag that would do nothing is refused, so that nobody believes that it did.
    fn check_flags(&self, asked: &PrintChoices) -> Result<()> {
        use ExportKind::{Dtc, Kit, Mpc, Png, Tgc, Tts};
        let flags: [(&str, bool, &[ExportKind]); 6] = [
            ("--base-url", self.base_url.is_some(), &[Tts]),
            ("--dpi", self.dpi.is_some(), &[Png]),
            ("--bleed", self.bleed.is_some(), &[Png]),
            ("--profile or --ink-limit", self.press.is_given(), &[Dtc]),
            ("--rules-cards", self.rules_cards, &[Png, Tgc, Mpc, Dtc, Tts]),
            ("--ink-friendly", asked.ink_friendly.is_some(), &[Png, Tgc, Mpc, Dtc, Tts]),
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
        self.check_flags(&asked)?;
        let (files, selection) = self.deck.open()?;
        let designed = DesignedProject::load(&files, if self.kind.allows_draft() { asked.draft } else { Some(false) })?;
        let edition = Deal::new(&designed, &selection)?;
        let settings = ExportSettings {
            kind: self.kind,
            asked,
            defaults: designed.project.print.clone(),
            has_rules_cards: self.rules_cards,
            pdf_x: (self.kind == ExportKind::Dtc).then(|| self.press.pdf_x()).transpose()?,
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
        let inks = settings.pdf_x.iter().map(|pdf_x| format!("; CMYK for {}", pdf_x.press.profile.name));
        let others: String = inks.chain([others]).collect();
        // The program ends here, which frees it all far more quickly.
        std::mem::forget(edition);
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
