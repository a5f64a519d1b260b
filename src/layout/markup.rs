//! Parses the markup in a card's text: `**bold**`, `*italic*`, `[icon]`, and the tags `<b>`, `<i>` and `<br>`. Nothing
//! else is markup.

use std::collections::HashSet;

use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::{Emphasis, Icon, IconForm, RichText, Span};

/// Gives the picture's path for a name in brackets, if that is an icon.
pub type IconFinder<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The `]` of an icon must come within this many bytes of its `[`. Longer brackets are plain text.
const MAX_ICON_NAME_BYTES: usize = 60;
/// The brackets, quotes and other punctuation that may stand at the start of a word.
const OPENING_PUNCTUATION: &str = "([\"“„«‘¿¡";

const TAGS: [(&str, Token); 7] = [
    ("<b>", Token::Tag { is_bold: true, opens: true }),
    ("</b>", Token::Tag { is_bold: true, opens: false }),
    ("<i>", Token::Tag { is_bold: false, opens: true }),
    ("</i>", Token::Tag { is_bold: false, opens: false }),
    ("<br>", Token::Letter('\n')),
    ("<br/>", Token::Letter('\n')),
    ("<br />", Token::Letter('\n')),
];

enum Token {
    Tag {
        is_bold: bool,
        opens: bool,
    },
    Letter(char),
    Icon(Icon),
    /// A run of stars.
    Stars {
        /// How many of the stars have no partner, and so print as they are.
        unpaired: usize,
        /// One entry for each emphasis that the run opens: `true` for bold, and `false` for italic.
        opens: Vec<bool>,
        /// One entry for each emphasis that the run closes: `true` for bold, and `false` for italic.
        closes: Vec<bool>,
    },
}

/// Splits a text into tokens, and pairs its stars.
fn paired_tokens(text: &RichText, find_icon: IconFinder, has_tags: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    for span in text.spans() {
        match span {
            Span::Text(text, _) => add_tokens(&mut tokens, text, find_icon, has_tags),
            Span::Icon(icon) => tokens.push(Token::Icon(icon.clone())),
        }
    }
    pair_stars(&mut tokens);
    tokens
}

/// Returns a warning for the first run of stars that starts a word and is never closed. Other unpaired stars are taken
/// as intended.
pub fn unclosed_mark(text: &RichText) -> Option<Problem> {
    let tokens = paired_tokens(text, &|_| None, false);
    let letter = |token: &Token| if let Token::Letter(letter) = token { Some(*letter) } else { None };
    // The lengths of the runs that have followed a word. A later run of the same length starts that word's footnote.
    let mut footnotes = HashSet::new();
    for (index, token) in tokens.iter().enumerate() {
        let &Token::Stars { unpaired: count @ 1.., .. } = token else { continue };
        let starts_word = (tokens[..index].last()).is_none_or(|before| {
            letter(before).is_some_and(|before| before.is_whitespace() || OPENING_PUNCTUATION.contains(before))
        });
        // `*2` is a multiplication, so one star before a digit starts no word.
        let is_word =
            |next: char| next.is_alphabetic() || OPENING_PUNCTUATION.contains(next) || count > 1 && next.is_numeric();
        if !starts_word {
            footnotes.insert(count);
        } else if tokens.get(index + 1).and_then(letter).is_some_and(is_word) && !footnotes.contains(&count) {
            let mark = "*".repeat(count);
            let rest: String = tokens[index + 1..].iter().map_while(letter).collect();
            let text = excerpt(rest.lines().next().unwrap_or_default().trim_end());
            let message =
                message!("unclosed-mark", "the `{mark}` before `{text}` is never closed, so it is printed", mark, text);
            let hint =
                format!("put `{mark}` right after the last word too; if the star is meant, put a space after it");
            return Some(Problem::warning(message, hint));
        }
    }
    None
}

/// Returns the text with its stars, tags and icons turned into emphasis and pictures.
pub fn marked_up(text: &RichText, find_icon: IconFinder) -> RichText {
    from_tokens(paired_tokens(text, find_icon, true))
}

/// Parses stars and icons only, for a project that prints tags as they are.
pub fn marked_up_without_tags(text: &RichText, find_icon: IconFinder) -> RichText {
    from_tokens(paired_tokens(text, find_icon, false))
}

fn from_tokens(tokens: Vec<Token>) -> RichText {
    let mut out = RichText::default();
    // How many marks are open, for italic at index 0 and for bold at index 1.
    let mut open = [0, 0];
    // How many of the open marks are tags.
    let mut open_tags = [0i32, 0];
    let emphasis = |open: [i32; 2]| Emphasis { italic: open[0] > 0, bold: open[1] > 0 };
    for token in tokens {
        match token {
            Token::Tag { is_bold, opens } => {
                let kind = usize::from(is_bold);
                // A closing tag that has nothing to close is dropped, as in HTML.
                let change = if opens { 1 } else { -open_tags[kind].min(1) };
                open_tags[kind] += change;
                open[kind] += change;
            }
            Token::Letter(letter) => out.push_emphasized(letter.encode_utf8(&mut [0; 4]), emphasis(open)),
            Token::Icon(icon) => out.push_icon(icon),
            Token::Stars { unpaired, opens, closes } => {
                for is_bold in closes {
                    open[usize::from(is_bold)] -= 1;
                }
                out.push_emphasized(&"*".repeat(unpaired), emphasis(open));
                for is_bold in opens {
                    open[usize::from(is_bold)] += 1;
                }
            }
        }
    }
    out
}

fn add_tokens(tokens: &mut Vec<Token>, mut text: &str, find_icon: IconFinder, has_tags: bool) {
    while let Some(letter) = text.chars().next() {
        let starts_text = |tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
        if has_tags
            && letter == '<'
            && let Some((tag, token)) = TAGS.into_iter().find(|(tag, _)| starts_text(tag))
        {
            tokens.push(token);
            text = &text[tag.len()..];
            continue;
        }
        text = &text[letter.len_utf8()..];
        if letter == '['
            && let Some(end) = text[..text.floor_char_boundary(MAX_ICON_NAME_BYTES)].find(']')
            && !text[..end].trim().is_empty()
            && let Some(path) = find_icon(&text[..end])
        {
            tokens.push(Token::Icon(Icon { path, form: IconForm::Plain, word: String::new() }));
            text = &text[end + 1..];
        } else if let ('*', Some(Token::Stars { unpaired, .. })) = (letter, tokens.last_mut()) {
            *unpaired += 1;
        } else if letter == '*' {
            tokens.push(Token::Stars { unpaired: 1, opens: Vec::new(), closes: Vec::new() });
        } else {
            tokens.push(Token::Letter(letter));
        }
    }
}

/// Matches the runs of stars with one another. As in CommonMark, a run opens if no space follows it, and closes the
/// nearest open run if no space comes before it.
fn pair_stars(tokens: &mut [Token]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let is_non_space = |token: Option<&Token>| {
            token.is_some_and(|token| !matches!(token, Token::Letter(letter) if letter.is_whitespace()))
        };
        let may_close = is_non_space(tokens[..index].last());
        let may_open = is_non_space(tokens.get(index + 1));
        let is_operand =
            |token: Option<&Token>| matches!(token, Some(Token::Letter(letter)) if letter.is_ascii_alphanumeric());
        // `2*d6` is arithmetic.
        if matches!(tokens[index], Token::Stars { unpaired: 1, .. })
            && is_operand(tokens[..index].last())
            && is_operand(tokens.get(index + 1))
        {
            continue;
        }
        let (before, rest) = tokens.split_at_mut(index);
        let Token::Stars { unpaired, closes, .. } = &mut rest[0] else { continue };
        while may_close
            && *unpaired > 0
            && let Some(&opener) = open.last()
            && let Token::Stars { unpaired: waiting, opens, .. } = &mut before[opener]
        {
            // Inside a word, one star does not close two, nor two one.
            if may_open && *unpaired + *waiting == 3 {
                break;
            }
            let used = (*unpaired).min(*waiting).min(2);
            *unpaired -= used;
            *waiting -= used;
            opens.push(used == 2);
            closes.push(used == 2);
            if *waiting == 0 {
                open.pop();
            }
        }
        if may_open && *unpaired > 0 {
            open.push(index);
        }
    }
}
