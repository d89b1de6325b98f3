//! Colours, fills and borders.

use sidecell_workbook::{Border, Borders, Color, Fill, Rgb, xml::Xml};

use crate::xlsx::schema::{choice, word};

const SYSTEM_FOREGROUND: Color = Color::Indexed(64);

/// `None` for automatic.
pub fn color(element: &Xml) -> Option<Color> {
    let tint = element.number("tint").unwrap_or(0.0);
    let themed = element.parsed("theme").map(|index| Color::Theme { index, tint });
    let exact = || element.get("rgb").and_then(Rgb::parse).map(|rgb| if tint == 0.0 { rgb } else { rgb.tinted(tint) });
    themed.or_else(|| exact().map(Color::Rgb)).or_else(|| element.parsed("indexed").map(Color::Indexed))
}

pub fn color_element(name: &str, color: Color) -> Xml {
    let mut element = Xml::new(name);
    match color {
        Color::Rgb(rgb) => element.set("rgb", format!("FF{:06X}", rgb.0)),
        Color::Indexed(index) => element.set("indexed", index),
        Color::Theme { index, tint } => {
            element.set("theme", index);
            element.set_or_unset("tint", (tint != 0.0).then_some(tint.clamp(-1.0, 1.0)));
        }
    }
    element
}

/// In a conditional format a solid fill is the default, and its colour is the background one.
pub fn fill(element: &Xml, is_overlay: bool) -> Fill {
    if let Some(gradient) = element.child("gradientFill") {
        let stop = |stop: &Xml| Some(((stop.number("position")? * 100.0).round() as u8, color(stop.child("color")?)?));
        let degrees = gradient.number("degree").unwrap_or(0.0) as i16;
        return Fill::Gradient { degrees, stops: gradient.elements().filter_map(stop).collect() };
    }
    let Some(pattern) = element.child("patternFill") else { return Fill::None };
    let [foreground, background] = ["fgColor", "bgColor"].map(|name| pattern.child(name).and_then(color));
    match pattern.get("patternType") {
        None | Some("solid") if is_overlay => background.or(foreground).map_or(Fill::None, Fill::Solid),
        None | Some("none") => Fill::None,
        Some("solid") => Fill::Solid(foreground.unwrap_or(SYSTEM_FOREGROUND)),
        Some(other) => Fill::Pattern { pattern: other.into(), foreground, background },
    }
}

pub fn fill_element(fill: &Fill, is_overlay: bool) -> Xml {
    let pattern = |name: &str, foreground: Option<Color>, background: Option<Color>| {
        let colors = [("fgColor", foreground), ("bgColor", background)].into_iter();
        let colors = colors.filter_map(|(name, color)| Some(color_element(name, color?)));
        Xml::new("patternFill").with("patternType", name).holding(colors)
    };
    Xml::new("fill").holding([match fill {
        Fill::None => pattern("none", None, None),
        Fill::Solid(color) => pattern("solid", Some(*color), Some(if is_overlay { *color } else { SYSTEM_FOREGROUND })),
        Fill::Pattern { pattern: name, foreground, background } => pattern(name, *foreground, *background),
        Fill::Gradient { degrees, stops } => {
            let stop = |(percent, color): &(u8, Color)| {
                Xml::new("stop").with("position", f64::from(*percent) / 100.0).holding([color_element("color", *color)])
            };
            Xml::new("gradientFill").with("degree", degrees).holding(stops.iter().map(stop))
        }
    }])
}

pub fn borders(element: &Xml) -> Borders {
    let side = |name: &str| {
        let side = element.child(name)?;
        Some(Border { line: choice(side.get("style"))?, color: side.child("color").and_then(color) })
    };
    Borders {
        left: side("left").or_else(|| side("start")),
        right: side("right").or_else(|| side("end")),
        top: side("top"),
        bottom: side("bottom"),
        diagonal_up: side("diagonal").filter(|_| element.on("diagonalUp")),
        diagonal_down: side("diagonal").filter(|_| element.on("diagonalDown")),
    }
}

pub fn borders_element(borders: &Borders) -> Xml {
    let mut element = Xml::new("border");
    element.set_flag("diagonalUp", borders.diagonal_up.is_some(), false);
    element.set_flag("diagonalDown", borders.diagonal_down.is_some(), false);
    let Borders { left, right, top, bottom, diagonal_up, diagonal_down } = *borders;
    let sides = [
        ("left", left),
        ("right", right),
        ("top", top),
        ("bottom", bottom),
        ("diagonal", diagonal_up.or(diagonal_down)),
    ];
    element.holding(sides.map(|(name, border)| match border {
        Some(Border { line, color }) => {
            Xml::new(name).with("style", word(line)).holding(color.map(|color| color_element("color", color)))
        }
        None => Xml::new(name),
    }))
}
