//! The options of Aseprite's export, and the JSON of packers.

use bb_engine::files::Memory;
use bb_engine::geom::{Rect, ivec2};
use serde_json::{Value, json};

use crate::art::*;

fn sheet(json: &Value, rows: &str) -> Memory {
    Memory::default().with("a.json", format!("{json:#}")).with("a.png", png(&image(rows)))
}

fn area(x: i32, y: i32, w: i32, h: i32) -> Value {
    json!({"x": x, "y": y, "w": w, "h": h})
}

#[test]
fn inner_padding_is_left_out_of_a_frame_trimmed_or_not() {
    let frame = |kept, w| json!({"frame": area(0, 0, 4, 3), "spriteSourceSize": kept, "sourceSize": {"w": w, "h": 1}});
    let json = json!({"frames": [frame(area(0, 0, 2, 1), 2), frame(area(1, 0, 2, 1), 3)]});
    assert_eq!(
        frames_of(&mut list_of(sheet(&json, "xxxx xabx xxxx"), 1, 1), "a", "idle"),
        "ab, .ab"
    );
}

#[test]
fn a_rotated_frame_is_drawn_upright_where_it_was_before_trimming() {
    let json = json!({"frames": {"a.png": {
        "frame": area(1, 0, 3, 2), "rotated": true,
        "spriteSourceSize": area(1, 0, 3, 2), "sourceSize": {"w": 4, "h": 3},
    }}});
    assert_eq!(
        frames_of(&mut list_of(sheet(&json, "xda xeb xfc"), 1, 1), "a", "a"),
        ".abc .def ...."
    );
}

#[test]
fn the_picture_is_the_one_that_the_json_names_or_else_its_namesake() {
    for (named, expected) in
        [("b.png", "b"), ("img/b.png", "b"), ("..\\b.png", "b"), ("old.png", "a")]
    {
        let json = json!({"frames": [{"frame": area(0, 0, 1, 1)}], "meta": {"image": named}});
        let files = sheet(&json, "a").with("b.png", png(&image("b")));
        assert_eq!(frames_of(&mut list_of(files, 1, 1), "a", "idle"), expected);
    }
    let json = json!({"frames": [{"frame": area(0, 0, 1, 1)}], "meta": {"image": "b.png"}});
    let copied = sheet(&json, "a").with("b.png", png(&image("b"))).with("b.json", json.to_string());
    assert_eq!(frames_of(&mut list_of(copied, 1, 1), "a", "idle"), "a");
    assert!(
        fault_of(Memory::default().with("a.json", json.to_string())).starts_with("b.png:1: cannot")
    );
}

#[test]
fn the_pivot_may_be_in_any_slice_and_every_slice_is_kept() {
    let key = |frame, bounds| json!({"frame": frame, "bounds": bounds});
    let pivot = |x| json!([{"frame": 0, "bounds": area(1, 1, 2, 2), "pivot": {"x": x, "y": 0}, "center": area(1, 0, 1, 1)}]);
    let hit = json!({"name": "hit", "keys": [key(2, area(0, 0, 0, 0)), key(1, area(3, 4, 5, 2))]});
    let (gun, feet) =
        (json!({"name": "gun", "keys": pivot(5)}), json!({"name": "Pivot", "keys": pivot(2)}));
    for (slices, x) in [(json!([hit, gun]), 6), (json!([hit, gun, feet]), 3)] {
        let json = strip(ivec2(8, 8), &[100; 3], json!({"slices": slices}));
        let mut sheets = list_of(Memory::default().with("a.json", json), 1, 1).sheets;
        let sheet = sheets.get("a");
        assert_eq!(sheets.frame(sheet, 2).anchor(), ivec2(x, 1));
        let [hit, gun, ..] = sheets.slices(sheet) else { panic!("a slice is lost") };
        let boxes = [0, 1, 2].map(|frame| hit.at(frame).map(|key| key.bounds));
        assert_eq!((&*hit.name, boxes), ("hit", [None, Some(Rect::new(3, 4, 5, 2)), None]));
        assert_eq!(gun.at(2).unwrap().centre, Some(Rect::new(2, 1, 1, 1)));
    }
}

fn numbered(numbers: &[u32], to: usize) -> Memory {
    let frames = numbers.iter().map(|number| {
        json!({"filename": format!("a {number}.aseprite"), "frame": area(0, 0, 1, 1), "duration": 100})
    });
    let tags = json!([{"name": "idle", "from": 0, "to": to}]);
    sheet(&json!({"frames": Vec::from_iter(frames), "meta": {"frameTags": tags}}), "a")
}

#[test]
fn ignore_empty_is_named_wherever_it_has_moved_a_tags_frames() {
    for (numbers, to) in [(&[0, 2, 3][..], 1), (&[1, 2, 3], 0), (&[0, 1], 2)] {
        assert!(fault_of(numbered(numbers, to)).contains("without `Ignore Empty`"), "{numbers:?}");
    }
    assert_eq!(frames_of(&mut list_of(numbered(&[0, 1, 5], 1), 1, 1), "a", "idle"), "a, a");
}

#[test]
fn a_title_that_ends_in_a_number_is_not_taken_for_ignore_empty() {
    for titles in [&["Sprite-0001"][..], &["tree 2"], &["a (Layer 1)", "a (Layer 2)"]] {
        let frames = titles.iter().map(|title| {
            json!({"filename": format!("{title}.aseprite"), "frame": area(0, 0, 1, 1), "duration": 100})
        });
        let tags = json!([{"name": "idle", "from": 0, "to": 0}]);
        let json = json!({"frames": Vec::from_iter(frames), "meta": {"frameTags": tags}});
        assert_eq!(frames_of(&mut list_of(sheet(&json, "a"), 1, 1), "a", "idle"), "a");
    }
}

#[test]
fn frames_whose_keys_a_formatter_has_sorted_play_in_their_own_order() {
    let frames = [0, 1, 10, 2, 3, 4, 5, 6, 7, 8, 9].map(|x| {
        format!(r#""a {x}.aseprite": {}"#, json!({"frame": area(x, 0, 1, 1), "duration": 100}))
    });
    let meta = json!({"frameTags": [{"name": "idle", "from": 1, "to": 3}]});
    let json = format!(r#"{{"frames": {{{}}}, "meta": {meta}}}"#, frames.join(","));
    let files = sheet(&json!({}), "abcdefghijk").with("a.json", json);
    assert_eq!(frames_of(&mut list_of(files, 1, 1), "a", "idle"), "b, c, d");
}

#[test]
fn a_slip_in_an_export_of_one_line_is_given_its_column() {
    let fault = fault_of(Memory::default().with("a.json", r#"{"frames": [],}"#));
    assert_eq!(fault, "a.json:1: not an Aseprite sheet: trailing comma in column 15");
}

#[test]
fn an_export_without_its_tags_names_the_option() {
    let json = strip(ivec2(1, 1), &[100; 2], json!({"app": "https://www.aseprite.org/"}));
    let files = Memory::default().with("a.json", json).with("a.png", png(&image("ab")));
    assert_eq!(
        fault_of(files),
        "a.json:1: unknown tag `idle`; export the sheet with `Tags` ticked"
    );
}

#[test]
fn a_packers_numbered_names_are_tags_in_the_order_of_their_numbers() {
    let names = ["run_1.png", "run_10.png", "coin.png", "run_2.png", "jump/01.png", "jump/02.png"];
    let frames = Vec::from_iter((0..).zip(names).map(|(x, name)| {
        let share = if x == 2 { 1.0 } else { 0.5 };
        json!({"filename": name, "frame": area(x, 0, 1, 1), "pivot": {"x": share, "y": share}})
    }));
    let texture = json!({"frames": frames});
    for json in [&texture, &json!({"textures": [texture]})] {
        let mut list = list_of(sheet(json, "abcdef"), 1, 1);
        let shown = ["run", "jump", "coin", "run_10"].map(|tag| frames_of(&mut list, "a", tag));
        assert_eq!(shown, ["a, d, b", "e, f", "c", "b"]);
        let anchors =
            ["run", "coin"].map(|tag| list.sheets.picture("a", tag, Default::default()).anchor());
        assert_eq!(anchors, [ivec2(0, 1), ivec2(1, 1)]);
    }
    assert!(fault_of(sheet(&json!({"textures": [texture, texture]}), "a")).contains("`Multipack`"));
}
