//! Cuts a stream of bytes into its JSON payloads: server-sent events, or one object a line.

#[derive(Default)]
pub(crate) struct Lines {
    /// Bytes, not text: a chunk may end inside a character.
    line: Vec<u8>,
    data: String,
    after_return: bool,
}

impl Lines {
    pub fn push(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut payloads = Vec::new();
        for &byte in bytes {
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => self.end_line(&mut payloads),
                _ => self.line.push(byte),
            }
            self.after_return = byte == b'\r';
        }
        payloads
    }

    /// What is left when the stream ends without a last line break.
    pub fn finish(&mut self) -> Vec<String> {
        self.after_return = false;
        self.push(b"\n\n")
    }

    fn end_line(&mut self, payloads: &mut Vec<String>) {
        let bytes = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        if let Some(data) = line.strip_prefix("data:") {
            if !self.data.is_empty() {
                self.data.push('\n');
            }
            self.data.push_str(data.strip_prefix(' ').unwrap_or(data));
        } else if line.starts_with('{') {
            payloads.push(line.to_owned());
        } else if let Some(error) = line.strip_prefix("error:") {
            // Older llama.cpp servers use a field of their own.
            payloads.push(format!(r#"{{"error":{error}}}"#));
        } else if line.is_empty() && !self.data.is_empty() {
            payloads.push(std::mem::take(&mut self.data));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_may_be_cut_at_any_byte() {
        let stream =
            ": ping\r\nevent: a\r\ndata: {\"t\":\r\ndata:\"é日本🙂\"}\r\n\r\n{\"n\":1}\ndata: [DONE]".as_bytes();
        for cut in 0..stream.len() {
            let mut lines = Lines::default();
            let all = [lines.push(&stream[..cut]), lines.push(&stream[cut..]), lines.finish()].concat();
            assert_eq!(all, ["{\"t\":\n\"é日本🙂\"}", "{\"n\":1}", "[DONE]"]);
        }
    }
}
