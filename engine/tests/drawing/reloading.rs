//! Sheets that change on disk while their handles are held.

use std::fs;

use bb_engine::draw::{Colour, Depth, DrawList, Picture};
use bb_engine::files::Folder;
use bb_engine::geom::{IVec2, ivec2};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::time::Ticks;

use crate::art::*;

fn shown(list: &mut DrawList, picture: Picture) -> String {
    list.begin(IVec2::ZERO, Colour::CLEAR);
    list.world(Depth(0)).picture(picture, picture.anchor());
    seen(list)
}

#[test]
fn handles_outlast_a_reload_and_follow_their_tags_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let save = |pixels, rows: &str| {
        fs::write(folder.path().join("a.png"), png(&image(pixels))).unwrap();
        fs::write(folder.path().join("a.toml"), format!("size = [1, 1]\nrows = {rows}")).unwrap();
    };
    let sheets = AnimationOptimizer::new(Folder(folder.path().into()), "");
    let mut list = DrawList::new(IVec2::ONE, sheets).unwrap();
    let sheet = list.sheets.get("a");
    let tags = ["idle", "run"].map(|tag| list.sheets.animation(sheet, tag));
    let reloaded = |list: &mut DrawList| {
        list.sheets.take_errors();
        list.sheets.reload();
        let pictures = tags.map(|tag| shown(list, list.sheets.play(tag, Ticks(0)))).concat();
        (pictures, list.sheets.take_errors().len())
    };
    assert_eq!(reloaded(&mut list), ("??".into(), 1), "it is still missing");
    save("a b c", "['idle', '', 'run']");
    assert_eq!(reloaded(&mut list), ("ac".into(), 0));
    let kept = list.sheets.play(tags[1], Ticks(0));
    save("d e", "['Run', 'idle']");
    assert_eq!(reloaded(&mut list), ("ed".into(), 0));
    assert_eq!(shown(&mut list, kept), ".", "it lies outside the new picture");
    save("f", "['run']");
    assert_eq!(reloaded(&mut list), ("?f".into(), 0));
    assert_eq!(Vec::from_iter(list.sheets.tags(sheet)), ["run"]);
    save("f", "[");
    assert_eq!(reloaded(&mut list), ("??".into(), 1));
    assert_eq!(list.sheets.frame(sheet, 0).size(), ivec2(16, 16));
}
