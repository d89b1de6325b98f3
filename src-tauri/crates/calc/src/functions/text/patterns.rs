//! Regular expressions.

use std::{cell::RefCell, rc::Rc};

use fancy_regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use crate::functions::prelude::*;

const REMEMBERED: usize = 64;

/// By pattern and case; `None` for a pattern that is not valid.
type Compiled = FxHashMap<(Text, Count), Option<Rc<Regex>>>;

function! {
    /// Whether part of a text matches a regular expression.
    REGEXTEST(text: Text, pattern: Text, ignore_case: Count = 0) => {
        regex(&pattern, ignore_case)?.is_match(&*text).or(Err(ErrorValue::Value))
    };
    /// What matches a regular expression: in mode 0 the first match, in 1 all, in 2 the first one's groups.
    #[array]
    REGEXEXTRACT(text: Text, pattern: Text, mode: Count = 0, ignore_case: Count = 0) => {
        let regex = regex(&pattern, ignore_case)?;
        let matches = matches(&regex, &text, if mode == 1 { usize::MAX } else { 1 })?;
        let first = matches.first().ok_or(ErrorValue::NA)?;
        match mode {
            0 | 1 => Array::row(matches.iter().map(|found| group(found, 0))),
            2 if first.len() == 1 => Err(ErrorValue::Value),
            2 => Array::row((1..first.len()).map(|index| group(first, index))),
            _ => Err(ErrorValue::Value),
        }
    };
    /// Replaces what matches a regular expression, everywhere or at one occurrence; $1 is the first group.
    REGEXREPLACE(text: Text, pattern: Text, replacement: Text, occurrence: i64 = 0, ignore_case: Count = 0) => {
        let regex = regex(&pattern, ignore_case)?;
        let matches = matches(&regex, &text, usize::MAX)?;
        let wanted = if occurrence < 0 { matches.len() as i64 + occurrence + 1 } else { occurrence };
        let (mut replaced, mut done) = (String::new(), 0);
        for (_, found) in (1..).zip(&matches).filter(|(number, _)| occurrence == 0 || *number == wanted) {
            let whole = found.get(0).ok_or(ErrorValue::Value)?;
            replaced += text.get(done..whole.start()).unwrap_or("");
            expand(&replacement, found, &mut replaced)?;
            done = whole.end();
        }
        replaced + &text[done..]
    };
}

/// Compiled once for all the cells of a filled formula.
fn regex(pattern: &Text, ignore_case: Count) -> Outcome<Rc<Regex>> {
    thread_local!(static COMPILED: RefCell<Compiled> = RefCell::default());
    let flags = ["", "(?i)"].get(ignore_case).ok_or(ErrorValue::Value)?;
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() > REMEMBERED {
            compiled.clear();
        }
        let compile = || Regex::new(&format!("{flags}{pattern}")).ok().map(Rc::new);
        compiled.entry((pattern.clone(), ignore_case)).or_insert_with(compile).clone().ok_or(ErrorValue::Value)
    })
}

fn matches<'a>(regex: &Regex, text: &'a str, most: usize) -> Outcome<Vec<Captures<'a, str>>> {
    regex.captures_iter(text).take(most).map(|found| found.or(Err(ErrorValue::Value))).collect()
}

fn group<'a>(found: &Captures<'a, str>, index: usize) -> &'a str {
    found.get(index).map_or("", |group| group.as_str())
}

/// Unlike the library's own, this reads `$1a` as group 1 and then a letter, as Excel does.
fn expand(mut template: &str, found: &Captures<str>, out: &mut String) -> Outcome<()> {
    while let Some((before, rest)) = template.split_once('$') {
        out.push_str(before);
        let numbered = rest.starts_with(|c: char| c.is_ascii_digit());
        let end = rest.find(|c: char| !(c.is_ascii_digit() || (!numbered && (c.is_alphabetic() || c == '_'))));
        let (name, after) = match rest.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
            Some(braced) => braced,
            None if rest.starts_with(['$', '&']) => rest.split_at(1),
            None => rest.split_at(end.unwrap_or(rest.len())),
        };
        out.push_str(match (name, name.parse::<usize>()) {
            ("$", _) => "$",
            ("&", _) => group(found, 0),
            (_, Ok(index)) if index < found.len() => group(found, index),
            _ => found.name(name).ok_or(ErrorValue::Value)?.as_str(),
        });
        template = after;
        if out.len() > 4 * Value::MAX_TEXT {
            break;
        }
    }
    out.push_str(template);
    if out.len() > 4 * Value::MAX_TEXT { Err(ErrorValue::Value) } else { Ok(()) }
}
