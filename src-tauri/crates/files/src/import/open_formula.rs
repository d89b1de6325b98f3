//! OpenDocument's formulas, respelt as Excel's.

use sidecell_formula::quote_sheet;

/// Prefixes that OpenDocument puts before functions that Excel knows by the rest of the name.
const PREFIXES: [&str; 2] = ["COM.MICROSOFT.", "LEGACY."];

/// `None` for a reference to another file.
pub fn to_a1(formula: &str) -> Option<String> {
    let (grammar, mut rest) = formula
        .split_once(":=")
        .filter(|(grammar, _)| grammar.chars().all(char::is_alphabetic))
        .unwrap_or(("of", formula));
    rest = rest.strip_prefix('=').unwrap_or(rest);
    if grammar == "msoxl" {
        return Some(rest.into());
    }
    let mut text = String::new();
    while let Some(character) = rest.chars().next() {
        let length = match character {
            '"' => rest[1..].find('"')? + 2,
            '[' => unquoted(rest, ']')? + 1,
            'A'..='Z' => rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_').unwrap_or(rest.len()),
            _ => character.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        match character {
            '[' => text += &reference(&piece[1..length - 1])?,
            ';' | '~' => text.push(','),
            '|' => text.push(';'),
            '!' => text.push(' '),
            _ if piece == "FORMULA" && after.starts_with('(') => text += "FORMULATEXT",
            // The standard's own CEILING and FLOOR treat negative numbers as Excel's .MATH ones do.
            _ if matches!(piece, "CEILING" | "FLOOR") && after.starts_with('(') => text += &format!("{piece}.MATH"),
            _ => text += PREFIXES.iter().find_map(|prefix| piece.strip_prefix(prefix)).unwrap_or(piece),
        }
        rest = after;
    }
    Some(text)
}

/// Where `wanted` first stands outside the quotes of a sheet's name.
fn unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut quoted = false;
    text.find(|character| {
        quoted ^= character == '\'';
        !quoted && character == wanted
    })
}

fn reference(text: &str) -> Option<String> {
    if text.contains("#REF!") {
        return Some("#REF!".into());
    }
    if unquoted(text, '#').is_some() {
        return None;
    }
    let corner = |text: &str| {
        let (sheet, cell) = text.split_at(unquoted(text, '.')?);
        let sheet = sheet.strip_prefix('$').unwrap_or(sheet);
        let bare = sheet.strip_prefix('\'').and_then(|sheet| sheet.strip_suffix('\''));
        Some((bare.map_or(sheet.into(), |bare| bare.replace("''", "'")), cell[1..].to_owned()))
    };
    let (first, last) = unquoted(text, ':').map_or((text, None), |colon| (&text[..colon], Some(&text[colon + 1..])));
    let (sheet, mut cells) = corner(first)?;
    let mut prefix = if sheet.is_empty() { String::new() } else { format!("{}!", quote_sheet(&sheet)) };
    if let Some(last) = last {
        let (last_sheet, last_cell) = corner(last)?;
        cells = format!("{cells}:{last_cell}");
        if !last_sheet.is_empty() && last_sheet != sheet {
            prefix = format!("'{}'!", format!("{sheet}:{last_sheet}").replace('\'', "''"));
        }
    }
    Some(prefix + &cells)
}
