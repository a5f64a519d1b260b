//! Proves in simple cases that a shape cannot be made.

use crate::games::shapez::engine::code::cell_letters;
use crate::games::shapez::engine::shape::Part;
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::Machine;

/// Returns the reason why no plan can exist, if a part of the target has nowhere to come from.
pub fn obstacle(task: &Task) -> Option<String> {
    let has = |machine: Machine| task.machines.contains(&machine);
    let supplied = || task.sources.iter().flat_map(|source| source.parts()).map(|(.., part)| part);
    task.target.parts().filter(|(.., part)| supplied().all(|other| other != *part)).find_map(|(.., part)| {
        let code = String::from_utf8_lossy(&cell_letters(part.cell())).into_owned();
        let reason = match part {
            Part::Solid(form, _) if !supplied().any(|other| matches!(other, Part::Solid(own, _) if own == form)) => {
                "no machine makes a solid of a new form"
            }
            Part::Solid(form, _) if form.is_refined() => "paint leaves a refined solid as it is",
            Part::Solid(..) if !has(Machine::Paint) => "only `paint` changes a color",
            Part::Crystal(_) if !has(Machine::Crystal) => "only `crystal` makes crystals",
            Part::Pin if !has(Machine::Pin) && !has(Machine::PinQuadrant) => "only `pin` makes pins",
            _ => return None,
        };
        Some(format!("no starting shape has the part {code}, and {reason}"))
    })
}
