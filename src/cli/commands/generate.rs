//! `smackshapes generate`

use std::path::{Path, PathBuf};

use crate::api::{CutFile, Deck, EarlierPrint, PrintOptions};
use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::{DeckFlags, open_deck};
use crate::cli::playtest_flags::{PlaytestFlags, describe_changes, numbered};
use crate::cli::print_flags::PrintFlags;
use crate::cli::printing::{provenance, save_printout};
use crate::cli::{progress, terminal};

/// Write the game as a PDF, ready to print, cut and play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes generate --expansion
  smackshapes generate --expansion --paper letter --backs duplex --box
  smackshapes generate --project my-game --component coins,land --pack rows
  smackshapes generate --only star-2,circle-8 --no-rules -o lost.pdf
  smackshapes generate --since monday.pdf -o friday.pdf
  smackshapes generate --marks silhouette --cut-file cuts.dxf")]
pub struct Generate {
    /// The PDF to write, or - for standard output [default: output/smackshapes.pdf, or for a deck of your own output/TITLE.pdf; with --since, NAME-changes.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it again whenever a file of the project is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    playtest: PlaytestFlags,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let (files, selection) = if self.watch { self.deck.open_cached() } else { self.deck.open() }?;
        let earlier = self.playtest.earlier_print()?;
        let generate = || {
            let deck = open_deck(&files, self.print.presets(selection.clone())?)?;
            let output = self.output.clone().unwrap_or_else(|| self.default_output(&deck));
            self.write(&deck, earlier.as_ref(), &output).map(|()| (output, deck))
        };
        if !self.watch {
            // The process is about to exit, which frees the deck far more quickly than dropping it.
            return generate().map(std::mem::forget);
        }
        let hint = "run this in a project folder, or make one with `smackshapes init DIR`";
        let mut watch = self.deck.watch().ok_or_else(|| {
            let message = message!("nothing-to-watch", "the built-in game has no files to watch");
            Problem::new(message, hint)
        })?;
        terminal::message("Watching for saves. Ctrl-C stops it.");
        let mut written = self.output.clone();
        loop {
            match generate() {
                Err(Error::ClosedPipe) => return Ok(()),
                Err(error) => terminal::show(error.problems()),
                Ok((output, _)) => written = Some(output),
            }
            watch.wait(written.as_deref());
        }
    }

    fn write(&self, deck: &Deck, earlier: Option<&EarlierPrint>, output: &Path) -> Result<()> {
        let mut options = PrintOptions::new();
        let mut lists = String::new();
        if let Some(format) = self.playtest.cut_format() {
            options = options.cut_files(format);
        }
        if let Some(earlier) = earlier {
            let changes = deck.changes(earlier, &options)?;
            lists = describe_changes(&changes);
            if changes.print.is_empty() {
                terminal::warn(changes.warnings);
                return terminal::result(format!(
                    "{lists}Nothing to print: no piece is new or has changed. No file was written."
                ));
            }
            options = options.since(earlier);
        }
        let warn_early = |warning| terminal::show(&[warning]);
        let (printout, settings) = deck.printout(&options, &warn_early, &progress::reporter("drawing cards"))?;
        let cut_files = CutFile::all(&printout.summary.cuts, &settings);
        save_printout(output, &deck.deal, printout, &settings, &provenance(&deck.deal))?;
        self.playtest.save_cut_files(&cut_files)?;
        if lists.is_empty() { Ok(()) } else { terminal::result(lists.trim_end()) }
    }

    /// Returns the PDF's path without `-o`. It is named after the deck, so that decks printed from one folder do not
    /// replace one another. A built-in game keeps one name, whatever its title.
    fn default_output(&self, deck: &Deck) -> PathBuf {
        let stem = deck.deal.designed.project.game().map_or_else(|| deck.file_stem(), |game| game.entry().name.into());
        let Some(earlier) = &self.playtest.since else { return format!("output/{stem}.pdf").into() };
        // The earlier PDF is the only record of what is in the box, so the next one gets the number after it.
        let name = |number: usize| numbered(Path::new(&format!("output/{stem}-changes.pdf")), number);
        let stem_of_earlier = earlier.file_stem().unwrap_or_default().to_string_lossy();
        let suffix = stem_of_earlier.strip_prefix(&format!("{stem}-changes"));
        let Some(suffix) = suffix else { return name(1) };
        let earlier_number = suffix.trim_start_matches('-').parse::<u16>().map_or(1, usize::from);
        name(earlier_number + 1)
    }
}
