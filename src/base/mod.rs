//! Files, problems, limits and dice: what every other part builds on.

pub mod archive;
pub mod budget;
pub mod built_in;
pub mod choice;
pub mod columns;
pub mod counting;
pub mod dice;
#[cfg(feature = "cli")]
pub mod digest;
pub mod files;
pub mod fingerprint;
pub mod folder;
pub mod hints;
pub mod input;
pub mod limits;
pub mod lock;
pub mod memo;
pub mod message;
pub mod problem;
pub mod progress;
pub mod report;
pub mod toml_file;
pub mod toml_text;
