//! The command line. It parses flags into typed settings, and runs one of the commands in `commands/`.

mod caching_disk;
mod commands;
mod deck_flags;
mod lines;
mod parsers;
mod playtest_flags;
mod press_flags;
mod preview;
mod print_flags;
mod printing;
mod progress;
mod save;
mod shipped;
mod terminal;
mod watch;

use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::built_in;
use crate::base::problem::{Error, Result};
use commands::{analyze, calibrate, cards, check, export, generate, icons, init, judge, manual, shapez, sketch};

/// Print-and-play cards: Smackshapes, a reaction game by Pandaqi, and any deck of your own
#[derive(Parser)]
#[command(
    name = "smackshapes",
    version,
    after_help = "\
Examples:
  smackshapes generate --expansion             the whole game, ready to print
  smackshapes generate --paper letter --box    on US paper, with a tuck box
  smackshapes init my-game                     your own art and words
  smackshapes init my-deck --from cards.xlsx   a deck of your own, from a spreadsheet
  smackshapes shapez puzzles                   the stacking puzzle deck"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Show every warning and error in full, and not each cause once
    #[arg(long, global = true, help_heading = "Messages")]
    all_warnings: bool,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Generate),
    Cards(cards::Cards),
    Judge(judge::Judge),
    Analyze(analyze::Analyze),
    Export(export::Export),
    Calibrate(calibrate::Calibrate),
    Init(init::Init),
    Check(check::Check),
    Preview(commands::preview::PreviewCommand),
    Icons(icons::Icons),
    Sketch(sketch::Sketch),
    Shapez(shapez::Shapez),
    Completions(manual::Completions),
    /// Print the man page
    #[command(after_help = "Example:\n  smackshapes man > smackshapes.1")]
    Man,
}

/// Runs the command line.
pub fn run() -> ExitCode {
    if cfg!(follows_checkout)
        && let Ok(files) = shipped::files(env!("CARGO_MANIFEST_DIR").as_ref())
    {
        built_in::CHECKOUT_FILES.get_or_init(|| files);
    }
    let cli = Cli::parse();
    terminal::SHOWS_ALL_PROBLEMS.store(cli.all_warnings, Ordering::Relaxed);
    let result: Result<()> = match cli.command {
        Command::Generate(command) => command.run(),
        Command::Cards(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Calibrate(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Preview(command) => command.run(),
        Command::Icons(command) => command.run(),
        Command::Sketch(command) => command.run(),
        Command::Shapez(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man => manual::man(Cli::command()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::show(error.problems());
    ExitCode::from(match error {
        Error::ClosedPipe => 0,
        Error::Input(_) => 1,
        Error::Usage(_) => 2,
    })
}

#[cfg(test)]
mod tests;
