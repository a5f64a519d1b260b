//! Each game in a folder of its own. Nothing below this folder knows any of them.

pub mod shapez;
pub mod smackshapes;
