//! Making a level in one browser, and winning it in another from its link.

use std::fs;

use bb_engine::prelude::*;
use hbf::editor::Editor;
use hbf::level::Level;
use serde_json::json;

use crate::browser::{Browser, until};

impl Browser {
    fn frames(&self, count: u32) {
        self.eval(&format!("probe.frames({count})"));
    }

    /// Presses each key in turn. `ControlLeft+KeyZ` is two together.
    fn press(&self, keys: &str) {
        for chord in keys.split(' ') {
            chord.split('+').for_each(|code| self.key(code, true));
            chord.rsplit('+').for_each(|code| self.key(code, false));
        }
        self.frames(12);
    }

    /// Holds right until an item of the site's storage has some words.
    fn run_until_stored(&self, item: &str, words: &str) {
        self.key("ArrowRight", true);
        self.until(&format!("(probe.frames(120), localStorage['{item}']?.includes('{words}'))"));
        self.key("ArrowRight", false);
    }

    /// Taps a pixel of the view, on a phone of 844 x 390.
    fn tap(&self, at: IVec2) {
        let at = at.as_dvec2() * 390.0 / 270.0;
        for kind in ["touchStart", "touchEnd"] {
            self.finger(kind, 0, [at.x + 75.0, at.y]);
        }
        self.frames(12);
    }

    fn start_editing(&self) {
        self.open("");
        self.frames(40);
        self.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter");
        self.frames(60);
    }
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_level_is_painted_played_undone_saved_and_found_and_a_phone_wins_it_from_the_link() {
    let (author, editor, downloads) = (Browser::new(), Editor::new(), tempfile::tempdir().unwrap());
    author.allow_clipboard_and_downloads(downloads.path());
    let paint = |row| author.drag([6, 10].map(|col| editor.pixel_of(Cell { col, row }).into()));
    author.start_editing();
    paint(6);
    author.frames(1);
    // The page is closed before the draft is due.
    author.start_editing();
    paint(8);
    author.press("ControlLeft+KeyZ KeyP");
    author.run_until_stored("hbf/wins.toml", "HBF1");
    author.press("ControlLeft+KeyS Enter");
    author.until("(probe.frames(1), !localStorage['hbf/drafts.toml'].includes('HBF1'))");

    author.start_editing();
    author.press("ControlLeft+KeyO Enter");
    author.drag([editor.button("share").unwrap().centre().into(); 2]);
    author.frames(12);
    author.drag([[0, 100]; 2]);
    author.press("Enter");
    author.keep_shot("web-share");
    let link = author.eval("navigator.clipboard.readText()").as_str().unwrap().to_owned();
    let fragment = link.strip_prefix(&author.server.page()).unwrap();
    let level = Level::from_code(fragment).unwrap();
    let painted =
        |row| (0..20).filter(|&col| level.tiles.get(Cell { col, row }) == Tile::SOLID).count();
    assert_eq!([painted(6), painted(8)], [5, 0]);

    author.press("ArrowDown ArrowDown Enter");
    let file = downloads.path().join("My level.txt");
    assert!(until(|| fs::read_to_string(&file).is_ok_and(|text| text.contains('@'))));
    assert_eq!(Level::open(&file).unwrap().hash(), level.hash());

    // A page that is not secure has no clipboard.
    author.eval("void (navigator.clipboard.writeText = undefined)");
    author.press("ArrowUp ArrowUp Enter");
    assert_eq!(author.eval("document.querySelector('dialog[open] textarea').value"), link);
    assert_eq!(author.eval("probe.console"), json!([]));
    drop(author);

    let friend = Browser::phone(844, 390);
    let elements = "document.querySelectorAll('*').length";
    friend.open(&format!("?cut{}<img src=x onerror=console.log(1)>", &fragment[..40]));
    friend.frames(60);
    friend.keep_shot("phone-cut-short");
    let count = friend.eval(elements);
    friend.open(&format!("{fragment}."));
    assert_eq!(friend.eval(elements), count);
    friend.frames(90);
    friend.tap(ivec2(4, 100));
    friend.keep_shot("phone-challenge");
    friend.press("ArrowDown Enter");
    friend.run_until_stored("hbf/progress.toml", &format!("code {}", level.hash()));
    friend.frames(120);
    friend.keep_shot("phone-won");

    // He makes it the first level of a pack of his own.
    for keys in ["Enter", "Escape ArrowUp ArrowUp ArrowUp Enter"] {
        friend.press(keys);
        friend.frames(60);
    }
    friend.tap(editor.button("share").unwrap().centre());
    friend.keep_shot("phone-share");
    friend.press("Escape");
    friend.tap(editor.button("save").unwrap().centre());
    friend.keep_shot("phone-save-as");
    friend.allow_clipboard_and_downloads(downloads.path());
    friend.press("ArrowDown ArrowDown Enter Enter");
    friend.press("Escape");
    friend.press("ArrowUp ArrowUp ArrowUp Enter Enter");
    friend.tap(ivec2(4, 100));
    friend.keep_shot("phone-pack");
    friend.press("ArrowDown Enter");
    let zip = downloads.path().join("My pack.zip");
    assert!(until(|| Level::open(&zip).is_ok_and(|first| first.hash() == level.hash())));
    assert_eq!(friend.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_save_that_the_browser_refuses_comes_back_as_a_draft() {
    let (author, editor) = (Browser::new(), Editor::new());
    author.start_editing();
    author.eval("void (IDBObjectStore.prototype.put = function () { this.transaction.abort() })");
    author.drag([6, 10].map(|col| editor.pixel_of(Cell { col, row: 6 }).into()));
    author.press("ControlLeft+KeyS Enter");
    author.until("(probe.frames(1), /My level.txt lasts only until/.test(probe.console))");
    author.start_editing();
    assert_eq!(author.eval("localStorage['hbf/drafts.toml'].includes('HBF1')"), true);
}
