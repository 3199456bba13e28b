//! `hbf play` on a level whose files are being edited.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bb_engine::files;
use bb_engine::input::{DeviceEvent, Key};
use hbf::level::Level;
use hbf::screens::Programme;
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::player::Player;
use super::screen::{Screen, Shown};

const SKETCH: &str = "..........\n..@......D\n##########";
/// Colours that the palette lacks.
const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);
const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);
/// The colour of a fault's text.
const FAULT: Rgba<u8> = Rgba([0xff, 0x85, 0x85, 255]);

fn author(folder: &Path) -> Player {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("a.txt"), SKETCH).unwrap();
    let level = Level::open(&folder.join("a.txt")).ok();
    Player::of(Programme { level, reloads: true, ..Programme::default() }, &[])
}

/// Runs frames until the system has told of a change, which it does in real time.
#[track_caller]
fn until(player: &mut Player, done: impl Fn(&mut Player) -> bool) {
    let is_seen = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        done(player.wait(3))
    });
    assert!(is_seen, "the change was never taken up");
}

/// Saves a sheet for the hero that is all of one colour.
fn paint_hero(sheets: &Path, colour: Rgba<u8>) {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sheets/hero.png");
    let (width, height) = image::image_dimensions(own).unwrap();
    fs::create_dir_all(sheets).unwrap();
    RgbaImage::from_pixel(width, height, colour).save(sheets.join("hero.png")).unwrap();
}

fn shows(player: &mut Player, colour: Rgba<u8>) -> bool {
    player.look("reloading").pixels().any(|pixel| *pixel == colour)
}

fn is_named(name: &str) -> impl Fn(&mut Player) -> bool {
    move |player| player.run().unwrap().level.about.name == name
}

#[test]
fn losing_focus_holds_the_game_with_the_level_in_sight_until_the_next_press() {
    let folder = TempDir::new().unwrap();
    let mut player = author(folder.path());
    let opening = player.frame(&[]).look("opening");
    let ticks = player.play().ticks();
    let held = player.frame(&[DeviceEvent::FocusLost]).wait(60).look("held");
    assert_eq!((player.screen(), player.play().ticks()), (Screen::Waiting, ticks));
    assert_ne!(held.get_pixel(470, 135), opening.get_pixel(470, 135), "the iris is open");

    fs::write(folder.path().join("a.txt"), format!("name = 'New'\n---\n{SKETCH}")).unwrap();
    until(&mut player, is_named("New"));
    assert_eq!(player.wait(10).play().ticks(), ticks);
    assert!(player.down(Key::Right).wait(10).play().ticks() > ticks);
}

#[test]
fn a_folder_of_sheets_is_watched_once_it_is_made_and_each_time_it_is_made_again() {
    let folder = TempDir::new().unwrap();
    let (mut player, sheets) = (author(folder.path()), folder.path().join("sheets"));
    for _ in 0..2 {
        for colour in [MAGENTA, GREEN] {
            paint_hero(&sheets, colour);
            until(&mut player, |player| shows(player, colour));
        }
        fs::remove_dir_all(&sheets).unwrap();
    }
    until(&mut player, |player| !shows(player, GREEN));
}

#[test]
fn the_levels_own_folder_is_watched_anew_after_it_is_deleted_or_moved_away() {
    let top = TempDir::new().unwrap();
    let folder = top.path().join("levels");
    let mut player = author(&folder);
    for moves in [false, true] {
        if moves {
            fs::rename(&folder, top.path().join("old"))
        } else {
            fs::remove_dir_all(&folder)
        }
        .unwrap();
        fs::create_dir(&folder).unwrap();
        for name in ["One", "Two"] {
            fs::write(folder.join("a.txt"), format!("name = '{name}'\n---\n{SKETCH}")).unwrap();
            until(&mut player, is_named(name));
        }
    }
}

#[test]
fn a_broken_sheet_is_told_of_and_leaves_the_last_good_art() {
    for broken in ["hero.png", "hero.json"] {
        let folder = TempDir::new().unwrap();
        let sheets = folder.path().join("sheets");
        paint_hero(&sheets, GREEN);
        let mut player = author(folder.path());
        let faulty = |player: &mut Player| {
            player.look("broken").pixels().filter(|pixel| **pixel == FAULT).count() > 200
        };
        assert!(shows(player.wait(60), GREEN) && !faulty(&mut player));
        fs::write(sheets.join(broken), "?").unwrap();
        until(&mut player, faulty);
        assert!(shows(&mut player, GREEN), "{broken}");
        fs::remove_file(sheets.join(broken)).unwrap();
        until(&mut player, |player| !faulty(player));
    }
}

#[test]
fn a_theme_is_taken_up_as_it_is_saved_and_a_broken_one_leaves_the_last() {
    let folder = TempDir::new().unwrap();
    let (mut player, file) = (author(folder.path()), folder.path().join("themes/meadow.toml"));
    files::write(&file, "sky = '#00ff00'\nlayers = []").unwrap();
    until(&mut player, |player| shows(player, GREEN));
    files::write(&file, "sky = 'pink'\nlayers = []").unwrap();
    until(&mut player, |player| shows(player, FAULT));
    assert!(shows(&mut player, GREEN));
    files::write(&file, "sky = '#ff00ff'\nlayers = []").unwrap();
    until(&mut player, |player| shows(player, MAGENTA));
}

/// A quarter of a second of a square wave that turns over after so many samples.
fn tone(half: usize) -> Vec<u8> {
    let samples =
        (0..12_000).map(|at| if (at / half).is_multiple_of(2) { 9000_i16 } else { -9000 });
    let format = [16, 0x1_0001, 48_000, 96_000, 0x10_0002_u32].map(u32::to_le_bytes).concat();
    let [whole, data] = [24_036, 24_000].map(u32::to_le_bytes);
    let head = [&b"RIFF"[..], &whole, b"WAVEfmt ", &format, b"data", &data].concat();
    head.into_iter().chain(samples.flat_map(i16::to_le_bytes)).collect()
}

#[test]
fn an_authors_tune_and_effects_are_heard_in_place_of_ours_and_again_as_they_are_saved() {
    let folder = TempDir::new().unwrap();
    let mut player = author(folder.path());
    let output = std::cell::RefCell::new(player.app_mut().take_output().unwrap());
    // How often the sound turns over in a tenth of a second.
    let turns = || {
        let mut samples = [0.0_f32; 9600];
        output.borrow_mut().render(&mut samples);
        let left = Vec::from_iter(samples.iter().step_by(2).filter(|it| it.abs() > 1e-3));
        left.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
    };
    for half in [8, 5] {
        files::write(folder.path().join("music/Meadow.wav"), tone(half)).unwrap();
        until(&mut player, |_| turns().abs_diff(4800 / half) < 3);
    }
    files::write(folder.path().join("sounds/JUMP.wav"), tone(4)).unwrap();
    fs::write(folder.path().join("a.txt"), format!("name = 'New'\nmusic = 'none'\n---\n{SKETCH}"))
        .unwrap();
    until(&mut player, |player| is_named("New")(player) && turns() == 0);
    player.down(Key::Space).wait(2);
    assert!(turns().abs_diff(1200) < 80);
}
