//! Sparklines.

use sidecell_formula::Position;
use sidecell_workbook::{
    Extra, Origin,
    objects::{FormulaText, SparklineGroup},
    xml::Xml,
};

use super::{SPARKLINES, SheetPart, SheetPatch};
use crate::xlsx::{
    schema::{choice, unusual_word},
    styles::paint::{color, color_element},
};

#[rustfmt::skip]
const ORDER: &[&str] = &[
    "colorSeries", "colorNegative", "colorAxis", "colorMarkers", "colorFirst", "colorLast", "colorHigh", "colorLow", "f",
    "sparklines",
];

pub fn read(part: &SheetPart<'_>) -> Vec<SparklineGroup> {
    let sparkline = |line: &Xml| {
        let data = FormulaText(line.child("f").map(Xml::text).unwrap_or_default().into());
        Some((line.child("sqref")?.text().parse().ok()?, data))
    };
    let group = |group: &Xml| SparklineGroup {
        kind: choice(group.get("type")).unwrap_or_default(),
        color: group.child("colorSeries").and_then(color),
        sparklines: group.list("sparklines").filter_map(sparkline).collect(),
        extra: Origin(Extra::of(group, &["type", "colorSeries", "sparklines", "xr2:uid"])),
    };
    part.extension(SPARKLINES).map(group).collect()
}

pub fn write(patch: &mut SheetPatch<'_, '_>) {
    let Some(groups) = patch.changed(|objects| &objects.sparklines) else { return };
    let sparkline = |(at, data): &(Position, FormulaText)| {
        let data = Some(&data.0).filter(|text| !text.is_empty()).map(|text| Xml::new("xm:f").with_text(text));
        Xml::new("x14:sparkline").holding(data).holding([Xml::new("xm:sqref").with_text(at)])
    };
    let group = |group: &SparklineGroup| {
        let mut element = group.extra.0.element("x14:sparklineGroup");
        if group.extra.0 == Extra::default() {
            element.set("displayEmptyCellsAs", "gap");
        }
        element.set_or_unset("type", unusual_word(group.kind));
        element.replace("colorSeries", group.color.map(|color| color_element("x14:colorSeries", color)), ORDER);
        element.holding([Xml::new("x14:sparklines").holding(group.sparklines.iter().map(sparkline))])
    };
    let groups = groups.iter().filter(|group| !group.sparklines.is_empty()).map(group);
    patch.replace_extension(SPARKLINES, "x14:sparklineGroups", groups.collect());
}
