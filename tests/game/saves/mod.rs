//! The game's saves on disk, and all that can go wrong with them.

mod bindings;
mod damage;
mod documents;
mod processes;
mod rows;

use std::fs;

use bb_engine::input::{Device, Key};
use bb_engine::store::{Setting, SettingValue, Settings, Store};
use hbf::rules::buttons::{JUMP, RETRY};
use hbf::settings::{BLOOD, FLASHES, SPEED, usual};
use hbf::store::{Progress, Record, Time};
use tempfile::TempDir;

use self::documents::{Documents, open};

const MUSIC: Setting<u8> = Settings::MUSIC;
const PROGRESS: &str = include_str!("format-1/progress.toml");
const PROGRESS_2: &str = include_str!("format-2/progress.toml");
const SETTINGS: &str = include_str!("format-1/settings.toml");

fn with<T: SettingValue>(mut settings: Settings, setting: Setting<T>, value: T) -> Settings {
    settings.set(setting, value);
    settings
}

fn win(ticks: u32) -> Record {
    Record::new(Time { ticks, assist: false, rewind: false }, 0, [].into())
}

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join(name), bytes).unwrap();
    home
}

fn text(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap()
}

#[track_caller]
fn sound(settings: &str) -> Settings {
    let mut store = open(home_with("settings.toml", settings));
    assert_eq!(store.take_notices(), [""; 0]);
    store.settings()
}

#[test]
fn the_samples_of_format_1_load_whole_and_are_written_back_in_the_present_format() {
    let home = home_with("progress.toml", PROGRESS);
    fs::write(home.path().join("settings.toml"), SETTINGS).unwrap();
    let mut sample = open(&home);
    assert_eq!(sample.take_notices(), [""; 0]);
    let best = Time { ticks: 2405, assist: false, rewind: true };
    let meadow = Record { gems: [1, 3].into(), deaths: 2, unaided_ticks: Some(2710), best };
    assert_eq!(sample.progress().of("01-meadow"), Some(&meadow));
    assert_eq!((sample.settings().get(MUSIC), sample.settings().get(SPEED)), (40, 80));
    assert_eq!(sample.settings().bindings.of(RETRY, Device::Keys), [Key::Digit1.into()]);

    let other = TempDir::new().unwrap();
    let mut copy = open(&other);
    *copy.progress_mut() = sample.progress();
    *copy.settings_mut() = sample.settings();
    copy.save();
    assert_eq!(
        [text(&other, "progress.toml"), text(&other, "settings.toml")],
        [PROGRESS_2, &SETTINGS.replace("speed", "timer = false\nspeed")]
    );
    let mut again = open(&other);
    assert_eq!((again.progress(), again.take_notices()), (sample.progress(), vec![]));
}

#[test]
fn a_player_of_format_1_is_a_returning_one_until_he_wins_a_level_of_the_campaign() {
    let home = home_with("progress.toml", PROGRESS);
    let is_returning = || open(&home).get::<Progress>().is_returning();
    let [mut first, mut second] = [open(&home), open(&home)];
    let after = |store: &mut Store, level| {
        store.progress_mut().add(level, &win(5));
        store.save();
        is_returning()
    };
    assert!(is_returning() && after(&mut first, "his own"));
    assert!(!after(&mut first, "01-meadow"));
    assert!(!after(&mut second, "another of his own"), "the other copy has undone it");
}

#[test]
fn a_file_from_a_windows_editor_or_with_names_in_any_case_reads_the_same() {
    let edited =
        SETTINGS.replace('\n', "\r\n").replace("LeftShift", "left shift").replace("jump", "Jump");
    let [clean, edited] = [SETTINGS.into(), format!("\u{feff}{edited}")]
        .map(|text| open(home_with("settings.toml", text)).settings());
    assert!(clean == edited && clean != usual());
}

#[test]
fn nothing_is_written_until_something_changes() {
    let home = TempDir::new().unwrap();
    open(home.path().join("hbf")).save();
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
}

#[test]
fn each_damaged_save_is_set_aside_under_the_next_free_number() {
    let home = TempDir::new().unwrap();
    let wrong = PROGRESS.replace("2405", "-1");
    let damaged: [&[u8]; 5] =
        [b"", &[0; 64], b"\xff\x00\xfe", &PROGRESS.as_bytes()[..70], wrong.as_bytes()];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(home.path().join("progress.toml"), bytes).unwrap();
        let (mut store, aside) = (open(&home), format!("progress.damaged-{number}.toml"));
        assert!(store.take_notices()[0].ends_with(&aside));
        store.progress_mut().add("a", &win(5));
        store.save();
        assert_eq!(open(&home).progress().of("a"), Some(&win(5)));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(home.path().join(format!("progress.damaged-{number}.toml"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_save_that_is_damaged_during_play_is_set_aside_and_written_again_from_memory() {
    let home = home_with("progress.toml", PROGRESS);
    let mut store = open(&home);
    fs::write(home.path().join("progress.toml"), "oops").unwrap();
    store.progress_mut().add("a", &win(5));
    store.save();
    assert_eq!(
        (text(&home, "progress.damaged-1.toml").as_str(), store.take_notices().len()),
        ("oops", 1)
    );
    assert!(open(&home).progress().of("01-meadow").is_some());
}

#[test]
fn a_save_from_a_newer_version_is_left_untouched() {
    let newer = "version = 3\nlevels = 'in a form not yet known'\n";
    let home = home_with("progress.toml", newer);
    let mut store = open(&home);
    store.progress_mut().add("a", &win(5));
    store.save();
    let notices = store.take_notices();
    assert!(notices.len() == 2 && notices.iter().all(|told| told.contains("newer")), "{notices:?}");
    assert_eq!(
        (text(&home, "progress.toml").as_str(), store.progress().of("a")),
        (newer, Some(&win(5)))
    );
}

/// Permissions do not stop root, but a file where the folder should be stops anyone.
#[test]
fn where_nothing_can_be_written_the_player_is_told_and_it_is_saved_once_it_can_be() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("hbf");
    let mut store = open(&folder);
    fs::write(&folder, "").unwrap();
    store.progress_mut().add("a", &win(5));
    (0..3).for_each(|_| store.save());
    let notices = store.take_notices();
    assert!(notices.len() == 1 && notices[0].contains("cannot be saved"), "{notices:?}");
    fs::remove_file(&folder).unwrap();
    store.save();
    assert_eq!(open(&folder).progress().of("a"), Some(&win(5)));
}

#[test]
fn two_copies_keep_the_best_of_each_record_and_the_options_that_each_changed() {
    let home = TempDir::new().unwrap();
    let [mut first, mut second] = [open(&home), open(&home)];
    let quick = Time { ticks: 50, assist: true, rewind: false };
    first.progress_mut().add("a", &Record::new(quick, 4, [1].into()));
    second.progress_mut().add("a", &Record { gems: [2].into(), ..win(90) });
    first.settings_mut().set(MUSIC, 10);
    second.settings_mut().set(BLOOD, false);
    first.save();
    second.save();
    second.settings_mut().set(Settings::SCALE, 3);
    second.save();
    let (progress, settings) = (open(&home).progress(), open(&home).settings());
    let both = Record { gems: [1, 2].into(), deaths: 0, unaided_ticks: Some(90), best: quick };
    assert_eq!((progress.of("a"), second.progress().of("a")), (Some(&both), Some(&both)));
    assert_eq!(
        (settings.get(MUSIC), settings.get(BLOOD), settings.get(Settings::SCALE)),
        (10, false, 3)
    );
}
