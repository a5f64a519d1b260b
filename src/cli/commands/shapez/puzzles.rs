//! `smackshapes shapez puzzles`

use std::path::PathBuf;

use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::deck_flags::{ProjectFlag, Seed};
use crate::cli::print_flags::PrintFlags;
use crate::cli::printing::save_printout;
use crate::cli::{progress, terminal};
use crate::games::shapez::engine::puzzles::Puzzle;
use crate::games::shapez::engine::{Rules, puzzles};
use crate::games::shapez::puzzle_deck::PuzzleDeck;
use crate::games::shapez::words::PuzzleWord;
use crate::print::print;
use crate::print::settings::PrintChoices;
use crate::print::sheet::Backs;
use crate::print::words::PrintWord;
use crate::project::ProjectSource;

/// Write 36 puzzle cards as a PDF, with their solutions on the backs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes shapez puzzles --paper letter -o puzzles.pdf
  smackshapes shapez puzzles --seed random --backs fold")]
pub struct Puzzles {
    /// The PDF to write
    #[arg(short, long, default_value = "output/puzzles.pdf", value_name = "FILE")]
    output: PathBuf,
    /// Print the puzzles and their solutions as codes, and write no PDF
    #[arg(long, conflicts_with = "output")]
    list: bool,
    /// The same seed always deals the same puzzles [default: the one in templates/deck.toml]
    #[arg(long, value_name = "N|random", value_parser = Seed::parse)]
    seed: Option<Seed>,
    #[command(flatten)]
    project: ProjectFlag,
    #[command(flatten)]
    print: PrintFlags,
}

impl Puzzles {
    pub fn run(self, rules: Rules) -> Result<()> {
        if rules != puzzles::RULES {
            let message = message!(
                "wrong-rules-for-puzzles",
                "the puzzles teach the falling parts, pins and crystals of Shapez 2, with 4 layers"
            );
            return Err(Error::Usage(Problem::new(message, "leave out --rules and --layers")));
        }
        let project = ProjectSource::load(&self.project.files()?)?;
        let settings =
            self.print.settings(&PrintChoices { backs: Some(Backs::Duplex), ..project.print.printer_choices() })?;
        let seed = self.seed.map_or(project.settings.seed, |seed| seed.resolve(|_| None));
        let puzzles = puzzles::deal(seed);
        if self.list {
            return puzzles.iter().try_for_each(|puzzle| terminal::result(listing(puzzle)));
        }
        let assets = project.assets_for(&[PrintWord::KEYS, PuzzleWord::KEYS].concat())?;
        let deck = PuzzleDeck::new(puzzles, seed, assets, &project.words);
        let printout =
            print(&deck, &settings, &|warning| terminal::show(&[warning]), &progress::reporter("drawing cards"))?;
        save_printout(&self.output, &deck, printout, &settings, &format!(", seed {seed}"))
    }
}

/// Formats a puzzle as the arguments of `shapez solve`, with its solution below.
fn listing(puzzle: &Puzzle) -> String {
    let sources: Vec<String> = puzzle.sources.iter().map(ToString::to_string).collect();
    let machines: Vec<&str> = puzzle.machines.iter().map(|machine| machine.name()).collect();
    let steps: String = puzzle.solution.iter().map(|step| format!("\n  {}", step.line(puzzles::RULES))).collect();
    format!(
        "{}, level {}: {} --from {} --machines {}{steps}",
        puzzle.id(),
        puzzle.level as u8 + 1,
        puzzle.target,
        sources.join(","),
        machines.join(",")
    )
}
