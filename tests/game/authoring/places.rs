//! What a sketch says beyond one character a cell, and writing over one that an author typed.

use bb_engine::prelude::*;
use hbf::authoring::{revise_sketch, to_sketch};
use hbf::level::{Level, campaign, terrain_named};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::scene::level;

fn all_of(level: &Level) -> impl PartialEq + std::fmt::Debug + use<> {
    let things = level.things.iter().map(|it| (it.kind.name, it.area, it.values().to_vec()));
    (level.hash(), level.about.clone(), Vec::from_iter(things))
}

#[test]
fn every_campaign_level_is_the_same_as_a_sketch() {
    for number in 1..=campaign::files().len() {
        let map = campaign::level(&number.to_string()).unwrap();
        let sketch = level(&to_sketch(&map).unwrap()).unwrap();
        assert_eq!(all_of(&sketch), all_of(&map), "{number}");
    }
}

#[test]
fn places_put_things_off_the_grid_and_water_behind_terrain() {
    let header =
        "[legend]\ng = 'gravity'\n[places]\ng = [[1, 0, 2, 1.5]]\nk = [[2.25, 0]]\n'~' = [[2, 0]]";
    let level = level(&format!("{header}\n---\n@.H.\n####")).unwrap();
    let area = |kind| level.things.iter().find(|it| it.kind.name == kind).unwrap().area;
    assert_eq!(
        [area("gravity"), area("key")],
        [Rect::new(16, 0, 32, 24), Rect::new(36, 0, 16, 16)]
    );
    let ladder = level.tiles.get(Cell { col: 2, row: 0 });
    assert_eq!(ladder, Tile { water: true, ..Tile::of(Shape::Ladder) });
}

#[test]
fn a_faulty_place_is_named_with_its_line() {
    for (line, cause) in [
        ("q = [[1, 0]]", "no meaning"),
        ("k = [1, 0]", "[column, row]"),
        ("k = [[1, 0, -1, 1]]", "[column, row]"),
        ("k = [[1e30, nan]]", "[column, row]"),
        ("H = [[9, 0]]", "not within the grid"),
    ] {
        let said = level(&format!("[places]\n{line}\n---\n@..\n###")).err().unwrap();
        assert!(said.starts_with("a.txt:2: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn any_terrain_wet_or_dry_with_things_anywhere_is_the_same_as_a_sketch() {
    let open =
        [Shape::Empty; 20].into_iter().chain([Shape::Ladder]).chain(Dir::ALL.map(Shape::OneWay));
    let tiles = open.chain(Shape::solids()).map(Tile::of).chain(terrain_named("dirt"));
    let cells = vec((select(Vec::from_iter(tiles)), any::<bool>()), 24);
    proptest!(ProptestConfig::with_cases(64), |(cells in cells, moves in vec(-2..3, 3))| {
        let mut drawn = level("@.......\n........\n.k.k..$.\n........\n........").unwrap();
        for (at, (tile, water)) in (0..).zip(cells) {
            drawn.tiles.set(Cell { col: at % 8, row: 2 + at / 8 }, Tile { water, ..tile });
        }
        drawn.things[1..].iter_mut().zip(moves).for_each(|(thing, by)| thing.area.x += 3 * by);
        prop_assert_eq!(all_of(&level(&to_sketch(&drawn).unwrap()).unwrap()), all_of(&drawn));
    });
}

#[test]
fn writing_over_a_sketch_keeps_its_comments_and_its_own_characters() {
    let old = "# By Ada\nname = 'Hill' # for now\n\n[legend]\n# Slow ones\nZ = 'mummy' # first\n\
        Q = 'bat'\n[places]\nk = [[0.5, 0]]\n# The end\n---\n@.Z.\n####\n";
    let new = "name = 'Dale'\ndark = true\n[legend]\nm = 'mummy'\nt = 'tom'\n[places]\nD = [[1, 0]]\n---\n@Hmt\n####";
    let revised = "# By Ada\ndark = true\nname = \"Dale\" # for now\n\n[legend]\n# Slow ones\nZ = 'mummy' # first\n\
        Q = 'bat'\nt = \"tom\"\n[places]\nD = [[1, 0]]\n# The end\n---\n@HZt\n####\n";
    assert_eq!(revise_sketch(&level(new).unwrap(), old).unwrap(), revised);
    for same in [old, "@.D\n###\n"] {
        assert_eq!(revise_sketch(&level(same).unwrap(), same).unwrap(), same);
    }
    let within = "[places]\nk = [\n[0.5, 0], # here\n]\n---\n@.\n##";
    assert_eq!(revise_sketch(&level(within).unwrap(), within), None);
}
