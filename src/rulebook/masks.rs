//! Hides from the Markdown parser what it would misread. A mask has as many bytes as what it hides,
//! so that places stay true.

use std::ops::Range;

use pulldown_cmark::Parser;

/// Unicode keeps this character for a program's own use. It starts the mask of a `{{ }}`.
const EXPRESSION_MASK: char = '\u{fdd0}';
/// Stands for the colon of a line that only looks like a link's definition.
const COLON_MASK: char = '\u{1f}';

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
        let (mut text, mut expressions) = (String::new(), Vec::new());
        // The `*`, `_` and `|` of an expression are no Markdown.
        for mut line in source.split_inclusive('\n') {
            while let Some((before, rest)) = line.split_once("{{")
                && let Some((inside, after)) = rest.split_once("}}")
            {
                text.push_str(before);
                let span = text.len()..text.len() + inside.len() + "{{}}".len();
                text.push(EXPRESSION_MASK);
                text.push_str(&"x".repeat(span.end - text.len()));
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

    /// Parts a text that the parser has found in `range` into its words and its expressions.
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

/// To Markdown, `[wood]: Lumber` defines a link, and prints nothing. Without an address, it is a line of text.
fn glossary_colons(text: &str) -> Vec<usize> {
    let parser = Parser::new(text);
    let is_address = |target: &str| target.trim_end_matches('.').contains([':', '/', '#', '.']);
    let definitions = parser.reference_definitions().iter().filter(|(_, link)| !is_address(&link.dest));
    definitions.filter_map(|(_, link)| Some(link.span.start + text[link.span.clone()].find("]:")? + 1)).collect()
}
