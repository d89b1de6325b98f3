//! Batched writes and cached reads give what single calls would.

use sidecell_edit::Transaction;
use sidecell_formula::Area;
use sidecell_script::{Language, Observer};
use sidecell_workbook::SheetId;

use crate::book::{Book, check};

#[test]
fn a_refused_write_in_a_batch_ends_the_step_with_its_own_line() {
    let code = "for (let i = 0; i < 2000; i++) {
        s.getCell(i, 6).setValue(i);
        try { s.getCell(i, 7).setFormula(i === 1500 ? '=SUM(' : '=1') } catch {}
        s.getCell(i, 8).setValue(i);
    }
    console.log('done')";
    check(&[(code, "! setFormula: The formula for H1501 is wrong…(line 3)")]);
}

#[test]
fn cached_reads_follow_writes_formulas_and_spills() {
    let warm = "const warm = () => { for (let i = 0; i < 40; i++) s.getCell(i, 7).getValue() }; ";
    let cases = [
        ("r('E2').setFormula('=C2'); warm(); r('C2').setValue(7); return r('C2:E2').getValues()", "[[7, 12.5, 7]]"),
        ("warm(); r('F1').setFormula('=C2:C3'); return r('F2').getValue()", "10"),
        ("r('F1').setFormula('=IF(C2>5,C2:C3,0)'); warm(); r('C2').setValue(7); return r('F2').getValue()", "10"),
        ("warm(); r('C2').setNumberFormat('d-mmm'); return r('C2').getValue()", "1900-01-02"),
        ("warm(); s.deleteRows('2'); return r('C2').getValue()", "10"),
        ("warm(); r('A2').getValue().setFullYear(1999); return r('A2').getValue()", "2025-01-06"),
    ];
    for (code, expected) in cases {
        check(&[(&format!("{warm}{code}"), expected)]);
    }
}

#[derive(Default)]
struct Listener {
    reads: usize,
    written: Option<Area>,
    previewed: Option<String>,
}

impl Observer for Listener {
    fn read(&mut self, _: SheetId, _: Area) {
        self.reads += 1;
    }

    fn wrote(&mut self, _: SheetId, area: Area) {
        self.written = Some(self.written.map_or(area, |written| written.bounding(area)));
    }

    fn preview(&mut self, transaction: &mut Transaction) {
        let workbook = transaction.calculated().unwrap();
        self.previewed = Some(workbook.text(workbook.sheets[0].id, "A1".parse().unwrap()));
        transaction.control().stop();
    }
}

#[test]
fn a_loop_that_reads_and_writes_does_not_ask_for_each_cell() {
    struct Counter(usize);
    impl Observer for Counter {
        fn read(&mut self, _: SheetId, _: Area) {
            self.0 += 1;
        }
    }
    let mut book = Book::sales();
    book.prints("workbook.getRange('F1:F6400').setValue(2)");
    let code = "const s = workbook.getActiveSheet();
        for (let i = 0; i < 6400; i++) s.getCell(i, 6).setValue(s.getCell(i, 5).getValue() * 2);
        return workbook.evaluate('=SUM(G:G)')";
    let mut counter = Counter(0);
    assert_eq!(book.observed(Language::Js, code, &mut counter).output, "25600\n");
    assert!(counter.0 < 200, "{}", counter.0);
}

#[test]
fn the_observer_sees_the_work_while_the_script_is_busy() {
    let mut listener = Listener::default();
    let code = "const a = workbook.getRange('A1'); a.setValue(a.getValue() + '!'); for (;;);";
    Book::sales().observed(Language::Js, code, &mut listener);
    assert_eq!((listener.reads, listener.written.unwrap().to_string()), (1, "A1".into()));
    assert_eq!(listener.previewed.as_deref(), Some("Date!"));
}
