//! `smackshapes shapez solve`

use super::task_flags::{TaskFlags, verified};
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::{parsers, progress, terminal};
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::solver::{MAX_STEPS, SearchLimit, Task};

/// Find a plan with the fewest machine steps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  smackshapes shapez solve CuCuRuRu --from CuCuCuCu,RuRuRuRu --machines cut,stack")]
pub struct Solve {
    #[command(flatten)]
    task: TaskFlags,
    /// The longest plan to look for
    #[arg(long, default_value = "6", value_name = "N", value_parser = |text: &str| parsers::count(text, 0..=MAX_STEPS, "steps"))]
    max_steps: usize,
    /// The most half-finished plans to hold; each takes about 70 bytes
    #[arg(long, default_value = "3000000", value_name = "N", value_parser = |text: &str| parsers::count(text, 1..=100_000_000usize, "states"))]
    max_states: usize,
}

impl Solve {
    pub fn run(self, rules: Rules) -> Result<()> {
        self.task.with_task(rules, |task| self.solve(task))
    }

    fn solve(&self, task: &Task) -> Result<()> {
        let bar = progress::bar("", self.max_states);
        let found = task.solve(self.max_steps, self.max_states, |steps, states| {
            bar.set_message(format!("trying {}", counted(steps, "step")));
            bar.set_position(states as u64);
        });
        drop(bar);
        let plan = verified(task, found.map_err(|bound| self.bound_problem(bound))?)?;
        plan.iter().try_for_each(|step| terminal::result(step.line(task.rules)))?;
        terminal::message(format!("{}, verified by replay; no plan is shorter", counted(plan.len(), "step")));
        Ok(())
    }

    fn bound_problem(&self, bound: SearchLimit) -> Problem {
        match bound {
            SearchLimit::Steps => {
                let message = message!(
                    "step-bound-reached",
                    "no plan found within the bound of --max-steps {limit}",
                    limit = self.max_steps
                );
                Problem::new(
                    message,
                    "a longer plan may exist; `smackshapes shapez plan` finds long ones, or raise --max-steps",
                )
            }
            SearchLimit::States { steps_ruled_out } => {
                let message = message!(
                    "memory-bound-reached",
                    "the search reached its memory bound of --max-states {limit}; no plan has {steps} or fewer",
                    limit = self.max_states,
                    steps = counted(steps_ruled_out, "step")
                );
                Problem::new(
                    message,
                    "a longer plan may exist; `smackshapes shapez plan` finds long ones, or raise --max-states",
                )
            }
        }
    }
}
