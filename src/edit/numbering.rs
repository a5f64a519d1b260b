//! Finds an unused name for a new file, element or column.

/// Returns the first name that `is_free` accepts. The `preferred` names are tried first, and then the names that
/// `numbered` makes from `first_number`, `first_number + 1` and so on.
pub fn first_free_name(
    preferred: &[String],
    first_number: usize,
    numbered: impl Fn(usize) -> String,
    is_free: impl Fn(&str) -> bool,
) -> String {
    let mut candidates = preferred.iter().cloned().chain((first_number..).map(numbered));
    candidates.find(|name| is_free(name)).expect("there are more numbers than names in use")
}
