//! The web build in Chromium and Firefox. These need `chromedriver`, `firefox-esr` and Xvfb:
//!
//! `cargo ship web && cargo test --test web -- --ignored`
#![cfg(target_os = "linux")]

mod browser;
mod chromium;
mod editor;
mod firefox;
mod packs;
mod page;
#[path = "../game/screens/screen.rs"]
mod screen;
mod server;
mod thumbs;
mod twins;

use std::fs;
use std::io::Write;
use std::path::Path;

use bb_engine::input::{DeviceEvent, Key, Pad};
use browser::Browser;
use flate2::{Compression, write::GzEncoder};
use hbf::assets::MAPS;
use hbf::level::campaign;
use hbf::play::{Recording, Summary};
use screen::{Screen, Shown};
use serde_json::json;
use server::site;
use twins::{Twins, alike};

/// Where the title tells how many levels have been won.
const TALLY: [u32; 4] = [0, 254, 130, 16];

#[test]
#[ignore = "needs Chromium and the web build"]
fn keys_win_a_level_with_sound_and_a_reload_finds_it_won() {
    let (browser, home) = (Browser::new(), tempfile::tempdir().unwrap());
    let mut twins = Twins::open(&browser, home.path());
    twins.wait(90);
    let [fresh, _] = twins.pictures(TALLY, 1, [0, 0]);
    assert_eq!(
        browser.eval("[document.title, probe.soundFrames]"),
        json!(["Hero of Bubble Falls", 0])
    );

    twins.start_playing();
    twins.win_the_first_level();
    twins.catch_up();
    browser.until("probe.soundFrames > 48000 && probe.peak > 0.05 && probe.peak <= 1");
    let progress = fs::read_to_string(home.path().join("progress.toml")).unwrap();
    assert_eq!(browser.eval("localStorage['hbf/progress.toml']"), progress);
    assert_eq!(browser.eval("probe.console"), json!([]));

    let mut twins = Twins::open(&browser, home.path());
    twins.wait(90);
    let tallies = twins.pictures(TALLY, 1, [0, 0]);
    assert!(alike(&tallies) && !alike(&[tallies[0].clone(), fresh]));

    browser.resize(1000, 600);
    browser.until("canvas.width == 1000");
    twins.wait(1);
    assert!(alike(&twins.pictures(TALLY, 2, [20, 30])));
}

#[test]
#[ignore = "needs Firefox and the web build"]
fn keys_win_a_level_in_firefox() {
    let (browser, home) = (Browser::firefox(), tempfile::tempdir().unwrap());
    let mut twins = Twins::open(&browser, home.path());
    browser.resize(1000, 600);
    twins.wait(90);
    assert!(alike(&twins.pictures(TALLY, 2, [20, 30])));
    twins.start_playing();
    twins.win_the_first_level();
    twins.catch_up();
    let progress = fs::read_to_string(home.path().join("progress.toml")).unwrap();
    assert_eq!(browser.eval("localStorage['hbf/progress.toml']"), progress);
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn touch_alone_wins_a_level_from_the_title_on_a_phone() {
    let (browser, home) = (Browser::phone(844, 390), tempfile::tempdir().unwrap());
    let mut twins = Twins::open(&browser, home.path());
    let has_controls = || browser.eval("!document.getElementById('controls').hidden") == true;
    twins.wait(90);
    twins.catch_up();
    assert!(!has_controls());

    twins.tap([240, 131]);
    twins.reach(Screen::Cutscene);
    twins.tap([240, 131]);
    twins.reach(Screen::Playing);
    twins.thumbs = Some(Default::default());
    twins.win_the_first_level();
    twins.reach(Screen::Complete);
    twins.catch_up();
    let progress = fs::read_to_string(home.path().join("progress.toml")).unwrap();
    assert_eq!(browser.eval("localStorage['hbf/progress.toml']"), progress);
    assert_eq!(browser.eval("probe.heard.some((heard) => heard.Key || heard.Click)"), false);
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn leaving_the_tab_pauses_and_lets_go_of_the_keys() {
    const ALL: [u32; 4] = [0, 0, 480, 270];
    let (browser, home) = (Browser::new(), tempfile::tempdir().unwrap());
    let mut twins = Twins::open(&browser, home.path());
    twins.wait(30);
    twins.start_playing();
    twins.key(Key::Right, true);
    twins.wait(20);
    twins.catch_up();
    browser.hide_for_a_moment();
    twins.app.advance(0.0, &[DeviceEvent::FocusLost]);
    twins.wait(30);
    assert_eq!(twins.app.screen(), Screen::Pause);
    assert!(alike(&twins.pictures(ALL, 1, [0, 0])));

    // The page never hears the key come up.
    twins.events.push(DeviceEvent::Up(Key::Right.into()));
    twins.start_playing();
    twins.wait(60);
    assert!(alike(&twins.pictures(ALL, 1, [0, 0])));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_pad_works_the_menus() {
    let (browser, home) = (Browser::new(), tempfile::tempdir().unwrap());
    let mut twins = Twins::open(&browser, home.path());
    let pads = [
        (
            DeviceEvent::Down(Pad::StickDown.into()),
            "[{ mapping: 'standard', buttons: [], axes: [0, 0.9] }]",
        ),
        (DeviceEvent::Up(Pad::StickDown.into()), "[]"),
        (
            DeviceEvent::Down(Pad::South.into()),
            "[null, { buttons: [{ pressed: true }], axes: [] }]",
        ),
    ];
    for (event, state) in pads {
        twins.catch_up();
        browser.eval(&format!("probe.pads = {state}"));
        twins.events.push(event);
        twins.wait(2);
    }
    twins.reach(Screen::Levels);
    twins.wait(30);
    assert!(alike(&twins.pictures([0, 254, 480, 16], 1, [0, 0])));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_damaged_save_is_set_aside_and_the_player_is_told() {
    let browser = Browser::new();
    browser.open("");
    browser.eval("localStorage['hbf/progress.toml'] = 'version = ['");
    browser.open("");
    browser.eval("probe.frames(2)");
    assert_eq!(browser.eval("localStorage['hbf/progress.damaged-1.toml']"), "version = [");
    assert_eq!(browser.eval("probe.console[0].includes('is damaged')"), true);
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_setting_is_saved_at_once_and_one_that_failed_is_saved_as_the_page_is_hidden_or_closed() {
    let browser = Browser::new();
    let music = || browser.eval("localStorage['hbf/settings.toml'].match(/music = (\\d+)/)[1]");
    let fail_to_turn_down = || {
        browser.eval("void (window.set = Storage.prototype.setItem)");
        browser.eval("void (Storage.prototype.setItem = () => { throw 'full' })");
        browser.tap_keys(&["ArrowLeft"]);
        browser.eval("void (Storage.prototype.setItem = set)");
    };
    browser.open("");
    browser.eval("probe.frames(2)");
    browser.tap_keys(&["ArrowUp", "Enter", "ArrowDown", "ArrowLeft"]);
    assert_eq!(music(), "90");

    fail_to_turn_down();
    assert_eq!(music(), "90");
    browser.hide_for_a_moment();
    assert_eq!(music(), "80");

    fail_to_turn_down();
    browser.open("");
    assert_eq!(music(), "70");
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn every_stored_solution_ends_with_the_same_hash_in_wasm() {
    let mut expected = Vec::new();
    for (place, map) in campaign::files().into_iter().enumerate() {
        let level = campaign::pack().load(place).unwrap();
        for ending in ["replay", "gems.replay"] {
            let file = Path::new("solutions").join(map).with_extension(ending);
            let play = Recording::load(&MAPS, &file).unwrap().run(&level, |_| Ok::<_, ()>(()));
            expected.push(format!("{} {}", file.display(), json!(Summary::of(&play.unwrap()))));
        }
    }
    let browser = Browser::new();
    browser.open("?replays");
    assert_eq!((expected.len(), browser.eval("probe.console")), (60, json!(expected)));
    let fits = "document.querySelector('p').getBoundingClientRect().bottom <= innerHeight + 1";
    assert_eq!(browser.eval(fits), true, "the report runs off the page");
}

#[test]
#[ignore = "needs the web build"]
fn the_whole_folder_is_at_most_six_megabytes_gzipped() {
    let gzipped = |file: std::io::Result<fs::DirEntry>| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        encoder.finish().unwrap().len()
    };
    let bytes: usize = fs::read_dir(site()).unwrap().map(gzipped).sum();
    assert!((1_000_000..=6_000_000).contains(&bytes), "{bytes} bytes");
}
