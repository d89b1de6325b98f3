//! The colours of the theme, and the older indexed ones.

use sidecell_workbook::{Palette, Rgb, xml::Xml};

use crate::xlsx::schema::{STYLES, valued};

/// In the order that styles count them, which is not the theme's own.
pub const NAMES: [&str; 12] =
    ["lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"];
const SCHEME: &str = "themeElements/clrScheme";

pub fn palette(theme: Option<&Xml>, styles: &Xml) -> Palette {
    let mut palette = Palette::default();
    for (slot, name) in palette.theme.iter_mut().zip(NAMES) {
        let color = theme.and_then(|theme| theme.at(SCHEME)?.child(name)?.elements().next());
        *slot = color.and_then(|color| Rgb::parse(color.get("lastClr").or(color.get("val"))?)).unwrap_or(*slot);
    }
    for (slot, color) in palette.indexed.iter_mut().zip(styles.list("colors/indexedColors")) {
        *slot = color.get("rgb").and_then(Rgb::parse).unwrap_or(*slot);
    }
    palette
}

pub fn write_theme(palette: &Palette, before: &Palette, theme: &mut Xml) {
    for ((rgb, old), name) in palette.theme.iter().zip(&before.theme).zip(NAMES) {
        if let Some(slot) = theme.at_mut(SCHEME).and_then(|scheme| scheme.child_mut(name)).filter(|_| rgb != old) {
            *slot = Xml::new(&slot.name).holding([valued(&slot.sibling("srgbClr").name, format!("{:06X}", rgb.0))]);
        }
    }
}

pub fn write_indexed(palette: &Palette, styles: &mut Xml) {
    let colors = palette.indexed.iter().map(|rgb| Xml::new("rgbColor").with("rgb", format!("FF{:06X}", rgb.0)));
    let list = Xml::new("indexedColors").holding(colors);
    styles.ensure("colors", STYLES).replace("indexedColors", Some(list), &["indexedColors", "mruColors"]);
}
