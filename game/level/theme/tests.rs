use std::sync::Arc;

use bb_engine::files::Memory;

use super::*;
use crate::level::{Faults, Level};

fn home(files: &[(&str, &str)]) -> Home {
    let memory = files.iter().fold(Memory::default(), |all, (path, text)| all.with(path, *text));
    Home::new(Arc::new(memory), "pack/levels/a.txt".as_ref())
}

fn level(header: &str, home: &Home) -> Result<Level, String> {
    Level::from_sketch_at(&format!("{header}\n---\n@"), home).map_err(|fault| fault.to_string())
}

fn dusk(text: &str) -> Result<Theme, String> {
    let home =
        home(&[("pack/levels/themes/dusk.toml", text), ("pack/levels/sheets/dusk_hills.png", "")]);
    level("theme = 'dusk'", &home)?
        .theme()
        .map_err(|fault| format!("{}: {}", fault.line, fault.cause))
}

#[test]
fn a_level_can_name_exactly_the_themes_that_are_built_in_and_each_is_sound_and_has_its_tune() {
    let (home, mut files) = (home(&[]), Vec::from_iter(assets::names_in("themes")));
    let mut named = home.themes();
    named.sort();
    files.sort_unstable();
    assert_eq!(named, files);
    for name in files {
        let theme = level(&format!("theme = '{name}'"), &home).unwrap().theme().unwrap();
        assert_eq!(theme.tune, Tune::BuiltIn(if name == "none" { "meadow" } else { name }));
    }
}

#[test]
fn a_theme_has_all_of_its_base_that_it_does_not_give_itself() {
    let (theme, tomb) = (
        dusk("Base = 'Tomb'\nSKY = 'FF0000'\ndeep = false\n[hall]\nopacity = 1").unwrap(),
        Theme::built_in("tomb"),
    );
    assert_eq!((theme.sky, theme.gloom), (Colour::hex(0xff0000), tomb.gloom));
    assert_eq!((&theme.props, &theme.layers, &theme.tune), (&tomb.props, &tomb.layers, &tomb.tune));
    let screens = tomb.hall.unwrap().screens;
    assert_eq!(theme.hall, Some(Interior { air: Colour::hex(0x4f2d33), screens }));
    assert_eq!(theme.deep, None);
    let sheets = ["hills", "ground", "turf", "cave_props"].map(|part| theme.sheet(part).unwrap());
    assert_eq!(sheets, ["dusk_hills", "tomb_ground", "meadow_turf", "cave_props"]);
}

#[test]
fn a_packs_file_with_the_name_of_one_of_ours_changes_that_theme() {
    let change =
        "sky = '#000001'\nmore_props = [{ sheet = 'cave_small', tag = 'fungi', room = [2, 2] }]";
    let files = [("pack/pack.toml", ""), ("pack/Themes/Meadow.TOML", change)];
    let (theme, ours) =
        (level("", &home(&files)).unwrap().theme().unwrap(), Theme::built_in("meadow"));
    assert_eq!((theme.sky, &theme.layers), (Colour::hex(1), &ours.layers));
    let (added, kept) = theme.props.split_last().unwrap();
    assert_eq!((kept, added.room), (&ours.props[..], IVec2::new(3, 2)));
    assert_eq!(level("", &home(&files[1..])).unwrap().theme().unwrap().sky, ours.sky);
}

#[test]
fn a_fault_in_a_theme_is_told_on_its_line() {
    for (text, fault) in [
        ("\nskye = '#000000'", "2: unknown key `skye`; did you mean `sky`?"),
        ("# To do\n", "1: this theme is empty"),
        ("sky = 'blue'", "1: `sky` must be a colour of six hex digits"),
        ("sky = “#000000”", "1: `“` in column 7 is a curly"),
        ("base = 'tombe'", "1: `base` must be one of meadow"),
        ("\nbase = 'dusk'", "2: a theme cannot be based on itself"),
        ("music = 'cav'", "1: there is no tune `cav`; did you mean `cave`?"),
        (
            "layers = [\n{ sheet = 'hils', height = 9 }]",
            "2: there is no sheet for `hils`; did you mean `hills`?",
        ),
        (
            "[[layers]]\nsheet = 'moon'\nheight = 1",
            "2: there is no sheet for `moon`; add `sheets/dusk_moon.png`",
        ),
        ("[[layers]]\nsheet = 'hills'", "1: each of `layers` needs `height`"),
        (
            "layers = [{ sheet = 'hills', height = 9, repeats_up = 0 }]",
            "1: `repeats_up` must be a whole number from 16",
        ),
        (
            "layers = [{ sheet = 'hills', height = 9, parallax = nan }]",
            "1: `parallax` must be a number from 0 to 1",
        ),
        ("props = [{ sheet = 'hills', plot = 0 }]", "1: `plot` must be a whole number from 1"),
        ("props = [{ sheet = 'hills', on = 'cieling' }]", "1: `on` must be one of floor"),
        (
            "\nprops = [{ sheet = 'cave_small', tag = 'fungus' }]",
            "2: unknown tag `fungus`; did you mean `fungi`?",
        ),
        ("props = ['hills']", "1: `props` must be a list of tables"),
    ] {
        let told = dusk(text).unwrap_err();
        assert!(told.starts_with(fault), "{told}");
    }
}

#[test]
fn every_fault_of_a_theme_is_found_at_once() {
    let home = home(&[("pack/levels/themes/meadow.toml", "sky = 1\nshade = 2\nfog = 3")]);
    let mut faults = Faults::default();
    Theme::draft(&level("", &home).unwrap().about, &home, &mut faults);
    assert_eq!(Vec::from_iter(faults.into_iter().map(|fault| fault.line)), [1, 2, 3]);
}

#[test]
fn music_names_a_file_a_tune_of_ours_or_none() {
    let files =
        ["pack/pack.toml", "pack/music/My Tune.OGG", "pack/music/tomb.wav", "pack/levels/near.mp3"];
    let home = home(&files.map(|file| (file, "")));
    let tune = |header: &str| level(header, &home).map(|level| level.theme().unwrap().tune);
    let own = |file: usize| Ok(Tune::Own(files[file].into()));
    for typed in ["my_tune", "My Tune.ogg", "music/my-tune.ogg", "music\\My Tune.OGG"] {
        assert_eq!(tune(&format!("music = '{typed}'")), own(1), "{typed}");
    }
    assert_eq!((tune("theme = 'tomb'"), tune("music = 'near.mp3'")), (own(2), own(3)));
    assert_eq!(tune("music = 'Cave'"), Ok(Tune::BuiltIn("cave")));
    assert_eq!(tune("music = 'none'"), Ok(Tune::Silence));
    assert_eq!(tune("music = ''"), Ok(Tune::BuiltIn("meadow")));
    assert!(
        tune("\nmusic = 'waltz'")
            .unwrap_err()
            .contains("a.txt:2: there is no tune `waltz`; put it")
    );
}

#[test]
fn a_level_that_travels_alone_takes_the_base_of_its_theme() {
    let home =
        home(&[("pack/levels/themes/dusk.toml", "base = 'cave'"), ("pack/levels/b.ogg", "")]);
    let about = level("theme = 'dusk'\nmusic = 'b'", &home).unwrap().about.portable(&home);
    assert_eq!((&*about.theme, &*about.music), ("cave", ""));
}
