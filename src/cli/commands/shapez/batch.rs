//! `smackshapes shapez batch`

use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::lines::answer_lines;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::step::{Machine, Step};

const COLUMNS: [&str; 4] = ["rules", "op", "a", "b"];

/// A line's cells. A spreadsheet may put one in quotes, and it can then hold tabs.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(' ');
        let (cell, after) = quoted(text).unwrap_or_else(|| match text.bytes().position(|byte| byte == b'\t') {
            Some(tab) => (&text[..tab], Some(&text[tab + 1..])),
            None => (text, None),
        });
        rest = after;
        Some(cell.trim_ascii())
    })
}

/// The inside of a quoted cell, and the cells after it. Two quotes in a row close nothing.
fn quoted(text: &str) -> Option<(&str, Option<&str>)> {
    let (inside, mut from) = (text.strip_prefix('"')?, 0);
    loop {
        let end = from + inside[from..].find('"')?;
        match inside[end + 1..].trim_start_matches(' ') {
            after if after.starts_with('"') => from = inside.len() - after.len() + 1,
            "" => return Some((&inside[..end], None)),
            after => return Some((&inside[..end], Some(after.strip_prefix('\t')?))),
        }
    }
}

/// Where each of the four columns stands, if this line is a header. One with other names keeps the usual order.
fn header(line: &str) -> Option<[Option<usize>; 4]> {
    let places = COLUMNS.map(|name| cells(line).position(|cell| cell.eq_ignore_ascii_case(name)));
    match places {
        [.., Some(_), Some(_), _] => Some(places),
        [Some(0), ..] => Some([0, 1, 2, 3].map(Some)),
        _ => None,
    }
}

/// `default` is for lines whose first column is empty, and `shapez2` has the `--layers` limit.
pub fn run(default: Rules, shapez2: Rules) -> Result<()> {
    let (mut is_first, mut places) = (true, [0, 1, 2, 3].map(Some));
    answer_lines(|line, reply| {
        if let Some(named) = std::mem::take(&mut is_first).then(|| header(line)).flatten() {
            places = named;
            return Ok(());
        }
        // Other columns are the user's own, such as an expected result.
        let mut columns = [""; 4];
        for (place, cell) in cells(line).enumerate() {
            places.iter().position(|&known| known == Some(place)).into_iter().for_each(|column| columns[column] = cell);
        }
        let [rules, operation, a, b] = columns;
        let rules = match rules {
            _ if a.is_empty() => {
                let message = message!("too-few-columns", "this line has too few columns");
                return Err(Problem::new(message, "give rules, op, a and b, separated by tabs"));
            }
            _ if rules.eq_ignore_ascii_case("shapez2") => shapez2,
            _ if rules.eq_ignore_ascii_case("shapez1") => Rules::SHAPEZ1,
            "" => default,
            _ => {
                let message = message!("unknown-rules", "unknown rules `{rules}`", rules);
                return Err(Problem::new(message, "use shapez2 or shapez1"));
            }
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
