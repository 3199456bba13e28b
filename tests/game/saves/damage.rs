//! Progress and settings with a fault in one place, of which all the rest is kept.

use super::*;

/// Opens a damaged file, and gives its one notice. The file is kept as it was, and is sound afterwards.
#[track_caller]
fn mended(name: &str, bytes: impl AsRef<[u8]>) -> (Store, String) {
    let home = home_with(&format!("{name}.toml"), &bytes);
    let (mut store, mut again) = (open(&home), open(&home));
    let [notice] = store.take_notices().try_into().unwrap();
    let copy = home.path().join(format!("{name}.damaged-1.toml"));
    assert_eq!(fs::read(copy).unwrap(), bytes.as_ref());
    assert_eq!(again.take_notices(), [""; 0]);
    assert!(again.settings() == store.settings() && again.progress() == store.progress());
    (store, notice)
}

#[test]
fn one_bad_setting_is_named_and_takes_no_other_with_it() {
    let rest = with(sound(SETTINGS), MUSIC, 100);
    for (line, cause) in [
        ("musik = 40", "unknown setting `musik`; did you mean `music`?"),
        ("music = 140", "`music` must be from 0 to 100, not `140`"),
        ("music = -4", "must be from 0 to 100"),
        ("music = 'loud'", "must be from 0 to 100"),
        ("music = 0.4", "must be from 0 to 100"),
        ("music = 99999999999999999999999999999999999999999", "overflowed"),
        ("music.left = 40", "unknown setting `music.left`"),
        ("music = 40%", "`music = 40%` cannot be read"),
        ("music 40", "cannot be read"),
        ("music: 40", "cannot be read"),
        ("music =", "cannot be read"),
        ("= 40", "cannot be read"),
        ("music = [40,", "cannot be read"),
        ("music = \"\"\"40", "cannot be read"),
        ("music = {", "cannot be read"),
        ("version = 'one'", "`version` must be a whole number"),
    ] {
        let (store, notice) = mended("settings", SETTINGS.replace("music = 40", line));
        assert!(notice.contains("\nline 3: ") && notice.contains(cause), "{notice}");
        assert_eq!((notice.lines().count(), &store.settings()), (3, &rest), "{notice}");
    }
}

#[test]
fn of_two_values_for_one_key_the_first_is_kept() {
    for second in ["music = 10", "MUSIC = 10"] {
        let text = SETTINGS.replace("scale", &format!("{second}\nscale"));
        let (store, notice) = mended("settings", text);
        assert!(notice.contains("line 6: ") && notice.contains("a second time"), "{notice}");
        assert_eq!(store.settings(), sound(SETTINGS));
    }
}

#[test]
fn a_byte_that_is_not_text_costs_only_its_line() {
    let (store, _) = mended("settings", [b"# r\xe9glages\n", SETTINGS.as_bytes()].concat());
    assert_eq!(store.settings(), sound(SETTINGS));
}

#[test]
fn a_list_over_several_lines_is_read_beside_a_broken_line() {
    let (store, _) =
        mended("settings", "oops\n[bindings.keys]\njump = [\n'C', # mine\n'K',\n]\nretry = 'T'");
    assert_eq!(store.settings(), sound("bindings.keys = { jump = ['C', 'K'], retry = ['T'] }"));
}

#[test]
fn a_missing_version_another_letter_case_needless_quotes_and_a_lone_name_are_no_damage() {
    let typed = "Flashes = False\nmusic = '40'\nEndless-Lives = 'true'\n[Bindings.Keys]\nJump = 'c'\nretry = 1";
    let usual = "version = 1\nmusic = 40\nflashes = false\nendless_lives = true\n[bindings.keys]\njump = ['C']\nretry = ['1']";
    assert!(sound(typed) == sound(usual) && !sound(typed).get(FLASHES));
    assert_eq!(sound(typed).bindings.of(JUMP, Device::Keys), [Key::C.into()]);
}

#[test]
fn a_bad_binding_is_named_and_the_good_one_beside_it_is_kept() {
    for (list, cause) in [
        ("'C', 'Spcae'", "did you mean `Space`?"),
        ("'Escape', 'C'", "Escape cannot be bound"),
        ("'C', 'S'", "S is bound twice"),
        ("'C', 'c'", "C is bound twice"),
        ("true, 'C'", "a name in quotes"),
    ] {
        let (store, notice) = mended("settings", SETTINGS.replace("\"C\"", list));
        assert!(notice.contains(cause) && store.settings() == sound(SETTINGS), "{notice}");
    }
}

#[test]
fn a_record_with_a_fault_keeps_the_rest_of_itself_and_every_other_record() {
    let whole = open(home_with("progress.toml", PROGRESS)).progress();
    let meadow = whole.of("01-meadow").unwrap();
    let no_deaths = Record { deaths: Record::UNKNOWN, ..meadow.clone() };
    let unaided = Time { ticks: 2710, assist: false, rewind: false };
    let only_best = Record { gems: [].into(), unaided_ticks: None, ..no_deaths.clone() };
    for (from, to, cause, kept) in [
        ("deaths = 2\n", "", "`01-meadow` has no `deaths`", no_deaths.clone()),
        ("deaths = 2", "deaths = 'two'", "`levels.01-meadow.deaths` must be", no_deaths.clone()),
        ("deaths = 2", "deths = 2", "did you mean `deaths`?", no_deaths),
        ("[1, 3]", "[1, -2, 3]", "not `-2`", meadow.clone()),
        ("[1, 3]", "[1, 3", "cannot be read", Record { gems: [].into(), ..meadow.clone() }),
        ("2405", "24:05", "line 9: ", Record { best: unaided, ..meadow.clone() }),
        ("[levels.01-meadow]", "[levels.01-meadow", "what is under it", only_best.clone()),
        ("[levels.01-meadow]", "levels.01-meadow]", "what is under it", only_best),
    ] {
        let (store, notice) = mended("progress", PROGRESS.replacen(from, to, 1));
        let other = "pit.txt 00c0ffee00c0ffee";
        assert!(notice.contains(cause), "{notice}");
        assert_eq!(store.progress().of("01-meadow"), Some(&kept), "{notice}");
        assert_eq!(store.progress().of(other), whole.of(other));
    }
}

#[test]
fn settings_that_are_damaged_during_play_are_written_again_with_what_is_sound_in_them() {
    let home = home_with("settings.toml", SETTINGS);
    let mut store = open(&home);
    fs::write(home.path().join("settings.toml"), "music = 10\nshake = no").unwrap();
    store.settings_mut().set(BLOOD, true);
    store.save();
    assert_eq!(open(&home).settings(), with(with(sound(SETTINGS), MUSIC, 10), BLOOD, true));
}

#[test]
fn a_damaged_file_of_which_no_copy_can_be_made_is_used_and_left_as_it_is() {
    let home = home_with("settings.toml", "musik = 1\nflashes = false");
    fs::create_dir(home.path().join(".settings.lock")).unwrap();
    let mut store = open(&home);
    assert!(!store.settings().get(FLASHES) && store.take_notices()[0].contains("`musik`"));
    assert_eq!(text(&home, "settings.toml"), "musik = 1\nflashes = false");
}
