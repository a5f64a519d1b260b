//! The flags that `solve` and `plan` share: a target, the starting shapes and the machines.

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Machine, Step, read_shape};
use crate::games::shapez::engine::{Rules, Shape};

const MAX_SOURCES: usize = 32;

#[derive(clap::Args)]
pub struct TaskFlags {
    /// The shape to make
    #[arg(allow_hyphen_values = true)]
    target: String,
    /// The starting shapes, each in unlimited supply
    #[arg(long, value_name = "CODE,CODE", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(default_value = "CuCuCuCu,RuRuRuRu,SuSuSuSu,WuWuWuWu")]
    from: Vec<String>,
    /// The machines allowed [default: all of the released game]
    #[arg(long, value_name = "OP,OP", value_delimiter = ',')]
    machines: Vec<String>,
}

impl TaskFlags {
    /// Parses the flags into a task, which borrows its lists, and passes it to `work`.
    pub fn with_task<T, E: From<Problem>>(
        &self,
        rules: Rules,
        work: impl FnOnce(&Task) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.from.len() > MAX_SOURCES {
            let message =
                message!("too-many-starting-shapes", "the limit is {limit} starting shapes", limit = MAX_SOURCES);
            return Err(Problem::new(message, "give --from fewer").into());
        }
        let read = |code: &String| read_shape(code.trim(), |code| rules.parse(code));
        let sources: Vec<Shape> = self.from.iter().map(read).collect::<Result<_, _>>()?;
        let named = self
            .machines
            .iter()
            .map(|name| Machine::parse(name.trim())?.check_available(rules))
            .collect::<Result<Vec<_>, _>>()?;
        let machines = if named.is_empty() { Machine::released(rules) } else { named };
        work(&Task { rules, sources: &sources, machines: &machines, target: read(&self.target)? })
    }
}

/// Replays a plan, so that a wrong one is never printed.
pub fn verified(task: &Task, plan: Vec<Step>) -> Result<Vec<Step>, Problem> {
    if task.replay(&plan) { Ok(plan) } else { Err(Problem::bug("the plan that was found fails its replay")) }
}
