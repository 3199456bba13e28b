//! Making a level with a real pointer, and sending it by the real clipboard.

use std::fs;

use bb_engine::prelude::*;
use hbf::editor::Editor;
use hbf::level::Level;

use crate::desktop::{Desktop, until};

#[test]
#[ignore = "needs Xvfb"]
fn a_level_is_painted_played_undone_saved_found_after_a_kill_and_pasted_as_a_code() {
    let (desktop, editor) = (Desktop::new(), Editor::new());
    let paint = |row| {
        let [from, to] = [6, 10].map(|col| 2 * editor.pixel_of(Cell { col, row }));
        let (from, to) = (format!("{} {}", from.x, from.y), format!("{} {}", to.x, to.y));
        desktop.keys(&format!("mousemove {from} mousedown 1 mousemove {to} mouseup 1"));
    };
    let has = |name: &str, words: &str| {
        fs::read_to_string(desktop.path("home").join(name)).is_ok_and(|text| text.contains(words))
    };

    let game = desktop.start("edit");
    paint(6);
    paint(8);
    desktop.keys("key p keydown Right");
    until(|| has("wins.toml", "HBF1"));
    desktop.keys("keyup Right key ctrl+z key ctrl+s key Return");
    until(|| has("levels/My level.txt", "@") && !has("drafts.toml", "HBF1"));
    let saved = Level::open(&desktop.path("home/levels/My level.txt")).unwrap();
    let painted =
        |row| (0..20).filter(|&col| saved.tiles.get(Cell { col, row }) == Tile::SOLID).count();
    assert_eq!([painted(6), painted(8)], [5, 0]);
    game.signal("KILL");
    drop(game);

    let _game = desktop.start("edit");
    desktop.keys("key ctrl+o key Return");
    desktop.click(editor.button("share").unwrap().centre().into());
    desktop.keys("key Return sleep 0.5");
    desktop.keys("key Escape key ctrl+o key Down key Return key ctrl+v sleep 0.5");
    until(|| {
        desktop.keys("key ctrl+s key Return sleep 0.2");
        has("levels/My level 2.txt", "@")
    });
    let pasted = Level::open(&desktop.path("home/levels/My level 2.txt")).unwrap();
    assert_eq!(pasted.hash(), saved.hash());
}
