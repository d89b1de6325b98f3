//! Lines to and from the host.

use std::io::{self, BufRead, Write};

pub fn send(mut line: String) -> io::Result<()> {
    line.push('\n');
    io::stdout().lock().write_all(line.as_bytes())
}

pub fn receive() -> io::Result<String> {
    let mut line = String::new();
    match io::stdin().lock().read_line(&mut line)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(line),
    }
}
