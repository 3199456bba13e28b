//! An input is opened as both saved files, which are then changed, saved and opened again.

#![no_main]

use std::fs;
use std::path::Path;

use bb_engine::input::{Key, Pad, Source};
use hbf::rules::buttons::{BOUND, JUMP};
use hbf::store::{Device, Folders, Record, SLOTS, Settings, Store, Time};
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
    let mut store = Store::open(Folders::within(home));
    let notices = store.take_notices();
    let found = NAMES.map(|name| found(name, &notices));
    for (name, found) in NAMES.into_iter().zip(found) {
        let [file, aside] = files(home, name);
        let kept = if found == Found::Damaged { aside } else { file.filter(|_| aside.is_none()) };
        assert_eq!(kept.as_deref(), Some(bytes), "{name}: {found:?}");
    }
    assert_usable(&store.settings);

    change(&mut store);
    assert_usable(&store.settings);
    store.save();
    assert_eq!(store.take_notices(), [""; 0]);

    let again = Store::open(Folders::within(home));
    let same = [again.progress == store.progress, again.settings == store.settings];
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
        Settings::SCALES.contains(&settings.scale) && Settings::SPEEDS.contains(&settings.speed)
    );
    assert!(Settings::VOLUMES.contains(&settings.music.max(settings.effects)));
    let (bindings, controls) = (&settings.bindings, settings.bindings.controls());
    for button in BOUND {
        for device in [Device::Keys, Device::Pad] {
            assert!((1..=SLOTS).contains(&bindings.of(button, device).len()));
        }
        for &source in controls.sources(button) {
            assert_eq!(bindings.button(source), Some(button), "{source} works two buttons");
        }
    }
}

fn change(store: &mut Store) {
    let time = Time { ticks: 2000, assist: store.settings.is_assisted(), rewind: false };
    store.progress.add("01-meadow", &Record::new(time, 1, [2].into()));
    store.settings.blood ^= true;
    for source in [Source::Key(Key::X), Source::Pad(Pad::West)] {
        // It is refused if another button would be left with nothing.
        _ = store.settings.bindings.bind(JUMP, 1, source);
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
