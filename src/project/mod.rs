pub mod game;
pub mod request;
