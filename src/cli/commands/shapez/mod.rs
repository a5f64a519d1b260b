//! `smackshapes shapez`

mod batch;
mod machine;
mod plan;
mod puzzles;
mod solve;
mod task_flags;

use clap::{Args, Subcommand, ValueEnum};

use crate::base::message::message;
use crate::base::problem::{Error, Problem, Result};
use crate::cli::parsers;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::step::Machine;
use machine::{Draw, OneShape, TwoShapes, WithColor, WithQuadrant};

/// Stack, cut and solve the shapes of Shapez 2, and print puzzle cards
#[derive(Args)]
#[command(after_help = "\
A code lists layers from the bottom up, joined by `:`. A layer is four cells, clockwise from
the top right: C, R, S, W, X or Y and a color for a solid, c and a color for a crystal, P- for
a pin, or -- for nothing. The colors are u, r, g, b, c, m, y, w and k.

Examples:
  smackshapes shapez stack CuCu---- ----RuRu
  smackshapes shapez cut Cu----Cw:RuRuRu-- --explain --animate cut.gif
  smackshapes shapez plan CrRgSbWy --draw plan.png
  smackshapes shapez solve CuCuRuRu --from CuCuCuCu,RuRuRuRu
  smackshapes shapez puzzles -o puzzles.pdf")]
pub struct Shapez {
    #[command(subcommand)]
    command: ShapezCommand,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Subcommand)]
enum ShapezCommand {
    /// Drop B onto A
    Stack(TwoShapes),
    /// Cut a shape into its east half and its west half
    Cut(OneShape),
    /// Keep only the east half of a cut
    DestroyHalf(OneShape),
    /// Trade the west halves of two shapes
    Swap(TwoShapes),
    /// Turn a shape a quarter clockwise
    RotateCw(OneShape),
    /// Turn a shape a quarter counterclockwise
    RotateCcw(OneShape),
    /// Turn a shape halfway around
    #[command(name = "rotate-180")]
    Rotate180(OneShape),
    /// Lift a shape onto pins
    Pin(OneShape),
    /// Replace one quadrant with a pin, as the pin pusher was first announced
    PinQuadrant(WithQuadrant),
    /// Color the top layer
    Paint(WithColor),
    /// Fill gaps and pins with crystal
    Crystal(WithColor),
    /// Let unsupported parts fall or shatter
    Settle(OneShape),
    /// Answer tab-separated `rules, op, a, b` lines from standard input
    #[command(after_help = "Example:\n  printf 'shapez2\\tcut\\tCuRuSuWu\\n' | smackshapes shapez batch")]
    Batch,
    Draw(Draw),
    Plan(plan::Plan),
    Solve(solve::Solve),
    Puzzles(puzzles::Puzzles),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ShapezVersion {
    Shapez2,
    Shapez1,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
struct RulesFlags {
    /// Whose rules apply; in shapez1, parts may float
    #[arg(long, global = true, default_value = "shapez2", ignore_case = true)]
    rules: ShapezVersion,
    /// The most layers that a shape may have: 4 or 5
    #[arg(long, global = true, default_value = "4", value_name = "N", value_parser = |text: &str| parsers::count(text, 4..=5u8, "layers"))]
    layers: u8,
}

impl RulesFlags {
    fn resolve(self) -> Result<Rules> {
        match (self.rules, self.layers) {
            (ShapezVersion::Shapez2, 4) => Ok(Rules::SHAPEZ2),
            (ShapezVersion::Shapez2, _) => Ok(Rules::SHAPEZ2_FIVE_LAYERS),
            (ShapezVersion::Shapez1, 4) => Ok(Rules::SHAPEZ1),
            (ShapezVersion::Shapez1, _) => {
                let message = message!("too-many-layers", "the limit in shapez 1 is 4 layers");
                Err(Error::Usage(Problem::new(message, "leave out --layers, or use --rules shapez2")))
            }
        }
    }
}

impl Shapez {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.resolve()?;
        match self.command {
            ShapezCommand::Stack(arguments) => arguments.run(rules, Machine::Stack),
            ShapezCommand::Cut(arguments) => arguments.run(rules, Machine::Cut),
            ShapezCommand::DestroyHalf(arguments) => arguments.run(rules, Machine::DestroyHalf),
            ShapezCommand::Swap(arguments) => arguments.run(rules, Machine::Swap),
            ShapezCommand::RotateCw(arguments) => arguments.run(rules, Machine::RotateCw),
            ShapezCommand::RotateCcw(arguments) => arguments.run(rules, Machine::RotateCcw),
            ShapezCommand::Rotate180(arguments) => arguments.run(rules, Machine::Rotate180),
            ShapezCommand::Pin(arguments) => arguments.run(rules, Machine::Pin),
            ShapezCommand::PinQuadrant(arguments) => arguments.run(rules),
            ShapezCommand::Paint(arguments) => arguments.run(rules, Machine::Paint),
            ShapezCommand::Crystal(arguments) => arguments.run(rules, Machine::Crystal),
            ShapezCommand::Settle(arguments) => arguments.run(rules, Machine::Settle),
            ShapezCommand::Batch => {
                batch::run(rules, RulesFlags { rules: ShapezVersion::Shapez2, ..self.rules }.resolve()?)
            }
            ShapezCommand::Draw(command) => command.run(rules),
            ShapezCommand::Plan(command) => command.run(rules),
            ShapezCommand::Solve(command) => command.run(rules),
            ShapezCommand::Puzzles(command) => command.run(rules),
        }
    }
}
