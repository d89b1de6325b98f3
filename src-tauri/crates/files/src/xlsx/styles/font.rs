//! Fonts, of cell formats and of runs of text.

use sidecell_workbook::{Font, Underline, xml::Xml};

use super::paint::{color, color_element};
use crate::xlsx::schema::{choice, switch, unusual_word, value, valued};

#[rustfmt::skip]
pub const ORDER: &[&str] = &[
    "b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz", "color", "name", "rFont",
    "family", "charset", "scheme",
];

pub fn read(element: &Xml) -> Font {
    let usual = Font::default();
    Font {
        name: value(element, "name").or(value(element, "rFont")).map_or(usual.name, Into::into),
        size: element.child("sz").and_then(|size| size.number("val")).unwrap_or(usual.size),
        bold: switch(element, "b") == Some(true),
        italic: switch(element, "i") == Some(true),
        underline: underline(element).unwrap_or_default(),
        strike: switch(element, "strike") == Some(true),
        script: choice(value(element, "vertAlign")).unwrap_or_default(),
        color: element.child("color").and_then(color),
    }
}

pub fn underline(font: &Xml) -> Option<Underline> {
    font.child("u").map(|line| choice(line.get("val")).unwrap_or(Underline::Single))
}

/// Patches `element`, which keeps its family, character set and theme font as long as the name stays.
pub fn write(font: &Font, mut element: Xml) -> Xml {
    let name = if element.is("rPr") { "rFont" } else { "name" };
    if value(&element, name) != Some(&font.name) {
        element.retain(|child| !matches!(child.local(), "family" | "charset" | "scheme"));
    }
    for (switch, on) in [("b", font.bold), ("i", font.italic), ("strike", font.strike)] {
        element.replace(switch, on.then(|| Xml::new(switch)), ORDER);
    }
    let line = |kind: String| if kind == "single" { Xml::new("u") } else { valued("u", kind) };
    element.replace("u", unusual_word(font.underline).map(line), ORDER);
    element.replace("vertAlign", unusual_word(font.script).map(|script| valued("vertAlign", script)), ORDER);
    element.replace("sz", Some(valued("sz", font.size.clamp(1.0, 409.55))), ORDER);
    element.replace("color", font.color.map(|own| color_element("color", own)), ORDER);
    element.replace(name, Some(valued(name, font.name.chars().take(31).collect::<String>())), ORDER);
    element
}
