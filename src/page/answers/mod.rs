//! Answers the page's questions, in the preview's server and in `web/` alike. It uses only the public API.

pub mod gallery;
pub mod session;
pub mod switches;
