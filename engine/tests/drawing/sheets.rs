//! Aseprite's JSON, the timing of tags, and what is said about a faulty sheet.

use bb_engine::draw::{Depth, DrawList};
use bb_engine::files::Memory;
use bb_engine::geom::{Rect, ivec2};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::time::Ticks;
use serde_json::{Value, json};

use crate::art::*;

/// The frames that a tag shows in its first 16 ticks. They last 1, 1, 2, 1 and 1 ticks.
fn played(tag: Value) -> (String, Ticks) {
    let json = strip(ivec2(1, 1), &[17, 17, 33, 17, 1], json!({"frameTags": [tag]}));
    let mut sheets = AnimationOptimizer::new(Memory::default().with("a.json", json), "");
    let sheet = sheets.get("a");
    let frames: Vec<_> = (0..5).map(|index| sheets.frame(sheet, index)).collect();
    let animation = sheets.animation(sheet, "Go");
    let index = |age| frames.iter().position(|&frame| frame == sheets.play(animation, Ticks(age)));
    let shown = (0..16).map(|age| index(age).unwrap().to_string()).collect();
    assert_eq!(sheets.usage().decodes, 0);
    (shown, sheets.length(animation))
}

#[test]
fn tags_play_in_each_direction_and_hold_after_their_repeats() {
    for (direction, repeat, frames, length) in [
        ("forward", json!(null), "1223412234122341", 5),
        ("reverse", json!(null), "4322143221432214", 5),
        ("pingpong", json!(null), "1223432212234322", 8),
        ("pingpong_reverse", json!(null), "4322122343221223", 8),
        ("forward", json!("1"), "1223444444444444", 5),
        ("forward", json!(2), "1223412234444444", 10),
        ("reverse", json!("1"), "4322111111111111", 5),
        ("pingpong", json!("1"), "1223444444444444", 5),
        ("pingpong", json!("2"), "1223432211111111", 9),
        ("pingpong", json!("3"), "1223432212234444", 13),
        ("pingpong_reverse", json!("2"), "4322122344444444", 9),
    ] {
        let tag =
            json!({"name": "go", "from": 1, "to": 4, "direction": direction, "repeat": repeat});
        assert_eq!(played(tag), (frames.into(), Ticks(length)), "{direction} {repeat}");
    }
    let single = json!({"name": "go", "from": 2, "to": 2, "direction": "pingpong"});
    assert_eq!(played(single).0, "2".repeat(16));
}

fn draw_first_frame(list: &mut DrawList, x: i32, y: i32) {
    let sheet = list.sheets.get("a");
    let frame = list.sheets.frame(sheet, 0);
    list.world(Depth(0)).picture(frame, ivec2(x, y));
}

#[test]
fn the_hash_layout_keeps_the_order_of_the_file_even_from_windows() {
    let json = "\u{feff}{\"frames\": {\r\n\"a 9\": {\"frame\": {\"x\":1,\"y\":0,\"w\":1,\"h\":1}},\r\n\
                \"a 10\": {\"frame\": {\"x\":0,\"y\":0,\"w\":1,\"h\":1}}}}\r\n";
    let mut list =
        list_of(Memory::default().with("a.json", json).with("a.png", png(&image("pq"))), 1, 1);
    draw_first_frame(&mut list, 0, 1);
    assert_eq!(seen(&mut list), "q");
}

#[test]
fn a_trimmed_frame_stands_where_it_would_have_untrimmed() {
    let json = json!({"frames": [{
        "frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "trimmed": true,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 3},
    }]});
    let files =
        Memory::default().with("a.json", json.to_string()).with("a.png", png(&image("xab")));
    let mut list = list_of(files, 4, 3);
    draw_first_frame(&mut list, 2, 3);
    assert_eq!(seen(&mut list), ".... ..ab ....");
}

#[test]
fn the_first_slices_pivot_is_the_anchor_from_its_key_on() {
    let key = |frame, x| json!({"frame": frame, "bounds": {"x": 1, "y": 2, "w": 3, "h": 3}, "pivot": {"x": x, "y": 1}});
    let meta = json!({"slices": [{"keys": [key(1, 2), key(3, -1)]}, {"keys": [key(0, 7)]}]});
    let files = Memory::default().with("a.json", strip(ivec2(8, 6), &[100; 4], meta));
    let mut sheets = AnimationOptimizer::new(files, "");
    let sheet = sheets.get("a");
    let anchors = [0, 1, 2, 3].map(|index| sheets.frame(sheet, index).anchor());
    assert_eq!(anchors, [ivec2(4, 6), ivec2(3, 3), ivec2(3, 3), ivec2(0, 3)]);
}

/// Draws a sheet's tag for three frames, checks that the placeholder shows, and gives the one error.
fn fault(files: Memory, tag: &str) -> String {
    let mut list = list_of(files, 16, 16);
    for _ in 0..3 {
        list.begin(ivec2(0, 0), Default::default());
        let sheet = list.sheets.get("a");
        let animation = list.sheets.animation(sheet, tag);
        let picture = list.sheets.play(animation, Ticks(0));
        list.world(Depth(0)).picture(picture, ivec2(8, 16));
        let frame = list.to_image();
        assert_eq!([frame[(0, 0)].0, frame[(4, 0)].0], [[255, 0, 255, 255], [0, 0, 0, 255]]);
    }
    let errors = list.sheets.take_errors();
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_eq!(list.sheets.take_errors(), []);
    errors[0].to_string()
}

#[test]
fn a_faulty_sheet_gives_one_message_and_a_placeholder() {
    let tagged = |to| {
        strip(ivec2(16, 16), &[100], json!({"frameTags": [{"name": "run", "from": 0, "to": to}]}))
    };
    let json = |text: &str| Memory::default().with("a.json", text);
    let pixels = png(&unique(16, 16));
    let frame = |fields: &str| json(&format!("{{\"frames\": [\n{{{fields}}}]}}"));
    for (files, tag, expected) in [
        (Memory::default(), "run", "a.json:1: cannot read it: there is no such file, nor one"),
        (json(""), "run", "a.json:1: not an Aseprite sheet"),
        (json("{\n\"frames\": [\n7]}"), "run", "a.json:3: not an Aseprite sheet"),
        (json("{\"frames\": []}"), "run", "a.json:1: the sheet has no frames"),
        (json(&tagged(1)), "run", "tag `run` runs from frame 0 to 1, but the sheet has 0 to 0"),
        (
            frame(r#""frame": {"w": 20000, "h": 1}"#),
            "run",
            "a.json:2: frame 0 is over the limit of 16384",
        ),
        (frame(r#""frame": {"x": -1, "w": 2, "h": 1}"#), "run", "a.json:2: frame 0 starts outside"),
        (json(&tagged(0)), "run", "a.png:1: cannot read it"),
        (json(&tagged(0)).with("a.png", b"OTTO\0"), "run", "picture: this is a font (OpenType"),
        (
            json(&tagged(0)).with("a.png", &pixels[..pixels.len() / 2]),
            "run",
            "a.png:1: cannot read it as a PNG",
        ),
        (json(&tagged(0)).with("a.png", png(&unique(8, 16))), "run", "a.png:1: it is 8 x 16 px"),
        (
            json(&tagged(0)).with("a.png", &*pixels),
            "rnu",
            "a.json:1: unknown tag `rnu`; did you mean `run`?",
        ),
    ] {
        let message = fault(files, tag);
        assert!(message.contains(expected), "{message} lacks {expected}");
    }
}

#[test]
fn a_tile_cut_from_anywhere_in_a_missing_sheet_is_a_placeholder() {
    let mut list = blank(3, 1);
    let sheet = list.sheets.get("ground");
    let tile = list.sheets.frame(sheet, 0).part(Rect::new(64, 32, 2, 1));
    list.world(Depth(0)).picture(tile, ivec2(0, 0));
    assert_eq!(seen(&mut list), "??.");
}

#[test]
fn a_frame_past_the_end_is_reported_once() {
    let mut sheets = list_of(with_sheet(Memory::default(), "a", &image("a")), 1, 1).sheets;
    let sheet = sheets.get("a");
    assert_eq!(sheets.frame(sheet, 1), sheets.frame(sheet, 2));
    let errors: Vec<_> = sheets.take_errors().iter().map(ToString::to_string).collect();
    assert_eq!(errors, ["a.json:1: frame 1 was asked for, but the sheet has 0 to 0"]);
}

#[test]
fn an_image_over_the_limit_is_refused_from_its_header() {
    let wide = unique(16_385, 1);
    let files = Memory::default().with("wide.png", &png(&wide)[..100]);
    let mut sheets = AnimationOptimizer::default();
    let expected = "16385 x 1 px is over the limit of 16384 px a side";
    assert_eq!(sheets.image(&files, "wide.png".as_ref(), None).unwrap_err().cause, expected);
    assert_eq!(sheets.add_image("wide", wide).unwrap_err().cause, expected);
}
