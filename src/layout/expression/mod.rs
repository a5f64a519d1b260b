//! `{{ }}`, `when` and `each`, on MiniJinja.

mod compiled;
mod engine;
mod rewrite;
mod scope;
mod template;
mod values;

pub use compiled::Expression;
pub use scope::{BUILT_IN_NAMES, Input, Scope};
pub use template::Template;
