//! Reads standard input line by line, for batches.

use std::io::{self, BufRead, BufWriter, Read, StdoutLock, Write};

use super::terminal::unwritable;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};

const BUFFER_BYTES: usize = 1 << 16;

/// Answers each line of standard input that is not blank, in constant memory. `answer`
/// gets the line, and appends to the output. The first fault ends the run.
pub fn answer_lines(mut answer: impl FnMut(&str, &mut Vec<u8>) -> Result<(), Problem>) -> Result<()> {
    let mut input = io::BufReader::with_capacity(BUFFER_BYTES, io::stdin().lock());
    let mut out: BufWriter<StdoutLock> = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let mut line = Vec::new();
    let mut reply = Vec::new();
    for number in 1.. {
        // A program that feeds lines one by one waits for each answer.
        if input.buffer().is_empty() {
            out.flush().map_err(unwritable)?;
        }
        line.clear();
        reply.clear();
        let read = (&mut input).take(limits::INPUT_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        let byte_count = read.map_err(|error| {
            let message = message!("unreadable-input", "cannot read standard input: {error}", error);
            Problem::new(message, "send it a text file")
        })?;
        if byte_count == 0 {
            break;
        }
        let text = line_text(&line).map_err(|problem| problem.within(format!("line {number}")))?;
        if !text.trim().is_empty() {
            answer(text, &mut reply).map_err(|problem| problem.within(format!("line {number}")))?;
            out.write_all(&reply).map_err(unwritable)?;
        }
    }
    out.flush().map_err(unwritable)
}

/// Validates a line's length and encoding, and returns its text without the line end.
fn line_text(line: &[u8]) -> Result<&str, Problem> {
    if line.len() > limits::INPUT_LINE_BYTES {
        let message =
            message!("line-too-long", "this line is over the limit of {limit} bytes", limit = limits::INPUT_LINE_BYTES);
        return Err(Problem::new(message, "put one item on each line"));
    }
    let text = std::str::from_utf8(line).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| {
        let message = message!("input-not-utf8", "the input's encoding is not UTF-8");
        Problem::new(message, "save it again, and choose UTF-8 as the encoding")
    })?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n', '\u{1a}']);
    if text.contains('\r') {
        let message = message!("bare-carriage-return", "the input's lines end in a bare carriage return");
        return Err(Problem::new(message, "save it again with Unix or Windows line ends"));
    }
    Ok(text)
}
