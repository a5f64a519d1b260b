//! The project's settings that apply to all the text of its layouts: replacements, markup and hyphenation.

use super::markup::{marked_up, marked_up_without_tags};
use super::replace::Replacements;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::settings::{DeckSettings, OldDefault};
use crate::draw::art::Pictures;
use crate::draw::art::icons::{ICON_PREFIX, ICONS_FOLDER};
use crate::draw::text::{Hyphenation, RichText};

pub struct TextSettings {
    pub replacements: Replacements,
    /// A black icon takes the color of its text.
    pub colors_icons: bool,
    /// `<b>`, `<i>` and `<br>` are markup.
    has_tags: bool,
    /// A name in brackets may be a pack's icon or a pictogram.
    has_pictograms: bool,
    /// The code of the language, which chooses the hyphenation patterns.
    language: String,
}

impl TextSettings {
    pub fn of(settings: &DeckSettings) -> TextSettings {
        TextSettings {
            replacements: Replacements::new(settings.replacements.clone()),
            colors_icons: !settings.keeps_old_default(OldDefault::OwnIconColors),
            has_tags: !settings.keeps_old_default(OldDefault::Tags),
            has_pictograms: !settings.keeps_old_default(OldDefault::Brackets),
            language: settings.language().into(),
        }
    }

    /// Parses a text's markup. A name in brackets is the project's own icon if there is one, or else a named icon.
    pub fn marked_up(&self, text: &RichText, pictures: &Pictures) -> RichText {
        let find_icon = |name: &str| {
            let own_path = format!("{ICONS_FOLDER}/{name}");
            if pictures.has(&own_path) {
                return Some(own_path);
            }
            // `[+star]` and `[star?]` stay text, because as icons they would lose their punctuation.
            let is_name = name.chars().all(|c| c.is_alphanumeric() || " -_:".contains(c))
                && name.starts_with(char::is_alphanumeric);
            let is_named_icon = self.has_pictograms && is_name && pictures.has_named_icon(name);
            is_named_icon.then(|| format!("{ICON_PREFIX}{name}"))
        };
        if self.has_tags { marked_up(text, &find_icon) } else { marked_up_without_tags(text, &find_icon) }
    }

    /// Returns the hyphenation patterns of the project's language, or a warning if there are none.
    pub fn hyphenation(&self) -> Result<Hyphenation, Problem> {
        Hyphenation::of(&self.language).ok_or_else(|| {
            let message = message!(
                "no-hyphenation",
                "words in the language `{language}` are not hyphenated",
                language = self.language
            );
            let known = Hyphenation::LANGUAGES.join(", ");
            Problem::warning(
                message,
                format!("`hyphenate` knows {known}; in other languages, put soft hyphens in long words"),
            )
        })
    }
}
