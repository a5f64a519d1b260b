//! The command line: flags in, typed settings out, one file for each command.

mod analyze;
mod calibrate;
mod cards;
mod check;
mod deck_flags;
mod export;
mod generate;
mod init;
mod judge;
mod lengths;
mod manual;
mod preview;
mod print_flags;
mod shapez;
mod sketch;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::problem::{Error, Result};
use crate::project::BuiltIn;

/// Print-and-play cards for Smackshapes, a reaction game by Pandaqi
#[derive(Parser)]
#[command(
    name = "smackshapes",
    version,
    after_help = "\
Examples:
  smackshapes generate --expansion             the whole game, ready to print
  smackshapes generate --paper letter --box    on US paper, with a tuck box
  smackshapes init my-game                     your own art and words
  smackshapes shapez puzzles                   the stacking puzzle deck"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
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
    Preview(preview::PreviewCommand),
    Sketch(sketch::Sketch),
    Shapez(shapez::Shapez),
    Completions(manual::Completions),
    /// Print the man page
    #[command(after_help = "Example:\n  smackshapes man > smackshapes.1")]
    Man,
}

/// Runs the command line, with `built_in` as the project of last resort.
pub fn run(built_in: BuiltIn) -> ExitCode {
    let result: Result<()> = match Cli::parse().command {
        Command::Generate(command) => command.run(built_in),
        Command::Cards(command) => command.run(built_in),
        Command::Judge(command) => command.run(built_in),
        Command::Analyze(command) => command.run(built_in),
        Command::Export(command) => command.run(built_in),
        Command::Calibrate(command) => command.run(built_in),
        Command::Init(command) => command.run(built_in),
        Command::Check(command) => command.run(built_in),
        Command::Preview(command) => command.run(built_in),
        Command::Sketch(command) => command.run(),
        Command::Shapez(command) => command.run(built_in),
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
