//! Counts what is written through it.

use std::io::{self, BufWriter, Write};

const BUFFER_BYTES: usize = 1 << 16;

struct Counting<W>(W, u64);

impl<W: Write> Write for Counting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1 += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Lets `fill` write to `out`, and returns how many bytes that was.
pub fn write_counted(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
    let mut out = Counting(BufWriter::with_capacity(BUFFER_BYTES, out), 0);
    fill(&mut out).and_then(|()| out.flush()).map(|()| out.1)
}
