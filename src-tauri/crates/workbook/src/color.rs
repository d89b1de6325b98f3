//! Colours as a file names them, and what they come to on screen.

use std::{fmt, hash::Hash};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Prints, and travels as JSON, as `#RRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub struct Rgb(pub u32);

impl Rgb {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(0xFF_FFFF);

    /// Reads `RRGGBB` or `AARRGGBB`, with or without `#`. Excel ignores the alpha too.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let fits = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| fits).map(|argb| Self(argb & 0xFF_FFFF))
    }

    /// Red, green and blue, from 0 to 1.
    pub fn channels(self) -> [f64; 3] {
        [16, 8, 0].map(|bits| f64::from((self.0 >> bits) & 0xFF) / 255.0)
    }

    pub fn from_channels(channels: [f64; 3]) -> Self {
        Self(channels.iter().fold(0, |rgb, channel| rgb << 8 | (channel.clamp(0.0, 1.0) * 255.0).round() as u32))
    }

    /// Lighter (up to 1) or darker (down to -1), with the same hue and saturation.
    pub fn tinted(self, tint: f64) -> Self {
        let [red, green, blue] = self.channels();
        let light = (red.max(green).max(blue) + red.min(green).min(blue)) / 2.0;
        let wanted = if tint < 0.0 { light * (1.0 + tint) } else { light * (1.0 - tint) + tint };
        let room = |light: f64| 1.0 - (2.0 * light - 1.0).abs();
        let scale = if room(light) > 0.0 { room(wanted) / room(light) } else { 0.0 };
        Self::from_channels([red, green, blue].map(|channel| wanted + (channel - light) * scale))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.0)
    }
}

impl From<Rgb> for String {
    fn from(rgb: Rgb) -> Self {
        rgb.to_string()
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("\"{text}\" is not a colour such as #FF8800"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    Rgb(Rgb),
    Theme { index: u8, tint: f64 },
    Indexed(u8),
}

impl Hash for Color {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        match self {
            Self::Rgb(rgb) => rgb.hash(state),
            Self::Theme { index, .. } | Self::Indexed(index) => index.hash(state),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palette {
    /// In the order that styles count them: light 1, dark 1, light 2, dark 2, six accents, link, followed link.
    pub theme: Vec<Rgb>,
    pub indexed: Vec<Rgb>,
}

const OFFICE_THEME: [u32; 12] = [
    0xFFFFFF, 0x000000, 0xE7E6E6, 0x44546A, 0x4472C4, 0xED7D31, 0xA5A5A5, 0xFFC000, 0x5B9BD5, 0x70AD47, 0x0563C1,
    0x954F72,
];

const INDEXED: [u32; 64] = [
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x000000, 0xFFFFFF, 0xFF0000,
    0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x800000, 0x008000, 0x000080, 0x808000, 0x800080, 0x008080,
    0xC0C0C0, 0x808080, 0x9999FF, 0x993366, 0xFFFFCC, 0xCCFFFF, 0x660066, 0xFF8080, 0x0066CC, 0xCCCCFF, 0x000080,
    0xFF00FF, 0xFFFF00, 0x00FFFF, 0x800080, 0x800000, 0x008080, 0x0000FF, 0x00CCFF, 0xCCFFFF, 0xCCFFCC, 0xFFFF99,
    0x99CCFF, 0xFF99CC, 0xCC99FF, 0xFFCC99, 0x3366FF, 0x33CCCC, 0x99CC00, 0xFFCC00, 0xFF9900, 0xFF6600, 0x666699,
    0x969696, 0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366, 0x333399, 0x333333,
];

impl Default for Palette {
    fn default() -> Self {
        Self { theme: OFFICE_THEME.map(Rgb).to_vec(), indexed: INDEXED.map(Rgb).to_vec() }
    }
}

impl Palette {
    /// `None` for the system's own foreground or background, which Excel calls automatic.
    pub fn rgb(&self, color: Color) -> Option<Rgb> {
        match color {
            Color::Rgb(rgb) => Some(rgb),
            Color::Theme { index, tint } => self.theme.get(usize::from(index)).map(|rgb| rgb.tinted(tint)),
            Color::Indexed(index) => self.indexed.get(usize::from(index)).copied(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tints_are_those_of_excels_colour_picker() {
        let shade = |index, tint| Palette::default().rgb(Color::Theme { index, tint }).unwrap().to_string();
        assert_eq!([shade(4, 0.0), shade(0, -0.15), shade(4, 0.4)], ["#4472C4", "#D9D9D9", "#8FAADC"]);
    }
}
