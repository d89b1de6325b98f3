//! Turns that go as they should.

use serde_json::json;
use sidecell_agent::Conversation;
use sidecell_agent::transcript::{Entry, PlanStatus, State, Status};
use sidecell_llm::Provider;

use crate::{Desk, set, step};

#[test]
fn the_model_reads_its_error_and_its_results_with_every_provider() {
    for provider in Provider::ALL {
        let formula = "workbook.getActiveSheet().getRange('B1').setFormula('=A1*2')";
        let replies = json!([
            { "thinking": "Hm", "calls": [{ "name": "get_range_data", "arguments": { "range": "A1:B1" } }], "expect": ["<overview>", "617"] },
            { "code": format!("{};\nnothing()", set("C1", "1")), "expect": "617" },
            { "code": formula, "title": "Double it", "expect": ["nothing", "line 2"] },
            { "text": "B1 is 1234.", "expect": "1234" },
        ]);
        let mut desk = Desk::with(provider, json!({ "replies": replies }));
        desk.edit(&set("A1", "617"));
        assert_eq!(desk.send("Double A1"), State::Done, "{provider}");
        assert_eq!((desk.text("B1"), desk.text("C1")), ("1234".into(), String::new()));
        assert_eq!(
            (desk.statuses(), desk.turn().answer()),
            (vec![Status::Failed, Status::Applied], "B1 is 1234.".into())
        );
        assert_eq!(desk.turn().cards().last().unwrap().changes[0].text, "Sheet1!B1");
        assert_eq!(Conversation::load(&desk.document, &desk.conversation.id).unwrap(), desk.conversation);
        assert_eq!(Conversation::list(&desk.document).unwrap()[0].title, "Double A1");
    }
}

#[test]
fn the_plan_is_one_checklist_that_changes() {
    let plan = |status| json!({ "calls": [{ "name": "update_plan", "arguments": { "items": [{ "text": "Sum", "status": status }] } }] });
    let mut desk = Desk::new(json!([plan("active"), plan("done"), { "text": "Done" }]));
    desk.send("Go");
    assert!(
        matches!(&desk.turn().entries[..], [Entry::Plan { items }, Entry::Text { .. }] if items[0].status == PlanStatus::Done)
    );
}

#[test]
fn warnings_are_shown_once_before_the_end_and_only_if_they_stand() {
    let divide = "workbook.getActiveSheet().getRange('A1').setFormula('=1/B1')";
    let mut desk = Desk::new(
        json!([{ "code": divide }, { "text": "Done" }, { "text": "B1 is to be filled in.", "expect": ["still stand", "#DIV/0!"] }]),
    );
    assert_eq!(desk.send("Go"), State::Done);
    assert_eq!(desk.turn().answer(), "Done\n\nB1 is to be filled in.");

    let mut desk = Desk::new(json!([{ "code": divide }, { "code": set("B1", "4") }, { "text": "Done" }]));
    assert_eq!((desk.send("Go"), desk.server.requests().len()), (State::Done, 3));
}

#[test]
fn every_request_reads_all_of_the_one_before_from_the_cache() {
    let read = json!({ "name": "get_range_data", "arguments": { "range": "A1" } });
    let mut desk = Desk::new(json!([
        { "thinking": "Hm", "calls": [step(&set("A1", "1"))] }, { "calls": vec![read; 25] }, { "text": "Done" }, { "text": "Yes" },
    ]));
    desk.send("Go");
    desk.edit(&set("B1", "2"));
    assert_eq!(desk.send("Sure?"), State::Done);
    for pair in desk.server.requests().windows(2) {
        let count = |index: usize, name: &str| pair[index]["usage"][name].as_u64().unwrap();
        let before =
            count(0, "input_tokens") + count(0, "cache_read_input_tokens") + count(0, "cache_creation_input_tokens");
        assert_eq!(count(1, "cache_read_input_tokens"), before);
    }
}
