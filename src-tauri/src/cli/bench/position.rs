//! A task's `answer_position`: ranges apart by commas, typed by hand, with quotes in every place but the right one.

use sidecell_formula::{Area, Position};

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "'‘’".contains(c))
}

/// Each range with its sheet's name, if it has one. `None` if some part is no range.
pub fn parse(text: &str) -> Option<Vec<(Option<String>, Area)>> {
    let (mut found, mut part) = (Vec::new(), String::new());
    for piece in text.split([',', '，']) {
        part += piece;
        let (sheet, range) =
            part.rsplit_once('!').map_or((None, part.as_str()), |(sheet, range)| (Some(unquoted(sheet)), range));
        match area(&unquoted(range).replace('：', ":").replace(' ', "")) {
            Some(area) => {
                found.push((sheet.map(str::to_owned), area));
                part.clear();
            }
            // The comma was in a sheet's name.
            None => part.push(','),
        }
    }
    (unquoted(part.trim_matches(',')).is_empty() && !found.is_empty()).then_some(found)
}

/// Also `B2:30`, for `B2:B30`.
fn area(text: &str) -> Option<Area> {
    text.parse().ok().or_else(|| {
        let (first, last_row) = text.split_once(':')?;
        format!("{first}:{}{last_row}", first.parse::<Position>().ok()?.column).parse().ok()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn stray_quotes_do_not_matter() {
        let read = |text| {
            super::parse(text)
                .map(|all| all.iter().map(|(sheet, area)| format!("{sheet:?} {area};")).collect::<String>())
        };
        assert_eq!(read("B2:30, C4").unwrap(), "None B2:B30;None C4;");
        assert_eq!(
            read("One'!A:B,'Two, too!'C3,'Bo's!D4'").unwrap(),
            r#"Some("One") A:B;Some("Two, too") C3;Some("Bo's") D4;"#
        );
        assert_eq!([read(""), read("A1, somewhere")], [None, None]);
    }
}
