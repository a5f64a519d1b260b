//! Writes files whole or not at all, and never over what the user made.

mod batch;
mod failure;
mod guard;
mod single;

pub use batch::Batch;
pub use single::{file, pdf, sprite};
