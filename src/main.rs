//! The `smackshapes` command.

/// On Linux, up to a third of a short job's time would go to fresh memory. This allocator keeps what is freed, and asks
/// for huge pages. It is written in C, and Rust on Linux needs a C compiler anyway, for linking.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    smackshapes::run()
}
