//! `[replace]`: a deck's own shorthand, in printed text.

/// The longest are tried first, and what one has put in is not replaced again.
pub struct Replacements(Vec<(String, String)>);

impl Replacements {
    pub fn new(mut pairs: Vec<(String, String)>) -> Replacements {
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        Replacements(pairs)
    }

    fn pair_at(&self, text: &str, at: usize) -> Option<&(String, String)> {
        self.0.iter().find(|(from, _)| matches_at(text, at, from))
    }

    /// It stops once it has made `room` bytes, and takes what it has made from that.
    pub fn apply(&self, text: &str, room: &mut usize) -> String {
        let (mut out, mut at) = (String::new(), 0);
        while let Some(next) = text[at..].chars().next().filter(|_| out.len() < *room) {
            match self.pair_at(text, at) {
                Some((from, to)) => (at, out) = (at + from.len(), out + to),
                None => {
                    out.push(next);
                    at += next.len_utf8();
                }
            }
        }
        *room = room.saturating_sub(out.len());
        out
    }

    /// Each stretch of a text that stays as it is, with what is put in after it.
    pub fn split<'a>(&'a self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for (at, _) in text.char_indices() {
            if at >= start
                && let Some((from, to)) = self.pair_at(text, at)
            {
                parts.push((&text[start..at], to.as_str()));
                start = at + from.len();
            }
        }
        parts.push((&text[start..], ""));
        parts
    }
}

fn matches_at(text: &str, at: usize, from: &str) -> bool {
    let Some(after) = text[at..].strip_prefix(from) else { return false };
    // Chinese and Japanese have no spaces, so every letter of theirs may start a word.
    let joins = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
    let is_word = from.starts_with(joins) && from.ends_with(joins);
    let is_icon_already = text[..at].ends_with('[') && after.starts_with(']');
    !is_word || !(text[..at].ends_with(joins) || after.starts_with(joins) || is_icon_already)
}
