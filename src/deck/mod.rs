pub mod ids;
pub mod phrase;
pub mod words;
