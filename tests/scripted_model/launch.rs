//! Starts the scripted model server for a Rust test. Include it with `#[path]`.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct ScriptedModel {
    process: Child,
    pub port: u16,
}

impl ScriptedModel {
    pub fn start(script: Value) -> Self {
        let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let program = folders.map(|folder| folder.join("tests/scripted_model")).find(|path| path.is_dir()).unwrap();
        let mut command = Command::new("python3");
        command.arg("-B").arg(program).arg(script.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("python3 runs the scripted model");
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { process, port: line.trim().parse().expect("the scripted model prints its port") }
    }

    pub fn base_url(&self, provider: &str) -> String {
        format!("http://127.0.0.1:{}{}", self.port, if provider.starts_with("openai") { "/v1" } else { "" })
    }

    pub fn requests(&self) -> Vec<Value> {
        serde_json::from_str(&self.call("GET /requests")).unwrap()
    }

    pub fn release(&self) {
        self.call("POST /release");
    }

    /// Why the server rejected requests, its unmet expectations included.
    pub fn problems(&self) -> Vec<String> {
        self.requests().iter().filter_map(|request| request["problem"].as_str().map(String::from)).collect()
    }

    fn call(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(format!("{request} HTTP/1.1\r\nconnection: close\r\n\r\n").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
