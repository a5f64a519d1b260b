//! The `smackshapes` command.

use std::hint::black_box;

/// The buffers of one usual card take about this much memory together.
const CARD_BUFFER_BYTES: usize = 12 << 20;

/// Keeps each card from paying for fresh memory. By default, glibc returns a card's buffers to the system when they are
/// freed. Once a larger block has been freed, it keeps twice that size for reuse. Other allocators are not affected.
fn keep_freed_memory() {
    drop(black_box(Vec::<u8>::with_capacity(CARD_BUFFER_BYTES)));
}

fn main() -> std::process::ExitCode {
    keep_freed_memory();
    smackshapes::run()
}
