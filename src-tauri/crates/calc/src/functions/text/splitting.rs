//! Cutting a text at delimiters.

use std::ops::Range as Bytes;

use crate::{functions::prelude::*, order::fold};

function! {
    /// The text before a delimiter.
    TEXTBEFORE(
        text: Text, delimiter: Data, occurrence: Option<f64>, ignore_case: Option<Switch>, match_end: Option<Switch>,
        if_not_found: Option<Value>,
    ) => {
        let found = Delimiters::new(Some(delimiter), ignore_case)?.nth(&text, occurrence, match_end)?;
        found.map_or_else(|| not_found(if_not_found), |found| text[..found.start].into())
    };
    /// The text after a delimiter.
    TEXTAFTER(
        text: Text, delimiter: Data, occurrence: Option<f64>, ignore_case: Option<Switch>, match_end: Option<Switch>,
        if_not_found: Option<Value>,
    ) => {
        let found = Delimiters::new(Some(delimiter), ignore_case)?.nth(&text, occurrence, match_end)?;
        found.map_or_else(|| not_found(if_not_found), |found| text[found.end..].into())
    };
    /// Splits a text into columns and rows.
    #[array]
    TEXTSPLIT(
        text: Text, column_delimiter: Option<Data>, row_delimiter: Option<Data>, skip_empty: Option<bool>,
        ignore_case: Option<Switch>, pad_with: Option<Value>,
    ) => {
        let (across, down) =
            (Delimiters::new(column_delimiter, ignore_case)?, Delimiters::new(row_delimiter, ignore_case)?);
        let mut all = across.texts.iter().chain(&down.texts).peekable();
        if text.is_empty() || all.peek().is_none() || all.any(Text::is_empty) {
            return Err(ErrorValue::Value);
        }
        let skip_empty = skip_empty.unwrap_or(false);
        let mut rows: Vec<_> =
            down.split(&text, skip_empty).into_iter().map(|row| across.split(row, skip_empty)).collect();
        rows.retain(|row| !row.is_empty());
        let (columns, padding) = (rows.iter().map(Vec::len).max().unwrap_or(0), not_found(pad_with));
        Array::from_fn(rows.len(), columns, |row, column| {
            rows[row].get(column).map_or_else(|| padding.clone(), |&part| part.into())
        })
    };
}

fn not_found(given: Option<Value>) -> Value {
    given.map_or(Value::Error(ErrorValue::NA), |value| if value.is_empty() { "".into() } else { value })
}

/// 0 or 1, or FALSE or TRUE.
#[derive(Clone, Copy)]
struct Switch(bool);

impl<'a> Argument<'a> for Switch {
    const TAKES: Takes = Takes::Value;

    fn take(arguments: &mut Arguments<'a>) -> Outcome<Self> {
        Count::take(arguments)
            .and_then(|number| if number > 1 { Err(ErrorValue::Value) } else { Ok(Self(number == 1)) })
    }
}

struct Delimiters {
    texts: Vec<Text>,
    ignore_case: bool,
}

impl Delimiters {
    fn new(data: Option<Data>, ignore_case: Option<Switch>) -> Outcome<Self> {
        let texts = data.map(|data| data.array()?.stored().iter().map(to_text).collect::<Outcome<_>>()).transpose()?;
        Ok(Self { texts: texts.unwrap_or_default(), ignore_case: ignore_case.is_some_and(|switch| switch.0) })
    }

    /// The first of the delimiters that stands at a byte of the text.
    fn at(&self, text: &str, start: usize) -> Option<Bytes<usize>> {
        let same = |a: char, b: char| a == b || (self.ignore_case && fold(a) == fold(b));
        self.texts.iter().find_map(|delimiter| {
            let mut rest = text.get(start..)?.chars();
            let stands = delimiter.chars().all(|wanted| rest.next().is_some_and(|next| same(wanted, next)));
            stands.then(|| start..text.len() - rest.as_str().len())
        })
    }

    /// From the start, none overlapping the last.
    fn forwards<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Bytes<usize>> + 'a {
        let next = move |from: usize| (from..=text.len()).find_map(|start| self.at(text, start));
        std::iter::successors(next(0), move |last| next(last.end))
    }

    /// A negative occurrence counts from the end.
    fn nth(&self, text: &str, occurrence: Option<f64>, match_end: Option<Switch>) -> Outcome<Option<Bytes<usize>>> {
        let length = text.chars().count();
        let is_too_short =
            occurrence.is_some() && self.texts.iter().all(|delimiter| delimiter.chars().count() > length);
        let occurrence = occurrence.map_or(1, |occurrence| occurrence.floor() as i64);
        let count = occurrence.unsigned_abs() as usize;
        if count == 0 || ((count > length || is_too_short) && length > 0) {
            return Err(ErrorValue::Value);
        }
        // An empty delimiter stands in the same place without end.
        let count = count.min(length + 2);
        let end = match_end.is_some_and(|switch| switch.0).then_some(if occurrence > 0 {
            text.len()..text.len()
        } else {
            0..0
        });
        if occurrence > 0 {
            return Ok(self.forwards(text).chain(end).nth(count - 1));
        }
        let previous = |until: usize| (0..=until).rev().find_map(|start| self.at(&text[..until], start));
        Ok(std::iter::successors(previous(text.len()), |last| previous(last.start)).chain(end).nth(count - 1))
    }

    fn split<'a>(&self, text: &'a str, skip_empty: bool) -> Vec<&'a str> {
        let mut start = 0;
        let cuts = self.forwards(text).chain(std::iter::once(text.len()..text.len()));
        cuts.map(|cut| &text[std::mem::replace(&mut start, cut.end)..cut.start])
            .filter(|part| !(skip_empty && part.is_empty()))
            .collect()
    }
}
