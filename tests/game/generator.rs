//! The levels that sentences spell, and `hbf generate`.

use std::collections::BTreeSet;

use bb_engine::prelude::*;
use hbf::generator::{Generator, Step};
use hbf::level::Level;
use hbf::rules::layers;
use hbf::solver::traps::{Finder, Options};
use hbf::solver::{Solver, Status, Task};

use crate::command_line::{Desk, HBF, output_of};

/// More rounds than any search here needs.
const ROUNDS: u32 = 100_000;

fn spell(sentence: &str, threads: usize) -> Level {
    let mut generator = Generator::new(sentence).unwrap().with_threads(threads);
    for _ in 0..ROUNDS {
        match generator.advance() {
            Step::Working => {}
            Step::Done(level) => return *level,
            Step::Failed => panic!("no level for {sentence}"),
        }
    }
    panic!("{sentence} is still being spelled")
}

fn draft(sentence: &str) -> Level {
    Generator::new(sentence).unwrap().draft()
}

fn count(level: &Level, kind: &str) -> usize {
    level.things.iter().filter(|thing| thing.kind.name == kind).count()
}

fn count_tiles(level: &Level, is_counted: impl Fn(Tile) -> bool) -> usize {
    Grid::from_tiles(&level.tiles, is_counted).iter().filter(|pair| *pair.1).count()
}

fn monsters(level: &Level) -> usize {
    level
        .things
        .iter()
        .filter(|thing| thing.kind.layer == layers::ENEMY || thing.kind.name == "eye")
        .count()
}

fn cell_of(level: &Level, kind: &str) -> Cell {
    let thing = level.things.iter().find(|thing| thing.kind.name == kind).unwrap();
    level.tiles.cell_at(thing.area.centre())
}

fn wins(level: &Level, task: Task) -> bool {
    Solver::new(level, Task { budget: Some(6_000), ..task }).unwrap().finish() == Status::Won
}

const SHAPES: [&str; 8] =
    ["hills", "tower", "islands", "cave", "flooded cave", "sea", "loop", "spiral"];

#[test]
fn a_word_picks_the_theme_and_every_level_has_all_its_parts() {
    let words = ["Hills", "mummy", "sea", "night", "robots", "king", "sky", "space"];
    let themes = ["meadow", "tomb", "water", "cave", "foundry", "castle", "sky", "space"];
    for (word, theme) in words.into_iter().zip(themes) {
        let level = draft(word);
        assert_eq!((&*level.about.theme, &*level.about.name), (theme, word));
        assert_eq!(["key", "door", "gem"].map(|kind| count(&level, kind)), [1, 1, 3], "{word}");
        assert!(count(&level, "checkpoint") > 0 && monsters(&level) > 0, "{word}");
    }
}

#[test]
fn a_long_sentence_gives_its_first_whole_words_to_the_name() {
    let name = |sentence: &str| draft(sentence).about.name.clone();
    assert_eq!(
        name("an easy tower with levers, gates and crates"),
        "an easy tower with levers, gates and"
    );
    for length in [40, 41, 99] {
        assert_eq!(name(&"a".repeat(length)), "a".repeat(40));
    }
}

#[test]
fn a_place_outweighs_a_word_that_only_hints_at_one() {
    for (sentence, theme, dark) in [
        ("a deep sea", "water", false),
        ("mummies in a castle", "castle", false),
        ("a dark forest", "meadow", true),
        ("a cave that is not dark", "cave", false),
        ("a sea cave", "cave", false),
    ] {
        let about = draft(sentence).about;
        assert_eq!((&*about.theme, about.dark), (theme, dark), "{sentence}");
    }
}

#[test]
fn every_kind_appears_in_every_shape_when_it_is_named() {
    // Two are unseen, there is always one hero, and the villain and the bosses belong to the story.
    let unnamed = ["hero", "zone", "camera", "villain", "mummy_king", "iron_mole", "baron"];
    let kinds = hbf::registry::placeable().map(|kind| kind.name);
    let kinds = Vec::from_iter(kinds.filter(|kind| !unnamed.contains(kind)));
    for (turn, shape) in SHAPES.into_iter().enumerate() {
        let mut kinds = kinds.clone();
        kinds.rotate_left(turn);
        for some in kinds.chunks(4) {
            let sentence = format!("A {shape} with {}", some.join(", "));
            let level = draft(&sentence);
            assert!(some.iter().all(|kind| count(&level, kind) > 0), "{sentence}");
            assert!(level.warnings().is_empty(), "{sentence}");
        }
    }
}

#[test]
fn plurals_and_other_words_for_a_kind_name_it_too() {
    for (word, kind) in [
        ("MUMMIES", "mummy"),
        ("zombies", "mummy"),
        ("boxes", "crate"),
        ("black-holes", "black_hole"),
        ("trapdoors", "trap_door"),
        ("trampolines", "spring"),
        ("the cat’s", "tom"),
        ("coloured switches", "color_switch"),
        ("a gale", "wind"),
        ("rising water", "flood"),
        ("crumbling platforms", "crumble"),
        ("puffer fish", "puffer"),
        ("saws", "grinder"),
    ] {
        assert!(count(&draft(&format!("a tiny field, {word}")), kind) > 0, "{word}");
    }
}

#[test]
fn a_no_keeps_out_what_it_applies_to_and_nothing_else() {
    for (words, expected) in [
        ("bats and blobs", [true, true]),
        ("no bats but blobs", [false, true]),
        ("blobs without any bats", [false, true]),
        ("no bats or blobs", [false, false]),
        ("no fish, bats or blobs", [false, false]),
        ("neither bats nor blobs", [false, false]),
        ("no bats, blobs everywhere", [false, true]),
        ("no bats and lots of blobs", [false, true]),
        ("I don't want bats. Blobs!", [false, true]),
        ("bat-free blobs", [false, true]),
        ("blobless bats", [true, false]),
        ("no monsters but bats", [true, false]),
        ("no monsters except blobs", [false, true]),
        ("blobs and all else except bats", [false, true]),
        ("no one likes bats or blobs", [true, true]),
    ] {
        let level = draft(&format!("A cave: {words}"));
        assert_eq!(["bat", "blob"].map(|kind| count(&level, kind) > 0), expected, "{words}");
    }
}

#[test]
fn what_a_level_would_have_anyway_can_be_kept_out_of_every_shape() {
    for shape in SHAPES {
        let level = draft(&format!("A hard {shape}, no enemies, spikes, ladders, flags or gems"));
        let left = ["spike", "checkpoint", "gem"].map(|kind| count(&level, kind));
        let ladders = count_tiles(&level, |tile| tile.shape == bb_engine::tiles::Shape::Ladder);
        assert_eq!((monsters(&level), ladders, left), (0, 0, [0; 3]), "{shape}");
        let dry = draft(&format!("An easy {shape} without water"));
        assert_eq!(count_tiles(&dry, |tile| tile.water), 0, "{shape}");
    }
}

#[test]
fn machines_come_unasked_in_their_themes_but_not_against_a_no_or_among_named_monsters() {
    for (place, kind) in [("castle", "cannon"), ("factory", "crusher")] {
        let has_it = |words: &str| {
            ('a'..='p').any(|seed| count(&draft(&format!("{seed}: {place}, {words}")), kind) > 0)
        };
        let found = ["", "no enemies", "no hazards", "bats"].map(has_it);
        assert_eq!(found, [true, false, false, false], "{kind}");
    }
}

#[test]
fn lava_is_hot_in_every_shape_and_a_tide_is_not() {
    for shape in SHAPES {
        for (word, is_hot) in [("lava", true), ("tides", false)] {
            let level = draft(&format!("A tiny {shape} with {word}"));
            let floods = level.things.iter().filter(|thing| thing.kind.name == "flood");
            let heats = floods.map(|flood| flood.values().iter().any(|value| value.0 == "hot"));
            assert_eq!(BTreeSet::from_iter(heats), [is_hot].into(), "{shape}, {word}");
        }
    }
}

#[test]
fn the_first_draft_of_a_flood_or_a_machine_passes_its_trial() {
    for kind in ["flood", "crusher", "grinder"] {
        let sentence = format!("A tiny field with a {kind}, no monsters");
        let level = spell(&sentence, 1);
        assert!(count(&level, kind) > 0 && level.hash() == draft(&sentence).hash(), "{kind}");
    }
}

#[test]
fn numbers_count_monsters_and_prizes() {
    let level = draft("a tomb with two mummies, 5 gems and three keys");
    assert_eq!(["mummy", "gem", "key"].map(|kind| count(&level, kind)), [2, 5, 3]);
    assert!(count(&draft("lots of bats"), "bat") > count(&draft("some bats"), "bat"));
}

#[test]
fn words_of_length_give_ever_longer_levels() {
    let sentences = ["very short hills", "short hills", "hills", "long hills", "very long hills"];
    let widths = sentences.map(|sentence| draft(sentence).tiles.cols());
    assert!(widths.is_sorted_by(|a, b| a < b), "{widths:?}");
}

#[test]
fn every_shape_can_be_drawn_at_every_length_and_either_end_of_difficulty() {
    for shape in SHAPES {
        for length in ["tiny", "short", "long", "huge"] {
            for difficulty in ["trivial", "brutal"] {
                let level = draft(&format!("{length} {difficulty} {shape}"));
                let is_whole = count(&level, "gem") == 3 && count(&level, "door") == 1;
                assert!(is_whole && level.warnings().is_empty(), "{}", level.about.name);
            }
        }
    }
}

#[test]
fn each_shape_is_what_its_word_says() {
    let [hills, tower, islands, cave, flooded, sea, ring, spiral] = SHAPES.map(draft);
    let climb = |level: &Level| cell_of(level, "hero").row - cell_of(level, "door").row;
    let is_rock = |level: &Level, col, row| level.tiles.get(Cell { col, row }) == Tile::SOLID;
    let rock_in = |level: &Level, row| {
        (0..level.tiles.cols()).filter(|&col| is_rock(level, col, row)).count()
    };
    assert!(hills.tiles.cols() > 4 * hills.tiles.rows() && rock_in(&hills, 0) == 0);
    assert!(tower.tiles.rows() > tower.tiles.cols() && climb(&tower) > 40);
    assert_eq!(rock_in(&islands, islands.tiles.rows() - 1), 0);
    assert!(climb(&cave) < -25 && rock_in(&cave, 0) == cave.tiles.cols() as usize);
    assert!(count_tiles(&flooded, |tile| tile.water) > 500 && rock_in(&flooded, 0) > 0);
    assert!(cell_of(&sea, "key").row > cell_of(&sea, "hero").row + 15 && rock_in(&sea, 0) == 0);
    let [hero, lock, door] = ["hero", "lock", "door"].map(|kind| cell_of(&ring, kind).col);
    assert!(hero < lock && lock < door && door < hero + 25);
    let floors = spiral.things.iter().map(|thing| thing.sprite().down().quarters());
    assert!(BTreeSet::from_iter(floors).len() >= 3);
}

#[test]
fn a_clumsy_solver_wins_an_easy_level_and_only_a_deft_one_a_very_hard_one() {
    let clumsy = |ticks| Task { clumsiness: Ticks(ticks), ..Task::default() };
    assert!(wins(&spell("A tiny easy tomb", 1), clumsy(24)));
    let hard = spell("A tiny, very hard tomb", 1);
    assert!(wins(&hard, Task::default()) && !wins(&hard, clumsy(18)));
}

#[test]
fn every_gem_of_a_spelled_level_can_be_had_and_a_whole_search_finds_no_trap() {
    let level = spell("A tiny tower of springs", 1);
    assert!(wins(&level, Task { gems: true, ..Task::default() }));
    let mut finder = Finder::new(&level, Options::default()).unwrap();
    assert!((0..ROUNDS).any(|_| !finder.advance()), "the search did not end");
    assert!(finder.coverage().has_won && finder.traps().is_empty());
}

#[test]
fn a_bomb_cannot_be_pushed_out_of_its_piece() {
    let level = draft("a tiny hard mine with bombs");
    let bomb = cell_of(&level, "bomb");
    let is_rock = |cell: Cell| level.tiles.get(cell) == Tile::SOLID;
    for side in [Dir::Left, Dir::Right] {
        let row = (0..20).map(|steps| bomb.offset(side.vec() * steps));
        let floor = Vec::from_iter(row.take_while(|&cell| !is_rock(cell)));
        assert!(floor.len() < 20 && floor.iter().all(|cell| is_rock(cell.step(Dir::Down))));
    }
}

#[test]
fn threads_letter_case_and_spacing_do_not_change_the_level_and_a_letter_does() {
    let level = spell("tiny hill", 1).hash();
    assert_eq!(spell(" TINY\tHill\n", 3).hash(), level);
    assert_ne!(draft("tiny hills").hash(), draft("tiny hill").hash());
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
        let said = output_of(desk.command(HBF).args(["generate", " ", "-o", file]));
        assert!(String::from_utf8(said.stderr).unwrap().contains(cause), "{file}");
    }
}
