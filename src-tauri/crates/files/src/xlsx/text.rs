//! Text as cells hold it: with `_x000D_` for what XML cannot carry, and in runs of several fonts.

use std::{borrow::Cow, fmt::Write, sync::Arc};

use sidecell_workbook::{
    Input, Origin, Rich, TextRun, Value,
    xml::{Tag, Token, Tokens, Xml, XmlError, escape, local, unescape},
};

use super::{schema::unprefixed, styles::font};

fn code_at(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("_x")?.get(..5)?.strip_suffix('_')?;
    u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

pub fn decoded(text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'_') {
        return Cow::Borrowed(text);
    }
    let (mut units, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some(character) = rest.chars().next() {
        match code_at(rest) {
            Some(unit) => {
                units.push(unit);
                rest = &rest[7..];
            }
            None => {
                units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
                rest = &rest[character.len_utf8()..];
            }
        }
    }
    Cow::Owned(String::from_utf16_lossy(&units))
}

pub fn encoded(text: &str) -> Cow<'_, str> {
    encoded_but(text, &['\n', '\t'])
}

/// For an attribute, where Excel wants line breaks encoded too.
pub fn encoded_line(text: &str) -> Cow<'_, str> {
    encoded_but(text, &[])
}

fn encoded_but<'a>(text: &'a str, plain: &[char]) -> Cow<'a, str> {
    if !text.bytes().any(|byte| byte < b' ' || byte == b'_' || byte == 0xEF) {
        return Cow::Borrowed(text);
    }
    let is_illegal =
        |character: char| matches!(character, '\0'..' ' | '\u{FFFE}' | '\u{FFFF}') && !plain.contains(&character);
    // The code's last `_` may be the first of the next character's own code.
    let looks_encoded = |rest: &str| {
        let closes = rest.get(6..).is_some_and(|end| end.starts_with(|next| next == '_' || is_illegal(next)));
        closes && code_at(&format!("{}_", &rest[..6])).is_some()
    };
    let mut out = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if is_illegal(character) || character == '_' && looks_encoded(&text[at..]) {
            let _ = write!(out, "_x{:04X}_", u32::from(character));
        } else {
            out.push(character);
        }
    }
    Cow::Owned(out)
}

/// In a formula only control characters are encoded: a name such as `Size_x0020_A` means just that.
pub fn decoded_formula(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    if text.as_bytes().contains(&b'_') && text.contains("_x00") {
        for character in ('\0'..' ').filter(|character| !matches!(character, '\n' | '\t' | '\r')) {
            plain = plain.replace(&format!("_x{:04X}_", u32::from(character)), character.encode_utf8(&mut [0])).into();
        }
    }
    plain
}

pub fn encoded_formula(text: &str) -> Cow<'_, str> {
    let is_illegal = |byte: u8| byte < b' ' && !matches!(byte, b'\n' | b'\t' | b'\r');
    if !text.bytes().any(is_illegal) {
        return Cow::Borrowed(text);
    }
    let spell = |character: char| match u8::try_from(character) {
        Ok(byte) if is_illegal(byte) => format!("_x{byte:04X}_"),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}

/// An attribute that holds a person's text.
pub fn attribute(element: &Xml, name: &str) -> Option<String> {
    element.get(name).map(|text| decoded(text).into_owned())
}

/// Reads a string item, shared or inline.
pub fn read_item<'a>(tag: Tag<'a>, tokens: &mut Tokens<'a>) -> Result<Input, XmlError> {
    let mut ahead = tokens.clone();
    if !tag.empty
        && let Some(Token::Open(inner)) = ahead.read()?
        && let Some(Token::Text(text)) = ahead.read()?
        && local(inner.name) == "t"
        && !inner.empty
        && (text.trim_ascii() == text || inner.attributes().any(|(_, value)| value == "preserve"))
        && matches!((ahead.read()?, ahead.read()?), (Some(Token::Close(_)), Some(Token::Close(_))))
    {
        *tokens = ahead;
        return Ok(Input::Constant(Value::from(&*decoded(&unescape(text)))));
    }
    Ok(item(&Xml::read(tag, tokens)?))
}

pub fn item(element: &Xml) -> Input {
    let text = |holder: &Xml| {
        // Excel trims text that does not ask for its spaces to be kept.
        let kept = |t: &Xml| t.get("xml:space") == Some("preserve");
        decoded(if kept(holder) { holder.text() } else { holder.text().trim_ascii() }).into_owned()
    };
    let run = |child: &Xml| match child.local() {
        "t" => Some(TextRun { text: text(child), font: None }),
        "r" => Some(TextRun {
            text: child.child("t").map(text).unwrap_or_default(),
            font: child.child("rPr").map(font::read),
        }),
        _ => None,
    };
    let runs: Vec<TextRun> = element.elements().filter_map(run).collect();
    let value = Value::from(runs.iter().map(|run| run.text.as_str()).collect::<String>());
    if element.elements().all(|child| child.is("t") && text(child) == decoded(child.text())) {
        return Input::Constant(value);
    }
    let mut xml = String::new();
    unprefixed(element).write_content(&mut xml);
    let runs = if element.child("r").is_some() { runs } else { Vec::new() };
    Input::Rich(Arc::new(Rich { value, runs, xml: Origin(Some(xml)), metadata: None }))
}

pub fn plain_text(input: &Input) -> &str {
    match input {
        Input::Constant(value) => value.as_text(),
        Input::Rich(rich) => rich.value.as_text(),
        _ => None,
    }
    .unwrap_or_default()
}

pub fn write_plain(text: &str, out: &mut String) {
    out.push_str(if text.trim_ascii() == text { "<t>" } else { "<t xml:space=\"preserve\">" });
    escape(&encoded(text), false, out);
    out.push_str("</t>");
}

pub fn plain_element(text: &str) -> Xml {
    Xml::new("t").with("xml:space", "preserve").with_text(encoded(text))
}

/// The content of its string item: as the file had it, if that is still true.
pub fn rich_content(rich: &Rich) -> String {
    let is_true = |xml: &&String| {
        let read = Xml::parse(&format!("<si>{xml}</si>")).map(|element| item(&element));
        matches!(read, Ok(Input::Rich(read)) if read.value == rich.value && read.runs == rich.runs)
    };
    if let Some(xml) = rich.xml.0.as_ref().filter(is_true) {
        return xml.clone();
    }
    let (mut out, text) = (String::new(), rich.value.as_text().unwrap_or_default());
    if rich.runs.is_empty() || rich.runs.iter().map(|run| run.text.as_str()).collect::<String>() != text {
        write_plain(text, &mut out);
        return out;
    }
    for run in &rich.runs {
        let look = run.font.as_ref().map(|own| font::write(own, Xml::new("rPr")));
        Xml::new("r").holding(look.into_iter().chain([plain_element(&run.text)])).write(&mut out);
    }
    out
}
