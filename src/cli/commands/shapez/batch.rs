//! `smackshapes shapez batch`

use crate::base::problem::{Problem, Result};
use crate::cli::terminal;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::step::{Machine, Step};

/// `default` is for lines whose first column is empty, and `shapez2` has the `--layers` limit.
pub fn run(default: Rules, shapez2: Rules) -> Result<()> {
    let mut is_first = true;
    terminal::answer_lines(|line, reply| {
        // Columns past the fourth are the user's own, such as an expected result.
        let mut columns = line.split('\t').map(str::trim_ascii);
        let [rules, operation, a, b] = [(); 4].map(|()| columns.next().unwrap_or_default());
        if std::mem::take(&mut is_first) && rules.eq_ignore_ascii_case("rules") {
            return Ok(());
        }
        let rules = match rules {
            _ if a.is_empty() => {
                return Err(Problem::new(
                    "this line has too few columns",
                    "give rules, op, a and b, separated by tabs",
                ));
            }
            _ if rules.eq_ignore_ascii_case("shapez2") => shapez2,
            _ if rules.eq_ignore_ascii_case("shapez1") => Rules::SHAPEZ1,
            "" => default,
            _ => return Err(Problem::new(format!("unknown rules `{rules}`"), "use shapez2 or shapez1")),
        };
        let (first, second) = Step::read(rules, Machine::named(operation)?, a, b)?.run(rules);
        for (shape, end) in [(Some(first), second.map_or(b'\n', |_| b' ')), (second, b'\n')] {
            if let Some((code, length)) = shape.map(|shape| shape.code()) {
                reply.extend_from_slice(&code[..length]);
                reply.push(end);
            }
        }
        Ok(())
    })
}
