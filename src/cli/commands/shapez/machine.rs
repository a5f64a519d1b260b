//! The commands that run one machine, and `shapez draw`. A code may start with dashes.

use std::path::PathBuf;

use clap::Args;

use crate::base::problem::Result;
use crate::cli::{save, terminal};
use crate::draw::render::Renderer;
use crate::draw::units::Mm;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::explain::explain;
use crate::games::shapez::engine::step::{Machine, Step, codes, read_shape};
use crate::games::shapez::pictures::{animation, picture};
use crate::print::pictures::{gif, png};

const PICTURE_DPI: f32 = 300.0;
const ANIMATION_DPI: f32 = 120.0;

#[derive(Args)]
pub struct OneShape {
    /// A shape's code, such as CuCu----:RuRuRuRu
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// Also name the groups, what supports each, what fell and what shattered
    #[arg(long)]
    explain: bool,
    /// Also draw the step as a looping animation
    #[arg(long, value_name = "FILE.gif")]
    animate: Option<PathBuf>,
}

impl OneShape {
    pub fn run(self, rules: Rules, machine: Machine) -> Result<()> {
        self.run_with(rules, machine, "")
    }

    /// Runs the machine. `b` is its second operand, if it has one: a shape, a color or a quadrant.
    fn run_with(self, rules: Rules, machine: Machine, b: &str) -> Result<()> {
        let step = Step::read(rules, machine, &self.a, b)?;
        if let Some(path) = &self.animate {
            save::file(path, "gif", &gif::write(&animation(rules, step), ANIMATION_DPI)?)?;
        }
        let explanation = if self.explain { explain(rules, step) } else { Vec::new() };
        terminal::result([vec![codes(step.run(rules))], explanation].concat().join("\n"))
    }
}

#[derive(Args)]
pub struct TwoShapes {
    #[command(flatten)]
    first: OneShape,
    /// The second shape's code
    #[arg(allow_hyphen_values = true)]
    b: String,
}

impl TwoShapes {
    pub fn run(self, rules: Rules, machine: Machine) -> Result<()> {
        self.first.run_with(rules, machine, &self.b)
    }
}

#[derive(Args)]
pub struct WithColor {
    #[command(flatten)]
    first: OneShape,
    /// A color's letter: u, r, g, b, c, m (in shapez1, p), y, w or k
    color: String,
}

impl WithColor {
    pub fn run(self, rules: Rules, machine: Machine) -> Result<()> {
        self.first.run_with(rules, machine, &self.color)
    }
}

#[derive(Args)]
pub struct WithQuadrant {
    #[command(flatten)]
    first: OneShape,
    /// The quadrant, from 0 to 3, clockwise from the top right
    n: String,
}

impl WithQuadrant {
    pub fn run(self, rules: Rules) -> Result<()> {
        self.first.run_with(rules, Machine::PinQuadrant, &self.n)
    }
}

/// Draw a shape from above and from the side
#[derive(Args)]
#[command(after_help = "Example:\n  smackshapes shapez draw RuCwP-Cw:----Ru-- -o shape.png")]
pub struct Draw {
    /// A shape's code. It need not be stable
    #[arg(allow_hyphen_values = true)]
    code: String,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

impl Draw {
    pub fn run(self, rules: Rules) -> Result<()> {
        let shape = read_shape(&self.code, |code| rules.parse_unsettled(code))?;
        let picture = Renderer::default().picture(&picture(shape), Mm::ZERO, PICTURE_DPI)?;
        save::file(&self.output, "png", &png::compact(&picture, PICTURE_DPI))?;
        terminal::written(&self.output, format!("{} × {} pixels", picture.width(), picture.height()))
    }
}
