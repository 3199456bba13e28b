use serde_json::json;

use super::*;
use crate::Canvas;
use crate::job::testing::{assert_fresh, job};

fn sheet(text: &str) -> Result<Sheet> {
    parse(Path::new("toy.txt"), text, &job().palette)
}

#[test]
fn the_baked_sheets_match_their_sources() {
    assert_fresh("sprites", bake);
}

#[test]
fn frames_are_read_across_and_then_down() {
    let sheet = sheet("size 1 2\ntag a loop 9\n0 1\n2 3\n\n4\n5").unwrap();
    assert_eq!(sheet.canvas(), Canvas::from_rows(&["014", "235"]));
}

#[test]
fn a_slice_has_a_key_wherever_it_changes_and_an_empty_one_where_it_ends() {
    let text =
        "size 1 1\ntag a loop 9\n0\ntag b once 9\n1\nslice hit 0 0 2 3\n2\nslice hit 0 0 2 3\n3";
    let keys = json!([
        { "frame": 1, "bounds": { "x": 0, "y": 0, "w": 2, "h": 3 } },
        { "frame": 3, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } },
    ]);
    assert_eq!(sheet(text).unwrap().json()["meta"]["slices"][1]["keys"], keys);
    let fault = sheet("size 1 1\ntag a loop 9\nslice hit 0 0 1 1").unwrap_err();
    assert_eq!(fault.to_string(), "toy.txt:3: a slice needs a frame above it");
}

#[test]
fn a_source_saved_on_windows_bakes_the_same() {
    let clean = sheet("size 2 1\ntag a loop 9\n01\n").unwrap();
    let saved = sheet("\u{feff}size 2 1 \r\n\ttag a loop 9\r\n01\r\n\r\n").unwrap();
    assert_eq!((saved.canvas(), saved.json()), (clean.canvas(), clean.json()));
}

#[test]
fn layers_are_changed_placed_and_stacked() {
    for (layers, rows) in [
        ("p@1,1", ["...", ".12"]),
        ("p:mirror", ["21.", "..."]),
        ("p:turn", ["1..", "2.."]),
        ("p :flip", ["...", "12."]),
        ("p :outline=6", ["126", "66."]),
        ("p :roll=2,1", ["...", "2.1"]),
        ("p:12>34 p:12>5@1,0", ["355", "..."]),
        ("p rub", [".2.", "..."]),
    ] {
        let text = format!("size 3 2\npart p rub\n12 _\ntag a loop 9\nframe {layers}");
        assert_eq!(sheet(&text).unwrap().canvas(), Canvas::from_rows(&rows), "{layers}");
    }
}

#[test]
fn the_json_holds_times_tags_and_the_pivot() {
    let text = "size 2 1\npivot 1 7\ntag a loop 9\n01\ntag b once 20 30\nframe a.0\n23";
    let json = sheet(text).unwrap().json();
    assert_eq!(json["frames"][2]["duration"], 30);
    assert_eq!(json["frames"][2]["frame"], json!({ "x": 2, "y": 1, "w": 2, "h": 1 }));
    let tags = json!([
        { "name": "a", "from": 0, "to": 0, "direction": "forward" },
        { "name": "b", "from": 1, "to": 2, "direction": "forward", "repeat": "1" },
    ]);
    assert_eq!(json["meta"]["frameTags"], tags);
    assert_eq!(json["meta"]["slices"][0]["keys"][0]["pivot"], json!({ "x": 1, "y": 7 }));
}

#[test]
fn a_fault_is_reported_at_its_line() {
    for (text, start) in [
        ("", "toy.txt:1: `size WIDTH HEIGHT`"),
        ("size 0 4", "toy.txt:1: a side must be"),
        ("size 1 1\ntag a loop 9\n\né", "toy.txt:4: `é`"),
        ("size 2 2\ntag a loop 9\n00\n0", "toy.txt:4: the widths"),
        ("size 2 2\ntag a loop 9\n00", "toy.txt:3: this frame is 2x1"),
        ("size 1 1\ntag a loop 9 9\n0", "toy.txt:2: `a` has 1 frame(s) but 2 times"),
        ("size 1 1\ntag a loop 9\nframe hat", "toy.txt:3: no part or frame"),
        ("size 1 1\ntag a loop 9\nframe :spin", "toy.txt:3: `spin` is not"),
        ("size 1 1\npart a b\n0", "toy.txt:2: this line names 2"),
    ] {
        let message = sheet(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
