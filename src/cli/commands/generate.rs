//! `smackshapes generate`

use std::path::PathBuf;

use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::DeckFlags;
use crate::cli::print_flags::{PrintFlags, print_to};
use crate::cli::terminal;
use crate::cli::watch::Watch;
use crate::print::sheet::Backs;
use crate::project::game::GameDeck;

/// Write the game as a PDF, ready to print, cut and play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes generate --expansion
  smackshapes generate --expansion --paper letter --backs duplex --box
  smackshapes generate --only star-2,circle-8 --no-rules -o lost.pdf")]
pub struct Generate {
    /// The PDF to write
    #[arg(short, long, default_value = "output/smackshapes.pdf", value_name = "FILE")]
    output: PathBuf,
    /// Write it again whenever a file of the project is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let settings = self.print.settings(Backs::None)?;
        let request = self.deck.request()?;
        let generate = || {
            let studio = request.studio(settings.setup.card, settings.dpi)?;
            terminal::show(&studio.warnings);
            let game = GameDeck::new(&request, &studio, settings.ink_friendly)?;
            print_to(&self.output, &game, &settings, game.deck.seed)
        };
        if !self.watch {
            return generate();
        }
        let hint = "run this in a project folder, or make one with `smackshapes init DIR`";
        let mut watch = Watch::new(self.deck.project.root().as_deref(), self.deck.cards.as_deref())?
            .ok_or_else(|| Problem::new("the built-in game has no files to watch", hint))?;
        terminal::message("Watching for saves. Ctrl-C stops it.");
        loop {
            match generate() {
                Err(Error::ClosedPipe) => return Ok(()),
                Err(error) => terminal::show(error.problems()),
                Ok(()) => {}
            }
            watch.wait(Some(&self.output));
        }
    }
}
