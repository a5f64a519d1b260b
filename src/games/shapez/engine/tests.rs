//! Tests of the machines, the short codes, the solver and the puzzles.

use std::collections::{HashMap, HashSet};

use super::puzzles::Level;
use super::solver::{SearchLimit, Task};
use super::step::{Machine, Operand, Step, codes, each_shape, read_shape};
use super::story::story;
use super::*;
use super::{explain, puzzles};
use crate::base::dice::Dice;
use crate::base::problem;

const ALL_RULES: [Rules; 3] = [Rules::SHAPEZ2, Rules::SHAPEZ2_FIVE_LAYERS, Rules::SHAPEZ1];

fn run(rules: Rules, line: &str) -> String {
    let words: Vec<&str> = line.split(' ').chain([""]).collect();
    codes(Step::read(rules, Machine::parse(words[0]).unwrap(), words[1], words[2]).unwrap().run(rules))
}

fn shape(code: &str) -> Shape {
    Rules::SHAPEZ2.parse(code).unwrap()
}

/// Returns a random shape, which may be unstable.
fn random_shape(dice: &mut Dice, rules: Rules) -> Shape {
    let cells = &["--", "--", "Cu", "Rr", "Sw", "Wg", "P-", "cb", "cy"][..if rules.is_shapez2() { 9 } else { 6 }];
    loop {
        let layers =
            (0..=dice.below(rules.layer_limit())).map(|_| (0..4).map(|_| *dice.pick(cells)).collect::<String>());
        if let Ok(shape) = rules.parse_unsettled(&layers.collect::<Vec<_>>().join(":")) {
            return shape;
        }
    }
}

#[test]
fn worked_examples() {
    let shapez2 = [
        ("stack RrRr---- ----SbSb", "RrRrSbSb"),
        ("stack Rr------ SbSbcgSb", "Rr------:SbSb--Sb"),
        ("stack Rr------ SbP-SbP-", "RrP-SbP-:Sb------"),
        ("cut Rr------:SbSbSbSb", "Rr------:SbSb---- ----SbSb"),
        ("cut crCgCgcr", "--Cg---- ----Cg--"),
        ("cut crcrCgCg", "crcr---- ----CgCg"),
        ("swap RrRrRrRr SbSbSbSb", "RrRrSbSb SbSbRrRr"),
        ("rotate-cw RrSbCgWy", "WyRrSbCg"),
        ("rotate-ccw RrSbCgWy", "SbCgWyRr"),
        ("pin Rr--P---", "P---P---:Rr--P---"),
        ("pin Rr------:Rr------:cb------:cb------", "P-------:Rr------:Rr------"),
        ("pin-quadrant Rr------:SbSb----:Cg------ 0", "P-Sb----"),
        ("paint RrRr----:P-cbSb-- g", "RrRr----:P-cbSg--"),
        ("crystal RrP-----:Sb------ y", "Rrcycycy:Sbcycycy"),
        ("settle --------:Rr--cb--", "Rr------"),
        ("settle Rr------:Rr--cb--:RrRrcb--", "Rr------:Rr--cb--:RrRrcb--"),
    ];
    for (line, expected) in shapez2 {
        assert_eq!(run(Rules::SHAPEZ2, line), expected, "{line}");
    }

    assert_eq!(run(Rules::SHAPEZ1, "cut Rp----Rr:SbSbSb--"), "Rp------:SbSb---- ------Rr:----Sb--");
    assert_eq!(run(Rules::SHAPEZ1, "stack Rr------ Sb--Sb--"), "Rr------:Sb--Sb--");
    assert_eq!(run(Rules::SHAPEZ1, "paint Rr------:Sb------ p"), "Rp------:Sp------");
    let four = "Rr------:Rr------:Rr------:Rr------";
    assert_eq!(run(Rules::SHAPEZ2, &format!("stack {four} Sb--Sb--")), "Rr--Sb--:Rr------:Rr------:Rr------");
    assert_eq!(run(Rules::SHAPEZ2_FIVE_LAYERS, &format!("stack {four} SbSb----")), format!("{four}:SbSb----"));
}

#[test]
fn settling_is_idempotent_and_four_turns_change_nothing() {
    let mut dice = Dice::new(7, "test", 0);
    for rules in ALL_RULES.into_iter().cycle().take(30_000) {
        let shape = random_shape(&mut dice, rules);
        let settled = rules.settle(shape);
        assert_eq!(rules.settle(settled), settled);
        assert_eq!(rules.settle(shape.rotate_cw()), settled.rotate_cw());
        assert_eq!(shape.rotate_cw().rotate_cw().rotate_cw().rotate_cw(), shape);
        assert_eq!(shape.rotate_ccw().rotate_180(), shape.rotate_cw());
        assert_eq!(rules.parse_unsettled(&shape.to_string()), Ok(shape));
        assert_eq!(shape.groups().map(|group| group.quadrants().count()).sum::<usize>(), shape.parts().count());
    }
}

#[test]
fn results_are_stable_and_match_their_story() {
    let mut dice = Dice::new(8, "test", 0);
    for rules in ALL_RULES.into_iter().cycle().take(30_000) {
        let Ok(machine) = dice.pick(&Machine::ALL).check_available(rules) else { continue };
        let (loose, other) = (random_shape(&mut dice, rules), rules.settle(random_shape(&mut dice, rules)));
        let with = match machine {
            Machine::Stack | Machine::Swap => Operand::Shape(other),
            Machine::Paint | Machine::Crystal => Operand::Color(Color::Cyan),
            Machine::PinQuadrant => Operand::Quadrant(*dice.pick(&Quadrant::ALL)),
            _ => Operand::Nothing,
        };
        let step = Step { machine, shape: if machine == Machine::Settle { loose } else { rules.settle(loose) }, with };
        let traces = story(rules, step);
        for (i, output) in each_shape(step.run(rules)).enumerate() {
            assert!(output == Shape::EMPTY || rules.parse(&output.to_string()) == Ok(output), "{step}");
            let parts = traces.iter().filter(|trace| trace.output == i).flat_map(|trace| &trace.parts);
            let traced = parts.filter_map(|tracked| {
                Some((tracked.fate.ok().filter(|&layer| layer < rules.layer_limit())?, tracked.quadrant, tracked.part))
            });
            assert_eq!(traced.collect::<HashSet<_>>(), output.parts().collect(), "{step}");
        }
        assert!(
            explain::explain(rules, step).iter().all(|line| !rules.is_shapez2() || !line.contains("floats")),
            "{step}"
        );
    }
}

#[test]
fn a_bad_code_points_at_its_fault() {
    for (rules, code, span, words) in [
        (Rules::SHAPEZ2, "CuZu----", 2..3, "C, R, S, W, X or Y"),
        (Rules::SHAPEZ2, "CuCp----", 3..4, "m, y, w or k"),
        (Rules::SHAPEZ2, "CuCu火", 4..7, "unexpected `火`"),
        (Rules::SHAPEZ2, "CuCu--", 6..6, "ends too soon"),
        (Rules::SHAPEZ2, "Cu------:--Cu----", 11..13, "settle it first"),
        (Rules::SHAPEZ1, "CuP-----", 2..3, "no pins"),
        (Rules::SHAPEZ1, "Cucr----", 2..3, "no crystals"),
    ] {
        let error = rules.parse(code).unwrap_err();
        assert!(error.span() == span && error.to_string().contains(words), "{code}: {error}");
    }
    let mut dice = Dice::new(9, "test", 0);
    for rules in ALL_RULES.into_iter().cycle().take(20_000) {
        let mut code: Vec<char> = random_shape(&mut dice, rules).to_string().chars().collect();
        let at = dice.below(code.len());
        code.splice(at..at + dice.below(2), dice.pick(&["", "é", ":", "-", "c", "P", "\n", "\0", ":--------"]).chars());
        let code: String = code.into_iter().collect();
        match read_shape(&code, |code| rules.parse(code)) {
            Ok(shape) => assert!(code.starts_with(&shape.to_string())),
            Err(problem) => assert!(problem::render(&[problem], false, str::to_string).contains("hint")),
        }
    }
}

/// Returns the outputs of every way to run a machine. It uses only the public rules, and none of the solver's
/// pruning.
fn all_outputs(machine: Machine, a: Shape, b: Option<Shape>) -> Vec<Vec<Shape>> {
    use Color::*;
    let (rules, colors) = (Rules::SHAPEZ2, [Uncolored, Red, Green, Blue, Cyan, Magenta, Yellow, White, Black]);
    match (machine, b) {
        (Machine::Stack, Some(b)) => vec![vec![rules.stack(a, b)]],
        (Machine::Swap, Some(b)) => vec![rules.swap(a, b).into()],
        (Machine::Stack | Machine::Swap, None) | (_, Some(_)) => Vec::new(),
        (Machine::Cut, _) => vec![rules.cut(a).into()],
        (Machine::RotateCw, _) => vec![vec![a.rotate_cw()]],
        (Machine::RotateCcw, _) => vec![vec![a.rotate_ccw()]],
        (Machine::Rotate180, _) => vec![vec![a.rotate_180()]],
        (Machine::Pin, _) => vec![vec![rules.pin(a)]],
        (Machine::Paint, _) => colors.map(|color| vec![rules.paint(a, color)]).into(),
        (Machine::Crystal, _) => colors.map(|color| vec![rules.crystal(a, color)]).into(),
        _ => unreachable!("no test asks for {machine:?}"),
    }
}

/// Returns the fewest steps to each shape that `max_steps` steps can make, found by brute force.
fn fewest_steps(sources: &[Shape], machines: &[Machine], max_steps: usize) -> HashMap<Shape, usize> {
    let (mut fewest, mut benches) = (HashMap::new(), vec![Vec::new()]);
    for steps in 1..=max_steps {
        for made in std::mem::take(&mut benches) {
            let at_hand = [&made[..], sources].concat();
            let seconds = || [None].into_iter().chain((0..at_hand.len()).map(Some));
            let pairs = (0..at_hand.len()).flat_map(|a| seconds().map(move |b| (a, b)));
            // Only a source can be taken twice.
            for (a, b) in pairs.filter(|&(a, b)| Some(a) != b || a >= made.len()) {
                for mut outputs in
                    machines.iter().flat_map(|&machine| all_outputs(machine, at_hand[a], b.map(|b| at_hand[b])))
                {
                    outputs.retain(|&output| output != Shape::EMPTY);
                    for &output in &outputs {
                        fewest.entry(output).or_insert(steps);
                    }
                    let left = (0..made.len()).filter(|&i| i != a && Some(i) != b).map(|i| made[i]);
                    if steps < max_steps {
                        benches.push(left.chain(outputs).collect());
                    }
                }
            }
        }
    }
    fewest
}

#[test]
fn the_solver_matches_an_unpruned_search() {
    use Machine::*;
    let sources = [shape("CrRb--Sg"), shape("--P-Wy--")];
    let searches: [(&[Machine], usize); 3] = [
        (&[Cut, RotateCw, Stack, Swap, Pin], 4),
        (&[Cut, Stack, Paint], 4),
        (&[Cut, Rotate180, Stack, Pin, Paint, Crystal], 3),
    ];
    for (machines, max_steps) in searches {
        let fewest = fewest_steps(&sources, machines, max_steps).into_iter();
        let mut targets: Vec<(Shape, usize)> = fewest.filter(|(target, _)| !sources.contains(target)).collect();
        targets.sort_by_cached_key(|(target, steps)| (*steps, target.to_string()));
        assert!(targets.len() > 2000, "{machines:?}");
        for (_, &(target, steps)) in targets.iter().enumerate().filter(|(i, _)| *i < 300 || i % 7 == 0) {
            let task = Task { rules: Rules::SHAPEZ2, sources: &sources, machines, target };
            let plan = task.solve(max_steps, usize::MAX, |_, _| {}).unwrap();
            assert!(plan.len() == steps && task.replay(&plan), "{target}");
        }
    }
}

#[test]
fn both_halves_of_one_cut_are_used_and_bounds_are_named() {
    let (sources, machines) = ([shape("CrRbSgWy")], [Machine::Cut, Machine::Rotate180, Machine::Stack]);
    let task =
        Task { rules: Rules::SHAPEZ2, sources: &sources, machines: &machines, target: shape("CrRb----:SgWy----") };
    let plan = task.solve(6, usize::MAX, |_, _| {}).unwrap();
    assert_eq!(plan.len(), 3);
    assert!(!task.replay(&plan[1..]));
    assert_eq!(task.solve(2, usize::MAX, |_, _| {}), Err(SearchLimit::Steps));
    assert_eq!(task.solve(6, 2, |_, _| {}), Err(SearchLimit::States { steps_ruled_out: 1 }));
}

#[test]
fn puzzles_are_different_ordered_and_proven() {
    for seed in 0..3 {
        let puzzles = puzzles::deal(seed);
        assert_eq!(puzzles.iter().map(|puzzle| (puzzle.target, &puzzle.sources)).collect::<HashSet<_>>().len(), 36);
        assert!(puzzles.is_sorted_by_key(|puzzle| (puzzle.level as u8, puzzle.solution.len())));
        for puzzle in puzzles {
            assert!(puzzle.task().replay(&puzzle.solution));
            let shorter = fewest_steps(&puzzle.sources, puzzle.task().machines, puzzle.solution.len() - 1);
            assert!(!shorter.contains_key(&puzzle.target));
            assert_eq!(
                puzzle.level == Level::PinsAndCrystals,
                puzzle.target.parts().any(|(.., part)| !matches!(part, Part::Solid(..)))
            );
        }
    }
}

#[test]
fn refined_solids_keep_their_form_and_their_color() {
    for (form, color) in "CRSWXY".chars().flat_map(|form| "urgbcmywk".chars().map(move |color| (form, color))) {
        let code = format!("{form}{color}P-ck{form}{color}");
        let kept = if "XY".contains(form) { color } else { 'k' };
        assert_eq!(shape(&code).to_string(), code);
        assert_eq!(
            Rules::SHAPEZ2.paint(shape(&code), Color::Black).to_string(),
            format!("{form}{kept}P-ck{form}{kept}")
        );
        assert_eq!(
            Rules::SHAPEZ2.stack(shape("Cu------"), shape(&code)).to_string(),
            format!("CuP-----:{form}{color}----{form}{color}")
        );
    }
}
