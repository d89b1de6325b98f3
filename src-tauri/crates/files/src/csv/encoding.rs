//! From bytes to text, and back in the same encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file the guesses are made from.
const SAMPLE: usize = 1 << 18;
/// Letters in the other Latin encodings, but symbols or Icelandic letters in the Western one.
const ODD_IN_WESTERN: &[u8] = b"\xA3\xA5\xAF\xB1\xB3\xB6\xB9\xBC\xBD\xBE\xBF\xD0\xDD\xDE\xF0\xFD\xFE";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextEncoding {
    pub encoding: &'static Encoding,
    pub byte_order_mark: bool,
}

pub struct Decoded {
    pub text: String,
    pub encoding: TextEncoding,
    /// The encoding is a legacy one, told only by the statistics of the bytes.
    pub guessed: bool,
    /// Some bytes mean nothing in the encoding.
    pub damaged: bool,
}

impl TextEncoding {
    /// With the mark, since Excel reads UTF-8 without one as a legacy encoding.
    pub const UNICODE: Self = Self { encoding: UTF_8, byte_order_mark: true };

    /// `None` if the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let units = || mark.encode_utf16().chain(text.encode_utf16());
        if self.encoding == UTF_16LE {
            Some(units().flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(units().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lacking) = self.encoding.encode(text);
            (!lacking).then(|| [mark.as_bytes(), &bytes].concat())
        }
    }
}

pub fn decode(bytes: &[u8], chosen: Option<&'static Encoding>) -> Decoded {
    let marked = Encoding::for_bom(bytes).filter(|(encoding, _)| chosen.is_none_or(|chosen| chosen == *encoding));
    let bytes = &bytes[marked.map_or(0, |(_, length)| length)..];
    let known = chosen.or(marked.map(|(encoding, _)| encoding)).or_else(|| unmarked_unicode(bytes));
    let mut encoding = known.unwrap_or_else(|| legacy(bytes));
    let (mut text, mut damaged) = encoding.decode_without_bom_handling(bytes);
    if damaged && known.is_none() {
        // This one gives every byte a character, so saving loses nothing.
        encoding = WINDOWS_1252;
        (text, damaged) = encoding.decode_without_bom_handling(bytes);
    }
    let encoding = TextEncoding { encoding, byte_order_mark: marked.is_some() };
    Decoded { text: text.into_owned(), encoding, guessed: known.is_none(), damaged }
}

fn unmarked_unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    // In UTF-16 the separators, digits and line ends of any language have a zero byte, always on the same side.
    let pairs = || bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let ascii_at = |side: usize| pairs().filter(|pair| pair[1 - side] == 0 && (1..128).contains(&pair[side])).count();
    let (little, big) = (ascii_at(0), ascii_at(1));
    if little.max(big) * 8 > pairs().len() && little.max(big) > 3 * little.min(big) {
        return Some(if little > big { UTF_16LE } else { UTF_16BE });
    }
    // Legacy text is hardly ever valid UTF-8 by chance, so a few bad bytes among many good ones are damage.
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        if chunk.invalid().is_empty() && bad == 0 {
            return Some(UTF_8);
        }
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    (good >= 10 * bad).then_some(UTF_8)
}

fn legacy(bytes: &[u8]) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&rest[..rest.len().min(SAMPLE)], rest.len() <= SAMPLE);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A few accents or currency signs are too little to tell the Latin encodings apart, and the Western one is
    // by far the most common. It is wrong when it would put a symbol or a rare letter inside a word.
    let latin =
        ["windows-1250", "windows-1254", "windows-1257", "windows-1258", "ISO-8859-2", "ISO-8859-4", "ISO-8859-13"];
    let sample = &rest[..rest.len().min(SAMPLE)];
    let odd_in_western = |pair: &[u8]| {
        let odd = |byte: u8| matches!(byte, 0x81 | 0x8A..=0x90 | 0x9A..=0x9F) || ODD_IN_WESTERN.contains(&byte);
        (odd(pair[0]) && pair[1].is_ascii_alphabetic()) || (pair[0].is_ascii_alphabetic() && odd(pair[1]))
    };
    let few = sample.iter().filter(|byte| !byte.is_ascii()).count() < 40;
    if few && latin.contains(&guess.name()) && !sample.windows(2).any(odd_in_western) { WINDOWS_1252 } else { guess }
}
