//! The levels that sentences spell, and `hbf generate`.

use std::collections::BTreeSet;

use hbf::generator::{Generator, Step};
use hbf::level::{About, Level};

use crate::command_line::Desk;

fn spell(sentence: &str, threads: usize) -> Level {
    let mut generator = Generator::new(sentence).unwrap().with_threads(threads);
    loop {
        match generator.advance() {
            Step::Working => {}
            Step::Done(level) => return *level,
            Step::Failed => panic!("no level for {sentence}"),
        }
    }
}

fn count(level: &Level, kind: &str) -> usize {
    level.things.iter().filter(|thing| thing.kind.name == kind).count()
}

#[test]
fn a_word_picks_the_theme_and_every_level_has_all_its_parts() {
    let mut hashes = BTreeSet::new();
    for (word, &theme) in
        ["Hills", "mummy", "sea", "night", "robots", "king"].into_iter().zip(About::THEMES)
    {
        let level = spell(word, 1);
        assert_eq!((&*level.about.theme, &*level.about.name), (theme, word));
        assert_eq!(["key", "door", "gem"].map(|kind| count(&level, kind)), [1, 1, 3], "{word}");
        assert!(count(&level, "checkpoint") > 0, "{word}");
        let is_monster = |thing: &&hbf::rules::Thing| thing.kind.layer == hbf::rules::layers::ENEMY;
        assert!(level.things.iter().filter(is_monster).count() > 0, "{word}");
        hashes.insert(level.hash().0);
    }
    assert_eq!(hashes.len(), 6);
}

#[test]
fn threads_letter_case_and_spacing_do_not_change_the_level_and_a_letter_does() {
    let level = spell("go on", 1).hash();
    assert_eq!(spell(" GO\tOn\n", 3).hash(), level);
    assert_ne!(spell("go in", 1).hash(), level);
}

#[test]
fn a_blank_sentence_spells_nothing() {
    assert!(Generator::new(" \n\u{3000}").is_none());
}

#[test]
fn any_text_gives_a_map_and_a_sketch_that_play_the_same_and_keep_its_name() {
    let (desk, sentence) = (Desk::new(), "<\"水\"&\u{1}🫧\\\u{ffff}");
    let [map, sketch] = ["b.tmx", "b.txt"].map(|file| {
        let said = desk.hbf(&format!("generate {sentence} -o {file}"));
        assert_eq!(said.status, 0, "{}", said.err);
        Level::open(&desk.0.path().join(file)).unwrap()
    });
    assert_eq!((map.hash(), &map.about), (sketch.hash(), &sketch.about));
    assert_eq!(map.about.name, "<\"水\"&🫧\\");
}

#[test]
fn it_replaces_a_file_only_with_force() {
    let desk = Desk::new();
    let said = desk.hbf("generate a -o a.txt");
    assert!(said.status == 1 && said.err.contains("--force"), "{}", said.err);
    assert_eq!(desk.hbf("generate a -o a.txt --force").status, 0);
}

#[test]
fn a_sentence_may_begin_with_a_hyphen() {
    let desk = Desk::new();
    let said = desk.hbf("generate -o b.txt -5°");
    assert_eq!(said.status, 0, "{}", said.err);
    assert_eq!(Level::open(&desk.0.path().join("b.txt")).unwrap().about.name, "-5°");
}

/// A blank sentence is the first thing that the generator refuses.
#[test]
fn a_file_that_would_be_refused_is_refused_before_the_sentence_is_looked_at() {
    for (file, cause) in [("a.txt", "--force"), ("b.png", ".tmx"), ("a.txt/b.txt", "cannot write")]
    {
        let desk = Desk::new();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hbf"));
        let said =
            command.args(["generate", " ", "-o", file]).current_dir(&desk.0).output().unwrap();
        assert!(String::from_utf8(said.stderr).unwrap().contains(cause), "{file}");
    }
}
