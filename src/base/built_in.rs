//! The `art/` and `templates/` that come with this program.

use std::sync::OnceLock;

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The files that a build for `cargo run` reads from its checkout at startup. They replace the embedded ones.
pub static CHECKOUT_FILES: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();

/// Returns the path and the bytes of each built-in file.
pub fn files() -> Vec<(&'static str, &'static [u8])> {
    match CHECKOUT_FILES.get() {
        Some(files) => files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect(),
        None => EMBEDDED.into(),
    }
}
