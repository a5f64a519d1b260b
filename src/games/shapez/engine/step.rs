//! A `Step` describes one run of one machine, so that it can be parsed, run, searched for and printed.

use std::fmt;

use super::code::CodeError;
use super::rules::Rules;
use super::shape::{Color, Quadrant, Shape};
use crate::base::hints::suggest;
use crate::base::message::message;
use crate::base::problem::{Problem, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    Cut,
    RotateCw,
    RotateCcw,
    Rotate180,
    Stack,
    Swap,
    Pin,
    Paint,
    Crystal,
    PinQuadrant,
    Settle,
    DestroyHalf,
}

impl Machine {
    const NAMES: [&str; 12] = [
        "cut",
        "rotate-cw",
        "rotate-ccw",
        "rotate-180",
        "stack",
        "swap",
        "pin",
        "paint",
        "crystal",
        "pin-quadrant",
        "settle",
        "destroy-half",
    ];
    pub const ALL: [Machine; 12] = {
        use Machine::*;
        [Cut, RotateCw, RotateCcw, Rotate180, Stack, Swap, Pin, Paint, Crystal, PinQuadrant, Settle, DestroyHalf]
    };

    pub fn name(self) -> &'static str {
        Machine::NAMES[self as usize]
    }

    /// Parses a machine's name, in any letter case.
    pub fn parse(name: &str) -> Result<Machine, Problem> {
        let machine = Machine::ALL.into_iter().find(|machine| machine.name().eq_ignore_ascii_case(name));
        machine.ok_or_else(|| {
            let message = message!("unknown-operation", "unknown operation `{name}`", name);
            Problem::new(message, suggest(name, &Machine::NAMES))
        })
    }

    /// Returns the machine, or a problem if these rules lack it.
    pub fn check_available(self, rules: Rules) -> Result<Machine, Problem> {
        let needs_shapez2 = matches!(
            self,
            Machine::Swap | Machine::Pin | Machine::PinQuadrant | Machine::Crystal | Machine::DestroyHalf
        );
        if rules.is_shapez2() || !needs_shapez2 {
            return Ok(self);
        }
        let message = message!("machine-not-in-shapez-1", "shapez 1 has no `{machine}` machine", machine = self.name());
        Err(Problem::new(message, "use the rules of Shapez 2"))
    }

    /// Returns the machines of the released game. The half destroyer is left out, since a cut can replace it.
    pub fn released(rules: Rules) -> Vec<Machine> {
        Machine::ALL[..Machine::PinQuadrant as usize]
            .iter()
            .filter_map(|machine| machine.check_available(rules).ok())
            .collect()
    }

    /// Returns how many clockwise quarter turns the machine makes, or `None` if it is not a rotation.
    pub fn quarter_turns(self) -> Option<i8> {
        match self {
            Machine::RotateCw => Some(1),
            Machine::RotateCcw => Some(-1),
            Machine::Rotate180 => Some(2),
            _ => None,
        }
    }
}

/// What a machine takes besides its first shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Nothing,
    Shape(Shape),
    Color(Color),
    Quadrant(Quadrant),
}

/// One run of one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub machine: Machine,
    pub shape: Shape,
    pub with: Operand,
}

/// The inputs or outputs of a step: one shape or two.
pub type Shapes = (Shape, Option<Shape>);

/// Iterates over one shape or two.
pub fn each_shape((first, second): Shapes) -> impl Iterator<Item = Shape> + Clone {
    [first].into_iter().chain(second)
}

/// Parses a short code with `parse`. An error becomes a problem that underlines the fault.
pub fn read_shape(code: &str, parse: impl FnOnce(&str) -> Result<Shape, CodeError>) -> Result<Shape, Problem> {
    parse(code).map_err(|error| {
        let message = message!("bad-shape-code", "{reason}", reason = error.fault);
        Problem::new(message, &error.hint).at(&Source::new("code", code).place(error.span()))
    })
}

impl Step {
    /// Reads a machine's arguments; `b` is empty for a machine that takes one.
    pub fn read(rules: Rules, machine: Machine, a: &str, b: &str) -> Result<Step, Problem> {
        machine.check_available(rules)?;
        let parse = if machine == Machine::Settle { Rules::parse_unsettled } else { Rules::parse };
        let shape = read_shape(a, |code| parse(rules, code))?;
        // The byte 0 is neither a color nor a quadrant, so a text of another length is refused.
        let letter = if let [letter] = b.as_bytes() { *letter } else { 0 };
        let with = match machine {
            Machine::Stack | Machine::Swap => Operand::Shape(read_shape(b, |code| rules.parse(code))?),
            Machine::Paint | Machine::Crystal => Operand::Color(rules.color(letter).ok_or_else(|| {
                let message = message!("unknown-shape-color", "`{text}` is not a color", text = b);
                Problem::new(message, rules.color_hint())
            })?),
            Machine::PinQuadrant => {
                let hint = "use 0 (top right), 1 (bottom right), 2 (bottom left) or 3 (top left)";
                let quadrant = Quadrant::ALL.get(usize::from(letter.wrapping_sub(b'0')));
                Operand::Quadrant(*quadrant.ok_or_else(|| {
                    let message = message!("unknown-quadrant", "`{text}` is not a quadrant", text = b);
                    Problem::new(message, hint)
                })?)
            }
            _ if b.is_empty() => Operand::Nothing,
            _ => {
                let message = message!(
                    "extra-operand",
                    "`{machine}` takes one shape, but `{text}` follows it",
                    machine = machine.name(),
                    text = b
                );
                return Err(Problem::new(message, "leave the column `b` empty"));
            }
        };
        Ok(Step { machine, shape, with })
    }

    pub fn inputs(self) -> Shapes {
        (self.shape, if let Operand::Shape(second) = self.with { Some(second) } else { None })
    }

    /// Runs the machine, and returns its outputs.
    #[inline]
    pub fn run(self, rules: Rules) -> Shapes {
        let Step { machine, shape, with } = self;
        let both = |[first, second]: [Shape; 2]| (first, Some(second));
        let output = match (machine, with) {
            (Machine::Cut, _) => return both(rules.cut(shape)),
            (Machine::Swap, Operand::Shape(other)) => return both(rules.swap(shape, other)),
            (Machine::Stack, Operand::Shape(top)) => rules.stack(shape, top),
            (Machine::DestroyHalf, _) => rules.destroy_half(shape),
            (Machine::RotateCw, _) => shape.rotate_cw(),
            (Machine::RotateCcw, _) => shape.rotate_ccw(),
            (Machine::Rotate180, _) => shape.rotate_180(),
            (Machine::Pin, _) => rules.pin(shape),
            (Machine::Paint, Operand::Color(color)) => rules.paint(shape, color),
            (Machine::Crystal, Operand::Color(color)) => rules.crystal(shape, color),
            (Machine::PinQuadrant, Operand::Quadrant(quadrant)) => rules.pin_quadrant(shape, quadrant),
            _ => rules.settle(shape),
        };
        (output, None)
    }

    /// Returns the step with its outputs, such as `stack CuCu---- ----RuRu -> CuCuRuRu`.
    pub fn line(self, rules: Rules) -> String {
        format!("{self} -> {}", codes(self.run(rules)))
    }
}

/// Whether one of the steps takes this shape.
pub fn is_input(steps: &[Step], shape: Shape) -> bool {
    steps.iter().any(|step| each_shape(step.inputs()).any(|input| input == shape))
}

/// Returns the shapes' short codes, with a space between them.
pub fn codes(shapes: Shapes) -> String {
    each_shape(shapes).map(|shape| shape.to_string()).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.machine.name(), self.shape)?;
        match self.with {
            Operand::Nothing => Ok(()),
            Operand::Shape(shape) => write!(f, " {shape}"),
            Operand::Color(color) => write!(f, " {}", color.letter()),
            Operand::Quadrant(quadrant) => write!(f, " {}", quadrant as u8),
        }
    }
}
