use super::*;

fn typing(tag: &str) -> Typing {
    Typing { locale: Locale::from_tag(tag), dates: DateSystem::From1900, this_year: 2024 }
}

fn check(tag: &str, cases: &[(&str, f64, &str)]) {
    for &(text, number, format) in cases {
        let typed = typing(tag).read(text);
        assert_eq!((typed.value, typed.format.as_deref().unwrap_or("")), (Value::Number(number), format), "{text}");
    }
}

#[test]
fn amounts() {
    check(
        "en-US",
        &[
            (" -1.5 ", -1.5, ""),
            (".5", 0.5, ""),
            ("１２．５", 12.5, ""),
            ("1,234.5", 1234.5, "#,##0.00"),
            ("(12)", -12.0, ""),
            ("12.3%", 0.123, "0.00%"),
            ("-$1,000", -1000.0, "\"$\"#,##0"),
            ("1e3", 1000.0, "0.00E+00"),
            ("1 1/2", 1.5, "# ?/?"),
            ("1234567890123456789", 1.234_567_890_123_45e18, ""),
        ],
    );
    check("de-DE", &[("1.234,5", 1234.5, "#,##0.00"), ("3,5 €", 3.5, "#,##0.00 \"€\"")]);
    check("fr-FR", &[("1 234,5", 1234.5, "#,##0.00")]);
}

#[test]
fn dates_and_times() {
    check(
        "en-US",
        &[
            ("3/5/2024", 45_356.0, "m/d/yyyy"),
            ("2024-03-05", 45_356.0, "m/d/yyyy"),
            ("3/5", 45_356.0, "d-mmm"),
            ("5-Mar-24", 45_356.0, "d-mmm-yy"),
            ("March 5, 2024", 45_356.0, "d-mmm-yy"),
            ("Mar 2024", 45_352.0, "mmm-yy"),
            ("2024年3月5日", 45_356.0, "yyyy\"年\"m\"月\"d\"日\""),
            ("3/5/24 6:00 PM", 45_356.75, "m/d/yyyy h:mm"),
            ("6 pm", 0.75, "h:mm AM/PM"),
            ("12:00:00 AM", 0.0, "h:mm:ss AM/PM"),
            ("36:00", 1.5, "[h]:mm:ss"),
        ],
    );
    check("de-DE", &[("5.3.2024", 45_356.0, "m/d/yyyy"), ("5. März 2024", 45_356.0, "d-mmm-yy")]);
    check("en-GB", &[("05/03/2024", 45_356.0, "m/d/yyyy")]);
}

#[test]
fn the_rest_stays_text() {
    for text in
        ["1,2", "1.2.3", "--1", "1e", "1e999", "inf", "13/13/2024", "2/30/2024", "13:00 PM", "A1", "1 2", "$5%", "."]
    {
        assert_eq!(typing("en").read(text).value, Value::Text(text.into()));
    }
    assert_eq!(typing("en").read("'007").value, Value::Text("007".into()));
    assert_eq!(typing("en").read("true").value, Value::Bool(true));
    assert_eq!(typing("en").read("#n/a").value, Value::Error(ErrorValue::NA));
}

#[test]
fn edited_text_reads_back() {
    let cases = [
        (Value::Number(1234.5), "#,##0"),
        (Value::Number(0.125), "0%"),
        (Value::Number(45_356.0), "d-mmm"),
        (Value::Number(45_356.75), "m/d/yyyy"),
        (Value::Number(0.25), "h:mm"),
        (Value::Number(1.5), "[h]:mm"),
        (Value::Text("007".into()), "General"),
        (Value::Text("'tis".into()), "General"),
        (Value::Bool(false), "0"),
    ];
    for typing in ["en-US", "de-DE", "ja-JP", "fr-FR"].map(typing) {
        for (value, code) in &cases {
            let text = typing.edit_text(value, &NumberFormat::parse(code));
            assert_eq!(typing.read(&text).value, *value, "{text}");
        }
    }
}

#[test]
fn no_text_panics() {
    let pieces: Vec<_> = "1|12|2024|99999999999|.|,|/|-|:| |%|$|€|(|)|e|Mar|pm|年".split('|').collect();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(["en", "de", "fr"].iter().all(|tag| typing(tag).number(&text).is_none_or(f64::is_finite)), "{text}");
    }
}
