//! `shapez plan`, on shapes that random play makes, and on any listed in the file that `TARGETS` names.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use smackshapes::shapez::{Color, Rules, Shape};

use crate::sample::Sample;
use crate::{at_least, at_most, ours, peak_memory};

const EACH_KIND: usize = 100;
const MOVES: usize = 40;
/// Each kind with its rules, and how many of the machines in `played` it has.
const KINDS: [(&str, &str, usize); 4] =
    [("shapez1", "shapez1", 5), ("solids", "shapez2", 6), ("pins", "shapez2", 7), ("crystals", "shapez2", 8)];

/// The shape with the most kinds of part in one game.
fn played(below: &mut impl FnMut(usize) -> usize, rules: Rules, machines: usize) -> Shape {
    let mut made = ["CuCuCuCu", "RuRuRuRu", "SuSuSuSu", "WuWuWuWu"].map(|code| rules.parse(code).unwrap()).to_vec();
    for _ in 0..MOVES {
        let (newest, other) = (made[made.len() - 1], made[below(made.len())]);
        let color = [Color::Red, Color::Green, Color::Blue][below(3)];
        let shape = match below(machines) {
            0 => rules.cut(newest)[below(2)],
            1 => newest.rotate_cw(),
            2 => rules.stack(newest, other),
            3 => rules.stack(other, newest),
            4 => rules.paint(newest, color),
            5 => rules.swap(newest, other)[below(2)],
            6 => rules.pin(newest),
            _ => rules.crystal(newest, color),
        };
        made.extend((shape != Shape::EMPTY).then_some(shape));
    }
    let variety = |shape: &Shape| shape.parts().map(|(.., part)| part).collect::<std::collections::HashSet<_>>().len();
    made.into_iter().max_by_key(variety).unwrap()
}

pub fn measure(folder: &Path) {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut below = |count: usize| random.next_u32() as usize % count;
    // Its columns are kind, rules and target.
    let listed = std::env::var("TARGETS").map(|path| std::fs::read_to_string(path).unwrap()).unwrap_or_default();
    for (kind, name, machines) in KINDS {
        let rules = if name == "shapez1" { Rules::SHAPEZ1 } else { Rules::SHAPEZ2 };
        let mut targets: Vec<String> =
            (0..EACH_KIND).map(|_| played(&mut below, rules, machines).to_string()).collect();
        targets.extend(
            listed.lines().filter_map(|line| line.strip_prefix(&format!("{kind}\t{name}\t"))).map(String::from),
        );
        let command = |target: &String| {
            let mut command = ours(folder, &format!("shapez plan {target} --rules {name}"));
            command.stderr(Stdio::null());
            command
        };
        let timed = |target| {
            let start = Instant::now();
            let is_planned = command(target).status().unwrap().success();
            (is_planned, start.elapsed(), target)
        };
        let runs: Vec<_> = targets.iter().map(timed).collect();
        let planned = runs.iter().filter(|(is_planned, ..)| *is_planned);
        let share = 100.0 * planned.clone().count() as f64 / runs.len() as f64;
        at_least(
            &format!("of {} {kind} targets, percent planned", runs.len()),
            share,
            if kind == "crystals" { 90.0 } else { 100.0 },
        );
        let (.., slowest) = runs.iter().max_by_key(|(_, took, _)| *took).unwrap();
        let again = (0..3).map(|_| timed(slowest).1.as_secs_f64());
        at_most("the slowest, s", Sample::from_iter(again), 1.0);
        let (.., slowest_planned) = planned.max_by_key(|(_, took, _)| *took).unwrap();
        if let Some(peak) = peak_memory(command(slowest_planned)) {
            at_most("its peak memory, MiB", peak, 190.0);
        }
    }
}
