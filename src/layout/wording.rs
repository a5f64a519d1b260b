//! What a project says about all the text of its layouts.

use super::markup::{marked_up, marked_up_without_tags};
use super::replace::Replacements;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::settings::{DeckSettings, OldDefault};
use crate::draw::art::Pictures;
use crate::draw::text::{Hyphenation, RichText};

pub struct Wording {
    pub replacements: Replacements,
    /// A black icon takes the color of its text.
    pub colors_icons: bool,
    has_tags: bool,
    language: String,
}

impl Wording {
    pub fn of(settings: &DeckSettings) -> Wording {
        Wording {
            replacements: Replacements::new(settings.replacements.clone()),
            colors_icons: !settings.keeps(OldDefault::OwnIconColors),
            has_tags: !settings.keeps(OldDefault::Tags),
            language: settings.language().into(),
        }
    }

    pub fn marked_up(&self, text: &RichText, pictures: &Pictures) -> RichText {
        let has_icon = |path: &str| pictures.has(path);
        if self.has_tags { marked_up(text, &has_icon) } else { marked_up_without_tags(text, &has_icon) }
    }

    /// The patterns of the project's language, or else a warning.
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
