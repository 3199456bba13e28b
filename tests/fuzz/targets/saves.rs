//! An input is opened as both saved files, which are then changed, saved and opened again.

#![no_main]

#[path = "../../game/saves/documents.rs"]
mod documents;

use std::fs;
use std::path::Path;

use bb_engine::input::{Device, Key, Pad, Source};
use bb_engine::store::{Settings, Store};
use documents::{Documents, open};
use hbf::rules::buttons::{BOUND, JUMP};
use hbf::settings::{BLOOD, SPEED};
use hbf::store::{Record, Time};
use hbf_fuzz::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const NAMES: [&str; 2] = ["progress", "settings"];

/// What the game took a file for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Found {
    Sound,
    Damaged,
    Newer,
}

fuzz_target!(|bytes: &[u8]| {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    NAMES.iter().for_each(|name| fs::write(home.join(format!("{name}.toml")), bytes).unwrap());
    let mut store = open(home);
    let notices = store.take_notices();
    let found = NAMES.map(|name| found(name, &notices));
    for (name, found) in NAMES.into_iter().zip(found) {
        let [file, aside] = files(home, name);
        let kept = if found == Found::Damaged { aside } else { file.filter(|_| aside.is_none()) };
        assert_eq!(kept.as_deref(), Some(bytes), "{name}: {found:?}");
    }
    assert_usable(&store.settings());

    change(&mut store);
    assert_usable(&store.settings());
    store.save();
    assert_eq!(store.take_notices(), [""; 0]);

    let again = open(home);
    let same = [again.progress() == store.progress(), again.settings() == store.settings()];
    for ((name, found), same) in NAMES.into_iter().zip(found).zip(same) {
        let [file, aside] = files(home, name);
        assert_eq!(aside.as_deref(), (found == Found::Damaged).then_some(bytes), "{name}");
        match found {
            Found::Newer => assert_eq!(file.as_deref(), Some(bytes), "a newer {name} was written"),
            Found::Sound | Found::Damaged => assert!(same, "the {name} did not read back"),
        }
    }
});

fn found(name: &str, notices: &[String]) -> Found {
    match notices.iter().find_map(|notice| notice.strip_prefix(&format!("Your {name} "))) {
        None => Found::Sound,
        Some(rest) if rest.starts_with("file is damaged") => Found::Damaged,
        Some(rest) if rest.contains("from a newer game") => Found::Newer,
        Some(rest) => panic!("the {name} {rest}"),
    }
}

/// The bytes of a file, and of the one that was set aside from it.
fn files(home: &Path, name: &str) -> [Option<Vec<u8>>; 2] {
    ["toml", "damaged-1.toml"].map(|ending| fs::read(home.join(name).with_extension(ending)).ok())
}

fn assert_usable(settings: &Settings) {
    assert!(
        (1..=6).contains(&settings.get(Settings::SCALE))
            && (50..=100).contains(&settings.get(SPEED))
    );
    assert!(settings.get(Settings::MUSIC).max(settings.get(Settings::EFFECTS)) <= 100);
    let (bindings, controls) = (&settings.bindings, settings.bindings.controls());
    for button in BOUND {
        for device in [Device::Keys, Device::Pad] {
            assert!((1..=bindings.slots(device)).contains(&bindings.of(button, device).len()));
        }
        for &source in controls.sources(button) {
            assert_eq!(bindings.button(source), Some(button), "{source} works two buttons");
        }
    }
}

fn change(store: &mut Store) {
    let time = Time { ticks: 2000, assist: store.settings().get(SPEED) < 100, rewind: false };
    store.progress_mut().add("01-meadow", &Record::new(time, 1, [2].into()));
    let blood = store.settings().get(BLOOD);
    store.settings_mut().set(BLOOD, !blood);
    for source in [Source::Key(Key::X), Source::Pad(Pad::West)] {
        // It is refused if another button would be left with nothing.
        _ = store.settings_mut().bindings.bind(JUMP, 1, source);
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
