//! `**bold**`, `*italic*`, `[icon]`, and the tags `<b>`, `<i>` and `<br>`. Nothing else is markup.

use std::collections::HashSet;

use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::text::{Emphasis, Icon, IconForm, RichText, Span};

/// Gives the picture's path for a name in brackets, if that is an icon.
pub type IconFinder<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A longer bracket is text.
const LONGEST_ICON_NAME: usize = 60;
/// These may stand at the start of a word.
const OPENERS: &str = "([\"“„«‘¿¡";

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
    /// A run of stars: how many print as they are, and the emphasis that the others open and close.
    Stars {
        left: usize,
        opens: Vec<bool>,
        closes: Vec<bool>,
    },
}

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

/// A warning for the first mark that starts a word and is never closed. Other stars are plainly meant.
pub fn unclosed_mark(text: &RichText) -> Option<Problem> {
    let tokens = paired_tokens(text, &|_| None, false);
    let letter = |token: &Token| if let Token::Letter(letter) = token { Some(*letter) } else { None };
    // The marks that have followed a word. The same mark then starts its footnote.
    let mut footnotes = HashSet::new();
    for (at, token) in tokens.iter().enumerate() {
        let &Token::Stars { left: left @ 1.., .. } = token else { continue };
        let starts_word = (tokens[..at].last()).is_none_or(|before| {
            letter(before).is_some_and(|before| before.is_whitespace() || OPENERS.contains(before))
        });
        // `*2` multiplies.
        let is_word = |next: char| next.is_alphabetic() || OPENERS.contains(next) || left > 1 && next.is_numeric();
        if !starts_word {
            footnotes.insert(left);
        } else if tokens.get(at + 1).and_then(letter).is_some_and(is_word) && !footnotes.contains(&left) {
            let (mark, rest) = ("*".repeat(left), tokens[at + 1..].iter().map_while(letter).collect::<String>());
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

pub fn marked_up(text: &RichText, find_icon: IconFinder) -> RichText {
    from_tokens(paired_tokens(text, find_icon, true))
}

/// For a project that prints tags as they are.
pub fn marked_up_without_tags(text: &RichText, find_icon: IconFinder) -> RichText {
    from_tokens(paired_tokens(text, find_icon, false))
}

fn from_tokens(tokens: Vec<Token>) -> RichText {
    // How many marks are open, for italic and for bold; and how many of those are tags.
    let (mut out, mut open, mut open_tags) = (RichText::default(), [0, 0], [0i32, 0]);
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
            Token::Stars { left, opens, closes } => {
                closes.into_iter().for_each(|is_bold| open[usize::from(is_bold)] -= 1);
                out.push_emphasized(&"*".repeat(left), emphasis(open));
                opens.into_iter().for_each(|is_bold| open[usize::from(is_bold)] += 1);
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
            && let Some(end) = text[..text.floor_char_boundary(LONGEST_ICON_NAME)].find(']')
            && !text[..end].trim().is_empty()
            && let Some(path) = find_icon(&text[..end])
        {
            tokens.push(Token::Icon(Icon { path, form: IconForm::Plain, word: String::new() }));
            text = &text[end + 1..];
        } else if let ('*', Some(Token::Stars { left, .. })) = (letter, tokens.last_mut()) {
            *left += 1;
        } else if letter == '*' {
            tokens.push(Token::Stars { left: 1, opens: Vec::new(), closes: Vec::new() });
        } else {
            tokens.push(Token::Letter(letter));
        }
    }
}

/// As in CommonMark, a run opens if no space follows it, and closes the nearest open run
/// if no space comes before it.
fn pair_stars(tokens: &mut [Token]) {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        let is_solid = |token: Option<&Token>| {
            token.is_some_and(|token| !matches!(token, Token::Letter(letter) if letter.is_whitespace()))
        };
        let (may_close, may_open) = (is_solid(tokens[..at].last()), is_solid(tokens.get(at + 1)));
        let is_term =
            |token: Option<&Token>| matches!(token, Some(Token::Letter(letter)) if letter.is_ascii_alphanumeric());
        // `2*d6` is arithmetic.
        if matches!(tokens[at], Token::Stars { left: 1, .. })
            && is_term(tokens[..at].last())
            && is_term(tokens.get(at + 1))
        {
            continue;
        }
        let (before, rest) = tokens.split_at_mut(at);
        let Token::Stars { left, closes, .. } = &mut rest[0] else { continue };
        while let Some(Token::Stars { left: waiting, opens, .. }) =
            open.last().filter(|_| may_close && *left > 0).map(|&at| &mut before[at])
        {
            // Inside a word, one star does not close two, nor two one.
            if may_open && *left + *waiting == 3 {
                break;
            }
            let used = (*left).min(*waiting).min(2);
            (*left, *waiting) = (*left - used, *waiting - used);
            opens.push(used == 2);
            closes.push(used == 2);
            if *waiting == 0 {
                open.pop();
            }
        }
        if may_open && *left > 0 {
            open.push(at);
        }
    }
}
