use sidecell_workbook::{
    Color,
    objects::{ConditionalFormat, FormulaText, Operator, Rule, Table, TableStyle, TextTest, Threshold, ThresholdKind},
};

use super::*;
use crate::testing::{SHEET, workbook};

fn with_rules(cells: &str, rules: Vec<(Rule, Overlay, bool)>) -> Workbook {
    let mut workbook = workbook(cells);
    let format = |(rule, format, stop_if_true)| ConditionalFormat {
        areas: vec!["A1:A5".parse().unwrap()],
        rule,
        format,
        stop_if_true,
        ..Default::default()
    };
    *workbook.sheet_mut(SHEET).unwrap().objects.conditional_formats = rules.into_iter().map(format).collect();
    workbook
}

fn looks(workbook: &Workbook) -> Vec<Look> {
    let appearance = Appearance::new(workbook, workbook.sheet(SHEET).unwrap());
    (0..5).map(|row| appearance.look(Position::new(row, 0))).collect()
}

fn bold() -> Overlay {
    Overlay { bold: Some(true), ..Overlay::default() }
}

fn threshold(kind: ThresholdKind, value: &str) -> Threshold {
    Threshold { kind, value: Some(FormulaText(value.into())), strict: false }
}

fn compare(operator: Operator, operands: &[&str]) -> Rule {
    Rule::Compare { operator, operands: operands.iter().map(|text| FormulaText((*text).into())).collect() }
}

#[test]
fn rules_hold_where_they_do_in_excel() {
    let (numbers, mixed) = ("A1:A5 = 1, 2, 3, 4, 10", "A1:A4 = Apple, apple, 5, pear");
    let cases = [
        (numbers, compare(Operator::GreaterThan, &["3"]), "...xx"),
        (numbers, compare(Operator::Between, &["4", "2"]), ".xxx."),
        (numbers, compare(Operator::NotBetween, &["2", "$A$4"]), "x...x"),
        (numbers, compare(Operator::Equal, &["1/0"]), "....."),
        (mixed, compare(Operator::GreaterThan, &["100"]), "xx.x."),
        (mixed, compare(Operator::LessThan, &["1"]), "....x"),
        (numbers, Rule::Formula { formula: FormulaText("MOD(A1,2)".into()) }, "x.x.."),
        (numbers, Rule::Formula { formula: FormulaText("A1<A2".into()) }, "xxxx."),
        (numbers, Rule::Top { count: 2, percent: false, bottom: false }, "...xx"),
        (numbers, Rule::Top { count: 10, percent: true, bottom: true }, "x...."),
        (numbers, Rule::Average { below: false, or_equal: true, deviations: 0 }, "...xx"),
        (numbers, Rule::Average { below: false, or_equal: false, deviations: 1 }, "....x"),
        (mixed, Rule::Duplicates, "xx..."),
        (mixed, Rule::Unique, "..xx."),
        (mixed, Rule::Blanks, "....x"),
        (mixed, Rule::Text { test: TextTest::ContainsText, text: "P?L".into() }, "xx..."),
        (mixed, Rule::Text { test: TextTest::EndsWith, text: "AR".into() }, "...x."),
    ];
    for (cells, rule, expected) in cases {
        let looks = looks(&with_rules(cells, vec![(rule.clone(), bold(), false)]));
        let found: String = looks.iter().map(|look| if look.style.font.bold { 'x' } else { '.' }).collect();
        assert_eq!(found, expected, "{rule:?}");
    }
}

#[test]
fn the_first_rule_wins_and_may_stop_the_others() {
    let coloured = |rgb, rest| Overlay { color: Some(Color::Rgb(Rgb(rgb))), ..rest };
    let rules = vec![
        (compare(Operator::Equal, &["1"]), Overlay::default(), true),
        (compare(Operator::Equal, &["2"]), coloured(1, Overlay::default()), false),
        (Rule::NoBlanks, coloured(2, bold()), false),
    ];
    let looks = looks(&with_rules("A1:A3 = 1, 2, 3", rules));
    let found: Vec<_> = looks.iter().take(3).map(|look| (look.style.font.bold, look.style.font.color)).collect();
    assert_eq!(found, [(false, None), (true, Some(Color::Rgb(Rgb(1)))), (true, Some(Color::Rgb(Rgb(2))))]);
}

#[test]
fn scales_bars_and_icons_follow_the_range() {
    use ThresholdKind::{AutoMax, AutoMin, Max, Min, Percent};
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(Color::Rgb);
    let rules = [
        Rule::ColorScale { stops: vec![(threshold(Min, ""), black), (threshold(Max, ""), white)] },
        Rule::DataBar {
            min: threshold(AutoMin, ""),
            max: threshold(AutoMax, ""),
            color: black,
            gradient: false,
            hide_value: true,
        },
        Rule::Icons {
            set: "3Arrows".into(),
            thresholds: ["0", "33", "67"].map(|at| threshold(Percent, at)).into(),
            reverse: false,
            hide_value: false,
        },
    ];
    let looks =
        looks(&with_rules("A1:A4 = -10, 10, 30, text", rules.map(|rule| (rule, Overlay::default(), false)).into()));
    let seen = |look: &Look| Some((look.scale?.0, look.bar?.axis, look.bar?.end, look.icon.as_ref()?.index));
    let expected =
        [Some((0, 0.25, 0.0, 0)), Some((0x80_8080, 0.25, 0.5, 1)), Some((0xFF_FFFF, 0.25, 1.0, 2)), None, None];
    assert_eq!(looks.iter().map(seen).collect::<Vec<_>>(), expected);
    assert!(looks[0].hides_value && !looks[3].hides_value);
}

#[test]
fn a_table_style_shows_under_a_cells_own() {
    let mut workbook = workbook("A1:A4 = Name, a, b, c");
    let sheet = workbook.sheet_mut(SHEET).unwrap();
    let style = TableStyle { name: Some("TableStyleMedium2".into()), row_stripes: true, ..Default::default() };
    sheet.objects.tables.push(Table { area: "A1:A4".parse().unwrap(), has_header: true, style, ..Default::default() });
    let yellow = StyleRef::default().with(|style| style.fill = Fill::Solid(Color::Rgb(Rgb(0xFF_FF00))));
    sheet.styles.set("A4".parse().unwrap(), Some(&yellow));
    let looks = looks(&workbook);
    let fill = |look: &Look| match look.style.fill {
        Fill::Solid(color) => workbook.objects.palette.rgb(color).unwrap().to_string(),
        _ => String::new(),
    };
    assert_eq!(looks.iter().map(fill).collect::<Vec<_>>(), ["#4472C4", "#DAE3F3", "", "#FFFF00", ""]);
    assert!(looks[0].style.font.bold && !looks[1].style.font.bold);
}
