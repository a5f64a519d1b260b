//! What a project says about all the text of its layouts.

use super::markup::{marked_up, marked_up_without_tags};
use super::replace::Replacements;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::settings::{DeckSettings, OldDefault};
use crate::draw::art::Pictures;
use crate::draw::art::icons::{ICON_PREFIX, ICONS_FOLDER};
use crate::draw::text::{Hyphenation, RichText};

pub struct Wording {
    pub replacements: Replacements,
    /// A black icon takes the color of its text.
    pub colors_icons: bool,
    has_tags: bool,
    /// A name in brackets may be a pack's icon or a pictogram.
    has_pictograms: bool,
    language: String,
}

impl Wording {
    pub fn of(settings: &DeckSettings) -> Wording {
        Wording {
            replacements: Replacements::new(settings.replacements.clone()),
            colors_icons: !settings.keeps(OldDefault::OwnIconColors),
            has_tags: !settings.keeps(OldDefault::Tags),
            has_pictograms: !settings.keeps(OldDefault::Brackets),
            language: settings.language().into(),
        }
    }

    pub fn marked_up(&self, text: &RichText, pictures: &Pictures) -> RichText {
        let find_icon = |name: &str| {
            let own = Some(format!("{ICONS_FOLDER}/{name}")).filter(|path| pictures.has(path));
            // `[+star]` and `[star?]` would lose their marks.
            let is_name = name.chars().all(|c| c.is_alphanumeric() || " -_:".contains(c))
                && name.starts_with(char::is_alphanumeric);
            let is_named = || self.has_pictograms && is_name && pictures.has_named_icon(name);
            own.or_else(|| is_named().then(|| format!("{ICON_PREFIX}{name}")))
        };
        if self.has_tags { marked_up(text, &find_icon) } else { marked_up_without_tags(text, &find_icon) }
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
