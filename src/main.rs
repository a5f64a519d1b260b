//! The `smackshapes` command.

fn main() -> std::process::ExitCode {
    smackshapes::run()
}
