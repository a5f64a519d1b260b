//! Parses and evaluates the expressions in `{{ }}`, `when` and `each`, with MiniJinja.

mod compiled;
mod engine;
mod rewrite;
mod scope;
mod template;
mod values;

pub use compiled::Expression;
pub use engine::too_many_items;
pub use scope::{DECK_NAMES, INDEX, INK_FRIENDLY, Input, ROW_NAMES, Scope};
pub use template::Template;
