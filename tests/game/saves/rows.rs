//! The files that have a record on each line: ghosts, timed runs and drafts.

use std::fmt::Debug;

use bb_engine::store::Document;
use hbf::store::{Draft, Drafts, Speedruns, Wins};

use super::*;
use crate::codes::holding;
use crate::packs::walk;
use crate::scene::{RIGHT, level};
use crate::speedruns::{finish, run};

fn wins(names: &[&str]) -> Wins {
    let (mut wins, level) = (Wins::default(), level(&walk(3)).unwrap());
    names.iter().for_each(|name| wins.add_as(name, &level, &holding(&[(40, RIGHT.into())])));
    wins
}

fn drafts(names: &[&str]) -> Drafts {
    let mut drafts = Drafts::default();
    names.iter().for_each(|name| drafts.replace(None, Some(&draft(name))));
    drafts
}

fn draft(name: &str) -> Draft {
    Draft { name: name.into(), seen: Some(i64::MIN), code: "HBF1".into(), ..Draft::default() }
}

/// A finished run, and then the start of a quicker one.
fn speedruns() -> Speedruns {
    let mut runs = Speedruns::default();
    finish(&mut runs, |_| 100, false);
    run(&mut runs, 2, |_| 70, false);
    runs
}

/// What a store finds in a file with these bytes, and its notices.
fn read<D: Document + Default>(bytes: impl AsRef<[u8]>) -> (D, Vec<String>) {
    let home = home_with(&format!("{}.toml", D::NAME), &bytes);
    let [mut store, mut again] = [open(&home), open(&home)];
    let found = store.get::<D>().clone();
    assert!(*again.get::<D>() == found && again.take_notices().is_empty());
    let (notices, copy) = (store.take_notices(), format!("{}.damaged-1.toml", D::NAME));
    let aside = fs::read(home.path().join(copy)).ok();
    assert_eq!(aside.as_deref(), notices.first().map(|_| bytes.as_ref()));
    (found, notices)
}

/// Damages the line of the record `name` in several ways, each of which is told and leaves the same.
#[track_caller]
fn without<D: Document + Default + Debug>(whole: &D, name: &str) -> D {
    let text = whole.write().unwrap();
    let (at, line) =
        text.lines().enumerate().find(|it| it.1.starts_with(&format!("{name:?}"))).unwrap();
    let damaged = [
        line[..line.len() / 2].into(),
        "\0".repeat(line.len()),
        line.replacen("{ ", "{ x", 1),
        line.replacen(" = ", " = 5 # ", 1),
        line.replacen(", ", " } # ", 1),
    ];
    let kept = damaged.map(|damaged| {
        let (kept, notices) = read::<D>(text.replace(line, &damaged));
        assert!(notices.concat().contains(&format!("line {}: ", at + 1)), "{damaged}: {notices:?}");
        kept
    });
    assert!(kept.iter().all(|it| *it == kept[0]), "{kept:#?}");
    kept[0].clone()
}

#[test]
fn each_file_reads_back_whole_and_in_order_also_from_a_windows_editor() {
    fn check<D: Document + Default + Debug>(whole: D) {
        let text = whole.write().unwrap();
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            assert_eq!(read(text), (whole.clone(), vec![]));
        }
    }
    check(wins(&["b", "version", "a"]));
    check(speedruns());
    check(drafts(&["'\"\"\" = }", "two\r\nlines\n", "море \0", ""]));
}

#[test]
fn the_samples_of_format_1_are_written_back_as_they_are() {
    fn check<D: Document + Default>(sample: &str) {
        let (found, notices) = read::<D>(sample);
        assert_eq!((&*found.write().unwrap(), notices), (sample, vec![]));
    }
    check::<Wins>(include_str!("format-1/wins.toml"));
    check::<Speedruns>(include_str!("format-1/speedruns.toml"));
    check::<Drafts>(include_str!("format-1/drafts.toml"));
}

#[test]
fn a_damaged_ghost_or_draft_takes_no_other_with_it() {
    assert_eq!(without(&wins(&["c", "b", "a"]), "b"), wins(&["c", "a"]));
    assert_eq!(without(&drafts(&["c", "b", "a"]), "draft-2"), drafts(&["c", "a"]));
}

#[test]
fn a_file_that_is_cut_short_keeps_all_before_the_cut() {
    let text = wins(&["c", "b", "a"]).write().unwrap();
    assert_eq!(read::<Wins>(&text[..text.len() - 9]).0, wins(&["c", "b"]));
}

#[test]
fn of_two_records_with_one_name_the_first_is_kept() {
    let (text, other) = (drafts(&["a"]).write().unwrap(), drafts(&["b"]).write().unwrap());
    let (kept, notices) = read::<Drafts>(text + other.lines().last().unwrap());
    assert!(kept == drafts(&["a"]) && notices[0].contains("a second time"), "{notices:?}");
}

#[test]
fn a_damaged_timed_run_leaves_the_other_and_every_best_split() {
    let whole = speedruns();
    let [no_latest, no_best] = ["latest", "best"].map(|name| without(&whole, name));
    assert_eq!((no_latest.latest(), no_latest.best()), (None, whole.best()));
    assert_eq!((no_best.latest(), no_best.best()), (whole.latest(), None));
    assert_eq!([no_latest.sum_of_best(), no_best.sum_of_best()], [whole.sum_of_best(); 2]);
    assert_eq!(no_latest.next().number, 2, "the best run has the number 1");
}

#[test]
fn the_best_run_stands_in_for_a_best_split_that_is_damaged() {
    let (whole, kept) = (speedruns(), without(&speedruns(), "01-meadow"));
    assert_eq!((kept.latest(), kept.best()), (whole.latest(), whole.best()));
    assert_eq!(kept.best_split("01-meadow").unwrap().ticks, 100);
    assert_eq!(kept.sum_of_best().unwrap().ticks, whole.sum_of_best().unwrap().ticks + 30);
}

#[test]
fn a_file_from_a_newer_game_is_not_taken_for_a_damaged_one() {
    let home = home_with("wins.toml", "version = 2\nghosts = 7");
    let mut store = open(&home);
    *store.get_mut() = wins(&["a"]);
    store.save();
    assert!(store.take_notices()[0].contains("newer"));
    assert_eq!(text(&home, "wins.toml"), "version = 2\nghosts = 7");
}

#[test]
fn two_copies_of_the_game_that_edit_one_draft_each_keep_their_own() {
    let home = home_with("drafts.toml", drafts(&["old"]).write().unwrap());
    let mut copies = [open(&home), open(&home)];
    for (store, name) in copies.iter_mut().zip(["a", "b"]) {
        store.get_mut::<Drafts>().replace(Some(&draft("old")), Some(&draft(name)));
    }
    copies.iter_mut().for_each(Store::save);
    assert_eq!(*open(&home).get::<Drafts>(), drafts(&["a", "b"]));
}
