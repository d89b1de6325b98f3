//! `kill -9` while edits are being typed and saved.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use calamine::Data;
use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Types 1, 2, 3 … down column J, saving now and then, and kills the program after so many replies.
/// Returns how many edits it had confirmed.
fn type_until_killed(scratch: &Scratch, start: Value, replies: usize, saves: bool) -> u64 {
    let mut child = scratch.command(&["serve"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut calls = vec![json!({"id": 1000, "method": "files.open", "params": start})];
    for row in 1..=60 {
        let typing = json!({"type": "enter", "sheet": 1, "at": {"row": row, "column": 9}, "text": row.to_string()});
        calls.push(json!({"id": row, "method": "edit.apply", "params": {"commands": [typing]}}));
        calls.extend(
            (saves && row % 3 == 0)
                .then(|| json!({"id": 1000, "method": "files.save", "params": {"overwrite": false}})),
        );
    }
    let mut input = child.stdin.take().unwrap();
    calls.iter().for_each(|call| writeln!(input, "{call}").unwrap());
    let messages = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut messages = messages.inspect(|message| assert!(message.get("failure").is_none(), "{message}"));
    let ids = messages.by_ref().filter_map(|message| message["id"].as_u64()).take(replies);
    let confirmed = ids.filter(|id| *id < 1000).max().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    confirmed
}

#[test]
fn every_confirmed_edit_survives() {
    for replies in 2..14 {
        let scratch = Scratch::new();
        let confirmed =
            type_until_killed(&scratch, json!({"kind": "file", "path": scratch.path("book.xlsx")}), replies, true);
        assert_eq!(scratch.saved("book.xlsx", "Orders", "A1"), Data::String("Order".into()));
        if !scratch.run(&["recover"]).ok().out.is_empty() {
            let changed = scratch.script("sheet.getRange('K1').setValue(1)");
            // A save that was written but not yet noted leaves nothing waiting.
            if changed.code != Some(0) {
                changed.fails("unsaved edits waiting");
                scratch.run(&["recover", "book.xlsx"]).ok();
            }
        }
        for row in 1..=confirmed {
            assert_eq!(
                scratch.saved("book.xlsx", "Orders", &format!("J{}", row + 1)),
                Data::Float(row as f64),
                "after {replies} replies"
            );
        }
        let steps = scratch.run(&["history", "book.xlsx", "--json"]).ok().out;
        assert!(!steps.contains("another program"), "{steps}");
    }
}

#[test]
fn an_untitled_workbook_survives() {
    let scratch = Scratch::new();
    type_until_killed(&scratch, json!({"kind": "blank"}), 4, false);
    let listed = scratch.run(&["recover"]).ok().out;
    let id = listed.split_whitespace().find(|word| word.starts_with("untitled-")).unwrap();
    scratch.run(&["recover", id, "-o", "found.xlsx"]).ok();
    assert_eq!(scratch.saved("found.xlsx", "Sheet1", "J4"), Data::Float(3.0));
    assert_eq!(scratch.run(&["recover"]).ok().out, "");
}
