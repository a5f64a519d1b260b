//! Quotes and escapes strings and keys for writing TOML.

/// Quotes a text as a TOML string.
pub fn toml_string(text: &str) -> String {
    // JSON's escapes are TOML's too, but TOML also wants one for the delete character.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

/// Returns a key as it is, or in quotes if TOML needs them.
pub fn toml_key(text: &str) -> String {
    let is_bare = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { text.into() } else { toml_string(text) }
}
