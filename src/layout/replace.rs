//! Expands the shorthand of a deck's `[replace]` table in printed text.

/// The Chinese, Japanese and Korean blocks of Unicode start here.
const FIRST_CJK_CHARACTER: char = '\u{2e80}';

/// Pairs of a shorthand and its replacement. The longest shorthand is tried first, and text that was put in is not
/// replaced again.
pub struct Replacements(Vec<(String, String)>);

impl Replacements {
    pub fn new(mut pairs: Vec<(String, String)>) -> Replacements {
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        Replacements(pairs)
    }

    /// Returns the pair whose shorthand starts at this byte offset.
    fn pair_at(&self, text: &str, offset: usize) -> Option<&(String, String)> {
        self.0.iter().find(|(from, _)| matches_at(text, offset, from))
    }

    /// Returns `text` with every shorthand replaced, and subtracts the result's length from `byte_budget`. The result
    /// is cut short once it reaches that budget.
    pub fn apply(&self, text: &str, byte_budget: &mut usize) -> String {
        let mut out = String::new();
        let mut offset = 0;
        while out.len() < *byte_budget
            && let Some(next) = text[offset..].chars().next()
        {
            match self.pair_at(text, offset) {
                Some((from, to)) => {
                    out.push_str(to);
                    offset += from.len();
                }
                None => {
                    out.push(next);
                    offset += next.len_utf8();
                }
            }
        }
        *byte_budget = byte_budget.saturating_sub(out.len());
        out
    }

    /// Returns each stretch of `text` that stays as it is, paired with the replacement that follows it. The last
    /// replacement is empty.
    pub fn split<'a>(&'a self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let mut parts = Vec::new();
        let mut start = 0;
        for (offset, _) in text.char_indices() {
            if offset >= start
                && let Some((from, to)) = self.pair_at(text, offset)
            {
                parts.push((&text[start..offset], to.as_str()));
                start = offset + from.len();
            }
        }
        parts.push((&text[start..], ""));
        parts
    }
}

/// Returns whether the shorthand `from` starts at this byte offset. A shorthand that is a word matches only a whole
/// word, and not one that is already an icon's name in brackets.
fn matches_at(text: &str, offset: usize, from: &str) -> bool {
    let Some(after) = text[offset..].strip_prefix(from) else { return false };
    // Chinese and Japanese have no spaces, so every letter of theirs may start a word.
    let is_word_letter = |c: char| c.is_alphanumeric() && c < FIRST_CJK_CHARACTER;
    let is_word = from.starts_with(is_word_letter) && from.ends_with(is_word_letter);
    let is_icon_already = text[..offset].ends_with('[') && after.starts_with(']');
    !is_word || !(text[..offset].ends_with(is_word_letter) || after.starts_with(is_word_letter) || is_icon_already)
}
