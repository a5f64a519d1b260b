//! `smackshapes shapez batch`

use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::lines::answer_lines;
use crate::games::shapez::engine::Rules;
use crate::games::shapez::engine::step::{Machine, Step};

const COLUMNS: [&str; 4] = ["rules", "op", "a", "b"];

/// For each of `COLUMNS`, the index of its cell in a line.
type CellIndices = [Option<usize>; 4];

const DEFAULT_INDICES: CellIndices = [Some(0), Some(1), Some(2), Some(3)];

/// Splits a line at its tabs. A spreadsheet may put a cell in quotes, and it can then hold tabs.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(' ');
        let (cell, after) = split_quoted(text).unwrap_or_else(|| match text.bytes().position(|byte| byte == b'\t') {
            Some(tab) => (&text[..tab], Some(&text[tab + 1..])),
            None => (text, None),
        });
        rest = after;
        Some(cell.trim_ascii())
    })
}

/// Returns the inside of a quoted cell, and the cells after it. A doubled quote does not close the cell.
fn split_quoted(text: &str) -> Option<(&str, Option<&str>)> {
    let inside = text.strip_prefix('"')?;
    let mut from = 0;
    loop {
        let end = from + inside[from..].find('"')?;
        match inside[end + 1..].trim_start_matches(' ') {
            after if after.starts_with('"') => from = inside.len() - after.len() + 1,
            "" => return Some((&inside[..end], None)),
            after => return Some((&inside[..end], Some(after.strip_prefix('\t')?))),
        }
    }
}

/// Returns the order of the columns if this line is a header. A header needs `op` and `a`, or else it must start with
/// `rules` and keeps the default order.
fn parse_header(line: &str) -> Option<CellIndices> {
    let indices = COLUMNS.map(|name| cells(line).position(|cell| cell.eq_ignore_ascii_case(name)));
    match indices {
        [.., Some(_), Some(_), _] => Some(indices),
        [Some(0), ..] => Some(DEFAULT_INDICES),
        _ => None,
    }
}

/// Answers each line of standard input. `default` is for lines whose `rules` column is empty, and `shapez2` has the
/// `--layers` limit.
pub fn run(default: Rules, shapez2: Rules) -> Result<()> {
    let mut is_first = true;
    let mut indices = DEFAULT_INDICES;
    answer_lines(|line, reply| {
        if is_first {
            is_first = false;
            if let Some(named) = parse_header(line) {
                indices = named;
                return Ok(());
            }
        }
        // Other columns are the user's own, such as an expected result.
        let mut columns = [""; 4];
        for (index, cell) in cells(line).enumerate() {
            if let Some(column) = indices.iter().position(|&known| known == Some(index)) {
                columns[column] = cell;
            }
        }
        let [rules, operation, a, b] = columns;
        if a.is_empty() {
            let message = message!("too-few-columns", "this line has too few columns");
            return Err(Problem::new(message, "give rules, op, a and b, separated by tabs"));
        }
        let rules = match rules {
            _ if rules.eq_ignore_ascii_case("shapez2") => shapez2,
            _ if rules.eq_ignore_ascii_case("shapez1") => Rules::SHAPEZ1,
            "" => default,
            _ => {
                let message = message!("unknown-rules", "unknown rules `{rules}`", rules);
                return Err(Problem::new(message, "use shapez2 or shapez1"));
            }
        };
        let (first, second) = Step::read(rules, Machine::parse(operation)?, a, b)?.run(rules);
        let (code, length) = first.code();
        reply.extend_from_slice(&code[..length]);
        if let Some(second) = second {
            let (code, length) = second.code();
            reply.push(b' ');
            reply.extend_from_slice(&code[..length]);
        }
        reply.push(b'\n');
        Ok(())
    })
}
