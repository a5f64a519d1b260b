//! The files that `build.rs` lists. They are alone in this module, so that an edit to one compiles little else.

pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
