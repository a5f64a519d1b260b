//! The word for a shape or color, in each of its forms.

use crate::base::message::message;
use crate::base::problem::Located;
use crate::base::toml_file::{Table, Value};
use crate::deck::phrase::is_form_letter;
use crate::games::smackshapes::bounds;

/// A form that every word has: its picture alone.
pub const PICTURE_FORM: &str = "picture";
/// A form that every word has: the word without its picture.
pub const WORD_FORM: &str = "word";

#[derive(Clone, Debug)]
pub struct Noun {
    pub plain: Located<String>,
    /// The other forms, by names that the designer chooses, such as `plural`.
    pub forms: Vec<(String, Located<String>)>,
}

impl Noun {
    /// Reads a table's `word` and `forms`. `default_word` is used if the table has no `word`.
    pub fn read(table: &Table, default_word: Option<Located<String>>) -> Option<Noun> {
        let form = |(name, word): (Located<String>, Value)| match name.value.to_lowercase() {
            name if [PICTURE_FORM, WORD_FORM].contains(&name.as_str()) => {
                let message = message!("built-in-form", "every word has the form `{name}` already", name);
                word.fault(message, "give this form another name")
            }
            name if name.is_empty() || !name.chars().all(is_form_letter) => {
                let message = message!("bad-form-name", "`{name}` cannot name a form", name);
                word.fault(message, "use letters, digits and hyphens, as in `plural`")
            }
            name => Some((name, read_label(&word)?)),
        };
        let forms = table.get("forms").and_then(|forms| forms.table_with_any_keys());
        let forms = forms.iter().flat_map(Table::entries).filter_map(form).collect();
        Some(Noun { plain: table.get("word").map_or(default_word, |word| read_label(&word))?, forms })
    }

    pub fn form(&self, name: &str) -> Option<&str> {
        self.forms.iter().find(|(known, _)| known == name).map(|(_, word)| word.value.as_str())
    }

    /// Returns the plain word, and then each form.
    pub fn all(&self) -> impl Iterator<Item = &Located<String>> {
        [&self.plain].into_iter().chain(self.forms.iter().map(|(_, word)| word))
    }
}

/// Reads a name or word, which must be short and on one line.
pub fn read_label(value: &Value) -> Option<Located<String>> {
    let text = value.text()?;
    if text.is_empty() || text.chars().count() > bounds::MAX_NAME_CHARACTERS || text.contains(char::is_control) {
        let message = message!(
            "bad-name-length",
            "the limit for a name or word is 1 to {limit} characters on one line",
            limit = bounds::MAX_NAME_CHARACTERS
        );
        return value.fault(message, "write a short word, like \"heart\"");
    }
    Some(Located { value: text, place: value.place.clone() })
}
