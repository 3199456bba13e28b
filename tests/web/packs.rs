//! The example pack and "My levels" in a browser.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{Dropped, Folder};
use bb_engine::input::Key;
use hbf::level::Pack;
use hbf::play::Recording;
use serde_json::{Value, json};

use crate::browser::{Browser, until};
use crate::screen::{Screen, Shown};
use crate::twins::{Twins, alike};

const ALL: [u32; 4] = [0, 0, 480, 270];

fn example() -> Pack {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("maps/lantern-hill");
    Pack::open(Arc::new(Folder::default()), &folder).unwrap()
}

/// Runs frames until one has been handed a drop, which the page reads in its own time.
fn take_drop(browser: &Browser) {
    browser.until("(probe.heard = [], probe.frames(1), probe.heard.some((heard) => heard.tops))");
}

/// The paths of the files that the browser has stored.
fn stored(browser: &Browser) -> Value {
    browser.eval(
        "new Promise((done) => indexedDB.open('bb-engine').onsuccess = ({ target }) =>
            target.result.transaction('files').objectStore('files').getAllKeys().onsuccess =
                ({ target }) => done(target.result))",
    )
}

/// Lets the page settle, and keeps a screenshot of it.
fn look(browser: &Browser, name: &str) {
    browser.eval("probe.frames(20)");
    browser.keep_shot(name);
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_zip_that_is_dropped_on_the_page_is_played_and_is_there_after_a_reload() {
    let (browser, home, pack) = (Browser::new(), tempfile::tempdir().unwrap(), example());
    let zip = home.path().join("hill.zip");
    fs::write(&zip, pack.zipped().unwrap()).unwrap();
    let mut twins = Twins::open(&browser, home.path());
    twins.wait(60);
    twins.catch_up();
    browser.drop_files(&[&zip]);
    take_drop(&browser);
    twins.app.drop_files(&[Dropped::on_disk(zip)]);
    twins.app.advance(1.0 / 60.0, &[]);

    twins.key(Key::Enter, true);
    twins.key(Key::Enter, false);
    twins.wait(5);
    twins.start_playing();
    let solution = Path::new(pack.levels[0].file.file_name().unwrap()).with_extension("replay");
    twins.win(&Recording::load(&*pack.files, &pack.root.join("solutions").join(solution)).unwrap());
    twins.reach(Screen::Complete);
    twins.catch_up();
    let progress = fs::read_to_string(home.path().join("progress.toml")).unwrap();
    assert_eq!(browser.eval("localStorage['hbf/progress.toml']"), progress);
    browser.until("probe.peak > 0.05");

    twins.start_playing();
    twins.wait(200);
    assert!(alike(&twins.pictures(ALL, 1, [0, 0])));
    twins.key(Key::Escape, true);
    twins.reach(Screen::Pause);
    twins.catch_up();
    assert_eq!(stored(&browser), json!([format!("hbf/levels/{}.zip", pack.manifest.name)]));
    assert_eq!(browser.eval("probe.console"), json!([]));

    let mut twins = Twins::open(&browser, home.path());
    twins.wait(60);
    twins.key(Key::Enter, true);
    twins.reach(Screen::Waiting);
    twins.wait(60);
    assert_eq!(twins.app.level_run().unwrap().level.hash(), pack.load(1).unwrap().hash());
    assert!(alike(&twins.pictures(ALL, 1, [0, 0])));
    look(&browser, "web-resumed");
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_folder_is_dropped_a_file_is_picked_and_one_is_removed() {
    let (browser, home, pack) = (Browser::new(), tempfile::tempdir().unwrap(), example());
    let kept = format!("hbf/levels/{}.zip", pack.manifest.name);
    browser.open("");
    browser.drop_files(&[&pack.path]);
    take_drop(&browser);
    look(&browser, "web-dropped");

    browser.eval("void (picker.onclick = (event) => (event.preventDefault(), probe.picks = true))");
    browser.tap_keys(&["ArrowDown", "Enter"]);
    assert_eq!(browser.eval("probe.picks"), true);
    let sketch = home.path().join("a.txt");
    fs::write(&sketch, "@.D\n###\n").unwrap();
    browser.pick_file(&sketch);
    take_drop(&browser);
    assert_eq!(stored(&browser), json!([kept, "hbf/levels/a.txt"]));

    browser.tap_keys(&["ArrowUp"]);
    look(&browser, "web-picked");
    browser.tap_keys(&["Enter", "Enter", "ArrowDown"]);
    look(&browser, "web-removing");
    browser.tap_keys(&["Enter"]);
    assert!(until(|| stored(&browser) == json!([kept])));
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_browser_that_will_not_store_a_level_says_so() {
    let (browser, home) = (Browser::new(), tempfile::tempdir().unwrap());
    let sketch = home.path().join("a.txt");
    fs::write(&sketch, "@.D\n###\n").unwrap();
    browser.open("");
    browser.eval("void (IDBObjectStore.prototype.put = function () { this.transaction.abort() })");
    browser.drop_files(&[&sketch]);
    take_drop(&browser);
    browser.until(
        "(probe.frames(1), /a.txt lasts only until this page is closed/.test(probe.console))",
    );
    assert_eq!(stored(&browser), json!([]));
}
