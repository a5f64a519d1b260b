//! Hides from the Markdown parser what it would misread. A mask has as many bytes as what it hides, so that byte
//! offsets stay valid.

use std::ops::Range;

use crate::base::folder::stem_and_extension;

/// Starts the mask of a `{{ }}`. Unicode reserves this character for a program's own use.
const EXPRESSION_MASK: char = '\u{fdd0}';
/// Stands for the colon of a line that only looks like a link's definition.
const COLON_MASK: char = '\u{1f}';

/// A rulebook's source with its masks applied.
pub struct Masked {
    pub text: String,
    /// Where each `{{ }}` lies, in order.
    expressions: Vec<Range<usize>>,
}

pub enum Unmasked {
    Text(String),
    Expression(Range<usize>),
}

impl Masked {
    pub fn new(source: &str) -> Masked {
        let mut text = String::new();
        let mut expressions = Vec::new();
        // Expressions are masked because their `*`, `_` and `|` are not Markdown.
        for mut line in source.split_inclusive('\n') {
            while let Some((before, rest)) = line.split_once("{{")
                && let Some((inside, after)) = rest.split_once("}}")
                && !inside.contains('`')
            {
                text.push_str(before);
                let span = text.len()..text.len() + inside.len() + "{{}}".len();
                text.push(EXPRESSION_MASK);
                // The rest of the mask is the expression's number, as far as it fits, to tell equally long masks apart.
                let number = expressions.len().to_string();
                let room = span.end - text.len();
                text.extend(number.chars().rev().chain(std::iter::repeat('x')).take(room));
                expressions.push(span);
                line = after;
            }
            text.push_str(line);
        }
        for colon in glossary_colons(&text) {
            text.replace_range(colon..=colon, COLON_MASK.encode_utf8(&mut [0; 4]));
        }
        Masked { text, expressions }
    }

    /// Splits a text that the parser has found in `range` into its words and its expressions.
    pub fn unmask(&self, mut text: &str, range: &Range<usize>) -> Vec<Unmasked> {
        let words = |text: &str| Unmasked::Text(text.replace(COLON_MASK, ":"));
        let first = self.expressions.partition_point(|span| span.start < range.start);
        let mut parts = Vec::new();
        for span in self.expressions[first..].iter().take_while(|span| span.end <= range.end) {
            if let Some((before, after)) = text.split_once(&self.text[span.clone()]) {
                parts.extend([words(before), Unmasked::Expression(span.clone())]);
                text = after;
            }
        }
        parts.push(words(text));
        parts
    }
}

/// Returns whether a link's target leads somewhere, unlike the `2` of `[stone](2)`.
pub fn is_address(target: &str) -> bool {
    let extension = stem_and_extension(target.split('#').next().unwrap_or_default()).1;
    let is_file = !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphabetic());
    is_file || target.contains("://") || ["#", "piece:", "mailto:"].iter().any(|start| target.starts_with(start))
}

/// Returns the offset of each colon after a `]` that no address follows. Markdown would read `[wood]: Lumber` as the
/// definition of a link, and print nothing.
fn glossary_colons(text: &str) -> Vec<usize> {
    let leads_nowhere = |colon: &usize| {
        let target =
            text[colon + 1..].trim_start().split(|letter: char| letter.is_whitespace() || letter == ']').next();
        !is_address(target.unwrap_or_default().trim_matches(['<', '>']))
    };
    text.match_indices("]:").map(|(bracket, _)| bracket + 1).filter(leads_nowhere).collect()
}
