//! Copies the files in `art/` and `templates/`, for the library to embed.

#[path = "src/cli/shipped.rs"]
mod shipped;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(follows_checkout)");
    if is_for_cargo_run() {
        // The command then reads these folders as it starts, so an edit there compiles nothing.
        println!("cargo::rustc-cfg=follows_checkout");
        println!("cargo::rerun-if-changed=build.rs");
    } else {
        shipped::FOLDERS.iter().for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    }
    let (out, mut entries) = (PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?), String::new());
    for (number, (path, bytes)) in shipped::files(Path::new("."))?.into_iter().enumerate() {
        fs::write(out.join(number.to_string()), bytes)?;
        entries += &format!("({path:?}, include_bytes!(\"{number}\")),\n");
    }
    fs::write(out.join("built_in.rs"), format!("&[\n{entries}]"))
}

/// This package's own dev profile: not its tests, not a release, and not a dependency.
fn is_for_cargo_run() -> bool {
    option_env!("CARGO_PRIMARY_PACKAGE").is_some()
        && env::var("PROFILE").is_ok_and(|profile| profile == "debug")
        && env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none()
        && env::var_os("CARGO_FEATURE_CLI").is_some()
}
