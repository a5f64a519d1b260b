//! Programs that keep running, and just enough HTTP to talk to them on loopback.
//! The benchmark uses this file too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hung program takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A program that is stopped when this is dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Running {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Running { child, lines }
    }

    /// What follows `words` in the next line of its output that has them.
    pub fn after(&self, words: &str) -> String {
        loop {
            if let Some((_, rest)) = self.lines.recv_timeout(PATIENCE).expect(words).split_once(words) {
                return rest.into();
            }
        }
    }

    /// The port that follows `words` in its output.
    pub fn port(&self, words: &str) -> u16 {
        self.after(words).trim_end_matches(['/', '.']).parse().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The status and body of an answer. `request` is such as `GET /deck`.
pub fn http(port: u16, host: &str, request: &str, body: &str) -> (u16, Vec<u8>) {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
        .write_all(
            format!("{request} HTTP/1.1\r\nHost: {host}:{port}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                .as_bytes(),
        )
        .unwrap();
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; length.unwrap()];
    reader.read_exact(&mut body).unwrap();
    (head[0][9..12].parse().unwrap(), body)
}
