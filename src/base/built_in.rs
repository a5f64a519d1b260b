//! The `art/` and `templates/` that come with this program.

use std::sync::OnceLock;

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Newer files, which a build for `cargo run` finds in its checkout.
pub static FRESH: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();

/// Each path with its bytes.
pub fn files() -> Vec<(&'static str, &'static [u8])> {
    let fresh = FRESH.get().map(|files| files.iter().map(|(path, bytes)| (&path[..], &bytes[..])).collect());
    fresh.unwrap_or_else(|| EMBEDDED.into())
}
