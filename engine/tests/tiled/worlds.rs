//! Tiled's `.world` files.

use bb_engine::files::Memory;
use bb_engine::tiled::{Map, World};

use crate::scene::*;

const WORLD: &str = "maps/all.world";

fn places(files: &Memory) -> Vec<(String, i32, i32)> {
    let world = World::load(files, WORLD).unwrap();
    world.places().iter().map(|it| (it.name.clone(), it.position.x, it.position.y)).collect()
}

#[test]
fn each_map_has_its_place_and_is_read_only_when_it_is_asked_for() {
    let text = "{\"maps\": [{\"fileName\": \"level.tmx\", \"x\": -32, \"y\": 8},\n\
                {\"fileName\": \"rooms\\\\gone.tmj\"}]}";
    let files = with(&layer("", "1,0,0,0")).with(WORLD, text);
    assert_eq!(places(&files), [("level".into(), -32, 8), ("gone".into(), 0, 0)]);
    assert_eq!(painted(&Map::load_level(&files, WORLD, "Level").unwrap()), [(0, 0, 0)]);
    let fault = |name| Map::load_level(&files, WORLD, name).unwrap_err();
    assert_fault(&fault("gone"), WORLD, 2, "cannot read the map maps/rooms/gone.tmj");
    assert_fault(&fault("levl"), WORLD, 1, "did you mean `level`?");
}

#[test]
fn a_world_cannot_hold_itself_or_nothing() {
    let fault = |text: &str| Map::load(&with("").with(WORLD, text), WORLD).unwrap_err();
    assert_fault(
        &fault(r#"{"maps": [{"fileName": "all.world"}]}"#),
        WORLD,
        1,
        "holds a Tiled world",
    );
    assert_fault(&fault(r#"{"type": "world"}"#), WORLD, 1, "has 0 levels");
}

#[test]
#[cfg(feature = "world-patterns")]
fn a_pattern_places_the_files_of_its_folder_by_the_numbers_in_their_names() {
    let world = |pattern: &str| {
        let keys = r#""multiplierX": 100, "multiplierY": 50, "offsetX": 7"#;
        let text = format!("{{\"patterns\": [{{{keys},\n\"regexp\": {pattern:?}}}]}}");
        with("").with(WORLD, text).with("maps/r_2_-1.tmx", "").with("maps/r_00_3.tmx", "")
    };
    let found = places(&world(r"r_(\d+)_(-?\d+)\.tmx"));
    assert_eq!(found, [("r_00_3".into(), 7, 150), ("r_2_-1".into(), 207, -50)]);
    for (pattern, words) in [(r"r_(\d+)", "needs two groups"), ("(", "cannot be used")] {
        assert_fault(&World::load(&world(pattern), WORLD).err().unwrap(), WORLD, 2, words);
    }
}
