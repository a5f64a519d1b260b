//! Tests of the planner. A shape that random play made can be built, so it must get a plan.

use super::{obstacle, plan};
use crate::base::dice::Dice;
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Machine, Operand, Step, each_shape};
use crate::games::shapez::engine::{Color, Rules, Shape};

fn shapes(rules: Rules, codes: &str) -> Vec<Shape> {
    codes.split(',').map(|code| rules.parse(code).unwrap()).collect()
}

/// Runs random machines, each on one of the newest shapes, and returns the shape with the most kinds of parts.
fn shape_from_random_play(dice: &mut Dice, rules: Rules, sources: &[Shape], machines: &[Machine]) -> Shape {
    let mut made = sources.to_vec();
    for _ in 0..40 {
        let machine = *dice.pick(machines);
        let shape = *dice.pick(&made[made.len().saturating_sub(2)..]);
        let with = match machine {
            Machine::Stack | Machine::Swap => Operand::Shape(*dice.pick(&made)),
            Machine::Paint | Machine::Crystal => Operand::Color(*dice.pick(&[Color::Red, Color::Blue, Color::White])),
            _ => Operand::Nothing,
        };
        made.extend(each_shape(Step { machine, shape, with }.run(rules)).filter(|shape| *shape != Shape::EMPTY));
    }
    let variety = |shape: &Shape| shape.parts().map(|(.., part)| part).collect::<std::collections::HashSet<_>>().len();
    made.into_iter().max_by_key(variety).unwrap()
}

#[test]
fn what_random_play_makes_gets_a_plan_that_replays() {
    use Machine::{Cut, DestroyHalf, Paint, RotateCw, Stack};
    const PLAIN: &str = "CuCuCuCu,RuRuRuRu,SuSuSuSu,WuWuWuWu";
    let mut dice = Dice::new(16, "test", 0);
    for (rules, sources, machines) in [
        (Rules::SHAPEZ2, PLAIN, Machine::released(Rules::SHAPEZ2)),
        (Rules::SHAPEZ1, PLAIN, Machine::released(Rules::SHAPEZ1)),
        (Rules::SHAPEZ2_FIVE_LAYERS, PLAIN, Machine::released(Rules::SHAPEZ2)),
        (Rules::SHAPEZ2, "CgRuXkYy", Machine::released(Rules::SHAPEZ2)),
        (Rules::SHAPEZ2, "CuRrSuWu", vec![DestroyHalf, RotateCw, Stack, Paint]),
        (Rules::SHAPEZ1, "CuRrSuWu", vec![Cut, RotateCw, Stack]),
    ] {
        let sources = shapes(rules, sources);
        for _ in 0..12 {
            let task = Task {
                rules,
                sources: &sources,
                machines: &machines,
                target: shape_from_random_play(&mut dice, rules, &sources, &machines),
            };
            assert_eq!(obstacle(&task), None);
            assert!(plan(&task).is_some_and(|steps| task.replay(&steps)), "{} from {sources:?}", task.target);
        }
    }
}

#[test]
fn famous_shapes_get_short_plans() {
    for (rules, target, max_steps) in [
        (Rules::SHAPEZ2, "CuCuCuCu:RuRuRuRu:SuSuSuSu:WuWuWuWu", 3),
        (Rules::SHAPEZ2, "CrRgSbWy", 9),
        (Rules::SHAPEZ2, "RuCwP-Cw:----Ru--", 8),
        (Rules::SHAPEZ2, "P-------", 7),
        (Rules::SHAPEZ2, "--------", 2),
        (Rules::SHAPEZ2, "Cu------:--------", 3),
        (Rules::SHAPEZ2, "crcgcbcy:cgcbcycr:cbcycrcg:cycrcgcb", 70),
        (Rules::SHAPEZ1, "RuCw--Cw:----Ru--", 19),
        (Rules::SHAPEZ1, "CbCuCbCu:Sr------:--CrSrCr:CwCwCwCw", 44),
    ] {
        let sources = shapes(rules, "CuCuCuCu,RuRuRuRu,SuSuSuSu,WuWuWuWu");
        let machines = Machine::released(rules);
        let task = Task { rules, sources: &sources, machines: &machines, target: rules.parse(target).unwrap() };
        let steps = plan(&task).unwrap();
        assert!(task.replay(&steps) && steps.len() <= max_steps, "{target} takes {}", steps.len());
    }
}
