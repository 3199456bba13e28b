//! The game in a real window, played with real key presses. These need Xvfb, xdotool and ImageMagick:
//!
//! `cargo test --test window -- --ignored`
#![cfg(target_os = "linux")]

mod desktop;
mod editor;
mod packs;

use desktop::{Desktop, until};
use image::imageops::{self, FilterType};

/// It takes an arrow for the mummy, a jump for the step, and the key for the door, which cannot be jumped over.
const LEVEL: &str = r#"[legend]
m = { kind = "mummy", speed = 0.5, jumps = false }
---
............##
............##
............##
............##
............##
.#######....kD
.........#####
@.......m#####
##############
"#;

#[test]
#[ignore = "needs Xvfb"]
fn real_key_presses_finish_a_level_and_its_recording_wins_again() {
    let desktop = Desktop::new();
    desktop.write("a.txt", LEVEL);
    let game = desktop.start("play a.txt --record run.replay");
    desktop.keys("key x sleep 0.5 key x sleep 0.5 keydown Right");
    until(|| {
        desktop.keys("key x keydown space sleep 0.4 keyup space sleep 0.1");
        desktop.path("run.replay").exists()
    });
    drop(game);

    let recording = std::fs::read_to_string(desktop.path("run.replay")).unwrap();
    assert!(
        ["shoot", "right jump", "\nhash "].iter().all(|word| recording.contains(word)),
        "{recording}"
    );
    assert!(desktop.hbf("replay a.txt run.replay --headless").starts_with(r#"{"outcome":"won""#));
}

#[test]
#[ignore = "needs Xvfb"]
fn quitting_by_key_or_by_ctrl_c_keeps_the_recording() {
    for by_key in [true, false] {
        let desktop = Desktop::new();
        let game = desktop.start("play 1 --record run.replay");
        desktop.keys("keydown Right sleep 1 keyup Right");
        if by_key {
            desktop.keys("key Escape key q")
        } else {
            game.signal("INT")
        }
        game.finish();
        assert!(std::fs::read_to_string(desktop.path("run.replay")).unwrap().contains(" right\n"));
        assert!(
            desktop.hbf("replay 1 run.replay --headless").starts_with(r#"{"outcome":"playing""#)
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_the_frame_that_the_image_driver_draws() {
    let desktop = Desktop::new();
    desktop.write("a.replay", "hbf-replay 1\n50 right\n8 right jump shoot\n");
    desktop.hbf("replay 1 a.replay --headless --shot last.png");
    let drawn = image::open(desktop.path("last.png")).unwrap().into_rgba8();
    let drawn = imageops::resize(&drawn, 960, 540, FilterType::Nearest);

    // The window holds a replay's last frame for a moment, and then closes.
    let mut nearest = u8::MAX;
    for _attempt in 0..5 {
        let mut game = desktop.start("replay 1 a.replay");
        until(|| {
            let Some(shown) = desktop.screenshot().filter(|_| game.is_running()) else {
                return true;
            };
            assert_eq!(shown.dimensions(), drawn.dimensions());
            let off = shown.iter().zip(drawn.iter()).map(|(a, b)| a.abs_diff(*b));
            nearest = nearest.min(off.max().unwrap());
            false
        });
        game.finish();
        // A blend may round the other way.
        if nearest <= 2 {
            return;
        }
    }
    panic!("the nearest frame was off by {nearest}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_by_renaming_is_picked_up_and_a_broken_one_leaves_the_level_running() {
    let desktop = Desktop::new();
    let save = |text: &str| {
        desktop.write("a.tmp", text);
        std::fs::rename(desktop.path("a.tmp"), desktop.path("a.txt")).unwrap();
    };
    let shows = |colour: [u8; 4]| {
        desktop.screenshot().unwrap().pixels().filter(|pixel| pixel.0 == colour).count() > 200
    };
    let (fault, door_glow) = ([0xff, 0x85, 0x85, 255], [0xf9, 0xb9, 0x33, 255]);
    save("......\n@.....\n######");
    let mut game = desktop.start("play a.txt");
    assert!(!shows(fault) && !shows(door_glow));

    save("......\n@...?.\n######");
    until(|| shows(fault));
    assert!(game.is_running());
    save("......\n@..DDD\n######");
    until(|| shows(door_glow) && !shows(fault));
}

const VIOLET: [u8; 3] = [0x6a, 0x33, 0x91];

fn shows_list(desktop: &Desktop) -> bool {
    desktop.shows([440, 14, 20, 10], VIOLET)
}

fn shows_card(desktop: &Desktop) -> bool {
    desktop.shows([20, 40, 8, 60], VIOLET)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_picks_a_level_from_the_title_and_keys_win_it() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("home/levels")).unwrap();
    desktop.write("home/levels/steps.txt", LEVEL);
    let _game = desktop.start("");
    // The menu has slid in once its first row is lit.
    until(|| desktop.shows([280, 128, 4, 4], [0x27, 0x46, 0x8f]));
    desktop.click([240, 173]);
    until(|| shows_list(&desktop));
    desktop.click([350, 48]);
    until(|| !shows_list(&desktop));
    desktop.keys("sleep 1 key x sleep 0.5 key x sleep 0.5 keydown Right");
    until(|| {
        desktop.keys("key x keydown space sleep 0.4 keyup space sleep 0.1");
        desktop.path("home/progress.toml").exists()
    });
    let progress = std::fs::read_to_string(desktop.path("home/progress.toml")).unwrap();
    assert!(progress.contains("steps"), "{progress}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_level_won_from_the_title_is_found_won_after_quitting_and_starting_again() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("home/levels")).unwrap();
    // Holding right wins it, however slow the machine is.
    desktop.write("home/levels/walk.txt", "@..$....D\n#########");
    let (shows_list, shows_card) = (|| shows_list(&desktop), || shows_card(&desktop));
    let shows_gem = || desktop.shows([440, 42, 26, 16], [0x2f, 0xd0, 0xb5]);

    let game = desktop.start("");
    desktop.keys("key Down Down Down Return");
    until(shows_list);
    assert!(!shows_gem());
    desktop.keys("key Return keydown Right");
    until(|| desktop.path("home/progress.toml").exists() && shows_card());
    desktop.keys("keyup Right key Escape Return");
    until(shows_list);
    desktop.keys("key Escape Escape Return");
    game.finish();

    let _game = desktop.start("");
    desktop.keys("key Down Down Down Return");
    until(|| shows_list() && shows_gem());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_takes_the_scale_that_is_chosen_and_opens_at_it_the_next_time() {
    let desktop = Desktop::new();
    let game = desktop.start("");
    assert!(desktop.has_size("960x540"));
    desktop.keys("key Up Up Return Down Down Down Down Left");
    until(|| desktop.has_size("480x270"));
    desktop.keys("key Escape Escape Return");
    game.finish();
    let _game = desktop.start("play 1");
    assert!(desktop.has_size("480x270"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_letter_keys_walk_jump_and_shoot_under_russian_and_french_layouts() {
    for layout in ["ru", "ru,us", "fr"] {
        let desktop = Desktop::new();
        desktop.write("a.txt", "@......D\n########");
        desktop.set_layout(layout);
        let game = desktop.start("play a.txt --record run.replay");
        // The codes of the keys that a US keyboard marks X, Z and D.
        desktop.keys("key 53 52 keydown 40");
        until(|| desktop.path("run.replay").exists());
        drop(game);
        let recording = std::fs::read_to_string(desktop.path("run.replay")).unwrap();
        assert!(["shoot", "jump", "right"].iter().all(|word| recording.contains(word)), "{layout}");
    }
}
