//! A game's own types in a store.

use std::collections::BTreeMap;
use std::fs;

use bb_engine::Name;
use bb_engine::arcade::prelude::*;
use bb_engine::store::{Folders, OldSave, Store};
use bb_engine::tiles::Ramp;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

type Values =
    (Ticks, Rect, Key, Pad, Cell, Dir, Gravity, Vec2, Name, Facing, Colour, Tile, Buttons, Kiss);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Diary {
    words: String,
    seen: BTreeMap<(i32, i32), bool>,
}

impl Save for Diary {
    const NAME: &str = "diary";
    const VERSION: u32 = 2;

    fn upgrade(old: OldSave) -> Result<Self, String> {
        Ok(Self { words: old.read()?, ..Self::default() })
    }
}

fn open(home: &TempDir) -> Store {
    Store::open(Folders::within(home.path()))
}

fn home_with(text: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("diary.ron"), text).unwrap();
    home
}

#[test]
fn the_engines_own_values_are_read_back_as_they_were_written() {
    let tile = Tile::of(Shape::Ramp(Ramp::THREE_TO_ONE[1]));
    let values: Values = (
        Ticks(7),
        Rect::new(1, -2, 3, 4),
        Key::Z,
        Pad::North,
        Cell { col: 5, row: 6 },
        Dir::Left,
        Dir::Up.into(),
        vec2(0.1, -2.5),
        "fox".into(),
        Facing::Left,
        Colour::hex(0x123456),
        tile,
        JUMP | FIRE,
        Kiss::new(9),
    );
    let read: Values = ron::from_str(&ron::to_string(&values).unwrap()).unwrap();
    assert_eq!(bb_engine::hash::of(&read), bb_engine::hash::of(&values));
    assert!(ron::from_str::<Ramp>("(200)").is_err());
}

#[test]
fn any_text_in_a_save_stays_that_text() {
    for words in ["\"#), version: 9 //", "a\r\nb\n\\n", "это \0 море", ""] {
        let (home, seen) = (TempDir::new().unwrap(), [((1, -1), true)].into());
        let (mut store, diary) = (open(&home), Diary { words: words.into(), seen });
        *store.get_mut() = diary.clone();
        store.save();
        assert_eq!((open(&home).get(), store.take_notices()), (&diary, vec![]));
    }
}

#[test]
fn an_older_save_is_upgraded_also_from_a_windows_editor() {
    let home = home_with("\u{feff}(\r\n  version: 1,\r\n  data: \"old\",\r\n)\r\n");
    let mut store = open(&home);
    assert_eq!(store.get::<Diary>().words, "old");
    assert_eq!(store.take_notices(), [""; 0]);
}

#[test]
fn a_newer_save_is_never_written_over_and_a_damaged_one_is_set_aside() {
    for (text, kept_in, told) in [
        ("(version: 3, data: 0)", "diary.ron", "newer"),
        ("(version: 2,\ndata: (words: 5", "diary.damaged-1.ron", "line 2"),
    ] {
        let home = home_with(text);
        let mut store = open(&home);
        store.get_mut::<Diary>().words = "new".into();
        store.save();
        assert!(store.take_notices()[0].contains(told));
        assert_eq!(fs::read_to_string(home.path().join(kept_in)).unwrap(), text);
    }
}

#[test]
fn a_save_that_could_not_be_read_at_the_start_is_set_aside_before_a_new_one_replaces_it() {
    let (home, real) = (TempDir::new().unwrap(), "(version: 1, data: \"a long game\")");
    let file = home.path().join("diary.ron");
    fs::create_dir(&file).unwrap();
    let mut store = open(&home);
    store.get_mut::<Diary>().words = "new".into();
    fs::remove_dir(&file).unwrap();
    fs::write(&file, real).unwrap();
    store.save();
    assert!(store.take_notices()[1].contains("set aside"));
    assert_eq!(fs::read_to_string(home.path().join("diary.damaged-1.ron")).unwrap(), real);
}
