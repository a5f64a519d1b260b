//! `smackshapes shapez solve`

use crate::base::hints::counted;
use crate::base::problem::{Problem, Result};
use crate::cli::{parsers, progress, terminal};
use crate::games::shapez::engine::solver::{Bound, MOST_STEPS, Task};
use crate::games::shapez::engine::step::{Machine, read_shape};
use crate::games::shapez::engine::{Rules, Shape};

const MOST_SOURCES: usize = 32;

/// Find a plan with the fewest machine steps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  smackshapes shapez solve CuCuRuRu --from CuCuCuCu,RuRuRuRu --machines cut,stack")]
pub struct Solve {
    /// The shape to make
    #[arg(allow_hyphen_values = true)]
    target: String,
    /// The starting shapes, each in unlimited supply
    #[arg(long, required = true, value_name = "CODE,CODE", value_delimiter = ',', allow_hyphen_values = true)]
    from: Vec<String>,
    /// The machines allowed [default: all of the released game]
    #[arg(long, value_name = "OP,OP", value_delimiter = ',')]
    machines: Vec<String>,
    /// The longest plan to look for
    #[arg(long, default_value = "6", value_name = "N", value_parser = |text: &str| parsers::count(text, 0..=MOST_STEPS, "steps"))]
    max_steps: usize,
    /// The most half-finished plans to hold; each takes about 70 bytes
    #[arg(long, default_value = "3000000", value_name = "N", value_parser = |text: &str| parsers::count(text, 1..=100_000_000usize, "states"))]
    max_states: usize,
}

impl Solve {
    pub fn run(self, rules: Rules) -> Result<()> {
        if self.from.len() > MOST_SOURCES {
            return Err(
                Problem::new(format!("the limit is {MOST_SOURCES} starting shapes"), "give --from fewer").into()
            );
        }
        let read = |code: &String| read_shape(code.trim(), |code| rules.parse(code));
        let sources: Vec<Shape> = self.from.iter().map(read).collect::<Result<_, _>>()?;
        let named = self
            .machines
            .iter()
            .map(|name| Machine::named(name.trim())?.under(rules))
            .collect::<Result<Vec<_>, _>>()?;
        let machines = if named.is_empty() { Machine::released(rules) } else { named };
        let task = Task { rules, sources: &sources, machines: &machines, target: read(&self.target)? };

        let bar = progress::bar("", self.max_states);
        let found = task.solve(self.max_steps, self.max_states, |steps, states| {
            bar.set_message(format!("trying {}", counted(steps, "step")));
            bar.set_position(states as u64);
        });
        drop(bar);
        let plan = found.map_err(|bound| self.gave_up(bound))?;
        if !task.replay(&plan) {
            return Err(Problem::bug("the plan that was found fails its replay").into());
        }
        plan.iter().try_for_each(|step| terminal::result(step.line(rules)))?;
        terminal::message(format!("{}, verified by replay; no plan is shorter", counted(plan.len(), "step")));
        Ok(())
    }

    fn gave_up(&self, bound: Bound) -> Problem {
        match bound {
            Bound::Steps => Problem::new(
                format!("no plan found within the bound of --max-steps {}", self.max_steps),
                "a longer plan may exist; raise --max-steps, or start from other shapes",
            ),
            Bound::States { steps_ruled_out } => Problem::new(
                format!(
                    "the search reached its memory bound of --max-states {}; no plan has {} or fewer",
                    self.max_states,
                    counted(steps_ruled_out, "step")
                ),
                "a longer plan may exist; raise --max-states, or allow fewer --machines",
            ),
        }
    }
}
