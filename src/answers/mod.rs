//! Answers the page's questions, in the preview's server and in the page's own engine alike.
//!
//! `player` has the questions that both can answer, about a `session`'s cards. `studio/` has those of the editor.
//! A test writes their types to `web/generated/protocol.ts`.

mod gallery;
mod overview;
mod player;
mod problems;
mod reply;
mod session;
mod settings;
mod sheets;
#[cfg(feature = "editor")]
mod studio;

pub use reply::Reply;
#[cfg(feature = "editor")]
pub use studio::Studio;
#[cfg(feature = "cli")]
pub(crate) use {
    gallery::{Detail, Gallery, PictureKind},
    overview::DeckView,
    player::answer_request,
    session::{Session, strict_options},
    settings::Settings,
};

#[cfg(test)]
mod tests;
