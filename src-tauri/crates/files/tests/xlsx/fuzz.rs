//! Seeded damage to a sound file: opening, editing and saving it may fail, but never panic.

use sidecell_edit::Command;
use sidecell_formula::{Axis, Span};

use crate::{sample::everything, *};

#[rustfmt::skip]
const WORDS: [&str; 22] = [
    "", "0", "-1", "1", "255", "16385", "1048577", "4294967295", "99999999999999999999", "1e999", "NaN", "A1:XFD1048576",
    "XFD1048576", "ZZZZZZZZ9", "é😀", "_xD800_", "&#0;", "../../a", "rId1", "array", "shared", "/xl/workbook.xml",
];

fn damage(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let start = random.usize(0..=bytes.len());
    let next = |byte: u8, from: usize| {
        bytes.iter().skip(from).position(|own| *own == byte).map_or(bytes.len(), |at| from + at)
    };
    let between = |open, close| {
        let first = (next(open, start) + 1).min(bytes.len());
        first..next(close, first)
    };
    let word = WORDS[random.usize(0..WORDS.len())].as_bytes().to_vec();
    let tag = next(b'<', start)..(between(b'<', b'>').end + 1).min(bytes.len());
    let quoted = (next(b'=', start) + 2).min(bytes.len());
    let (range, new) = match random.u8(0..12) {
        0 => (start..(start + 1).min(bytes.len()), vec![random.u8(..)]),
        1 => (start..bytes.len(), Vec::new()),
        2 | 3 => (tag, Vec::new()),
        4 => (tag.clone(), bytes[tag].repeat(2)),
        5 | 6 => (between(b'>', b'<'), word),
        _ => (quoted..next(b'"', quoted), word),
    };
    bytes.splice(range, new);
}

/// `SIDECELL_FUZZ` sets the number of rounds.
#[test]
fn damaged_files_never_panic() {
    let sound = everything();
    let (parts, mut opened) = (unzip(&sound), 0);
    let rounds = std::env::var("SIDECELL_FUZZ").map_or(60, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (mut random, mut parts, mut bytes) = (fastrand::Rng::with_seed(seed), parts.clone(), sound.clone());
        if seed % 10 == 0 {
            bytes[sound.len() - 1 - random.usize(0..2000)] = random.u8(..);
        } else {
            let path = random
                .choice(parts.keys().filter(|path| !path.contains("docProps")).cloned().collect::<Vec<_>>())
                .unwrap();
            let part = parts.get_mut(if random.u8(0..4) == 0 { sample::SHEET } else { &path }).unwrap();
            (0..random.u8(1..5)).for_each(|_| damage(part, &mut random));
            bytes = zip(&parts);
        }
        let round = || {
            validate(&bytes);
            let workbook = try_open(&bytes).ok()?.workbook;
            let sheet = workbook.sheets[0].id;
            let insert = Command::Insert { sheet, axis: Axis::Rows, spans: vec![Span::one(2)], band: None };
            let edited = try_edit(&workbook, [insert, Command::CopySheet { sheet, name: None, index: None }]).ok()?;
            let written = sidecell_files::write(&edited, &Format::Xlsx, &Control::default()).ok()?;
            Some(try_open(&written.bytes).expect("what we save opens again"))
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(round));
        opened += u64::from(outcome.unwrap_or_else(|_| panic!("with seed {seed}")).is_some());
    }
    assert!(opened > rounds / 5, "the damage is too coarse to reach the writer");
}
