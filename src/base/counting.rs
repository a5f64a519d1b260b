//! A buffered writer that counts the bytes written.

use std::io::{self, BufWriter, Write};

const BUFFER_BYTES: usize = 1 << 16;

struct CountingWriter<W> {
    inner: W,
    byte_count: u64,
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.byte_count += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Lets `fill` write to `out`, and returns how many bytes that was.
pub fn write_counted(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
    let mut out = CountingWriter { inner: BufWriter::with_capacity(BUFFER_BYTES, out), byte_count: 0 };
    fill(&mut out)?;
    out.flush()?;
    Ok(out.byte_count)
}
