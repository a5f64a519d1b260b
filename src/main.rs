//! The `smackshapes` command.

/// The project that is used outside a project folder.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

fn main() -> std::process::ExitCode {
    smackshapes::run(BUILT_IN)
}
