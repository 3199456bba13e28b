//! Droids, eyes and their lasers.

use bb_engine::prelude::*;

use crate::machines::plays;
use crate::scene::*;

const LEGEND: &str =
    "d = 'droid'\ne = 'eye'\nh = 'hover'\nt = { kind = 'titan', speed = 0.5 }\nm = 'mummy'
g = { kind = 'droid', speed = 0, every = 0, facing = 'left' }";

fn laser_is(animation: &str) -> impl Fn(&Scene) -> bool {
    move |scene| {
        scene.world.find("laser").is_some_and(|id| scene.world[id].look.animation == animation)
    }
}

#[test]
fn a_droid_patrols_and_stops_to_fire_a_level_laser() {
    let mut scene = scene(LEGEND, &["@#d...............", "##################"]);
    assert_eq!(plays(&mut scene.clone(), "droid", 240)[1..], ["walk", "aim", "fire", "walk"]);
    scene.until(NONE, laser_is("warn"));
    let stood = scene.the("droid").rect();
    scene.until(NONE, laser_is("fire"));
    let beam = Rect::between(ivec2(stood.right() - 1, 9), ivec2(18 * 16, 10));
    assert_eq!((scene.the("droid").rect(), scene.the("laser").rect()), (stood, beam));
}

#[test]
fn a_droids_laser_kills_enemies_too_but_no_titan() {
    let legend = format!("{LEGEND}\nx = {{ kind = 'droid', speed = 0, every = 0.5 }}");
    let mut scene =
        scene(&legend, &[".#...............", "@#x..t......mh.e.", "#################"]);
    let kinds = ["droid", "titan", "hover", "eye"];
    scene.until(NONE, laser_is("warn"));
    assert_eq!((kinds.map(|kind| scene.count(kind)), scene.count("mummy")), ([1; 4], 1));
    scene.until(NONE, laser_is("fire"));
    assert_eq!((kinds.map(|kind| scene.count(kind)), scene.count("mummy")), ([1, 1, 0, 0], 0));
}

#[test]
fn an_eyes_laser_kills_the_enemy_between_it_and_the_hero() {
    let legend = "e = 'eye'\nm = { kind = 'mummy', speed = 0.5, jumps = false }";
    let mut scene = scene(legend, &["@..m....e", "#########"]);
    scene.until(NONE, laser_is("warn"));
    assert_eq!((scene.count("mummy"), scene.deaths()), (1, 0));
    scene.until(NONE, laser_is("fire"));
    assert_eq!((scene.count("mummy"), scene.count("eye"), scene.deaths()), (0, 1, 1));
}

#[test]
fn an_eye_tracks_locks_its_aim_and_rests() {
    let mut scene = scene(LEGEND, &["......e", ".......", ".......", "..@....", "#######"]);
    scene.until(NONE, laser_is("warn"));
    assert_eq!(scene.clone().wait(60).deaths(), 1);
    let line = scene.the("laser").rect();
    scene.wait(18).until(RIGHT, laser_is("fire"));
    assert_eq!(scene.the("laser").rect(), line);
    assert_eq!(plays(&mut scene, "eye", 125), ["charge", "shut", "idle", "open", "charge"]);
    assert_eq!(scene.deaths(), 0);
}

#[test]
fn a_jump_clears_a_level_laser_after_any_ordinary_time_to_react() {
    let mut scene = scene(LEGEND, &["@......g", "########"]);
    scene.until(NONE, laser_is("warn"));
    assert_eq!(scene.clone().wait(60).deaths(), 1);
    for reaction in 9..=29 {
        assert_eq!(scene.clone().wait(reaction).hold(60, JUMP).deaths(), 0, "{reaction}");
    }
}

#[test]
fn tiles_dirt_and_solid_sprites_stop_a_laser() {
    for gun in ["e", "g"] {
        for cover in ["tile", "dirt", "sprite"] {
            let mut scene = scene(LEGEND, &[&format!("@..s...{gun}"), "########"]);
            let spring = scene.id("spring");
            scene.world.place(spring, Rect::new(48, -64, 16, 16));
            scene.until(NONE, laser_is("warn"));
            let (world, cell) = (&mut scene.world, Rect::new(48, 0, 16, 16));
            match cover {
                "tile" => world.tiles.set(Cell { col: 3, row: 0 }, Tile::SOLID),
                "dirt" => {
                    world.terrain = Terrain::new(128, 32);
                    world.terrain.add(cell);
                }
                _ => {
                    world.place(spring, cell);
                    world[spring].surface = Surface::Solid;
                }
            }
            scene.until(NONE, laser_is("fire"));
            assert!((63..=64).contains(&scene.the("laser").rect().x), "{gun} {cover}");
            assert!(!scene.wait(20).watch(300, NONE, laser_is("warn")).contains(&true));
            assert_eq!(scene.deaths(), 0, "{gun} {cover}");
        }
    }
}

#[test]
fn a_shot_dies_with_its_gun() {
    let mut scene = scene(LEGEND, &["@....e", "######"]);
    scene.until(NONE, laser_is("warn"));
    let eye = scene.id("eye");
    scene.world.kill(eye);
    assert_eq!((scene.count("laser"), scene.wait(60).deaths()), (0, 0));
}

#[test]
fn a_droid_on_a_wall_fires_along_the_wall() {
    let legend = "d = { kind = 'droid', gravity = 'left', facing = 'down', speed = 0 }";
    let mut scene = scene(legend, &["d.", "..", "..", "..", "@.", "##"]);
    scene.until(NONE, laser_is("fire"));
    let beam = scene.the("laser").rect();
    assert_eq!((beam.x, beam.w, beam.bottom(), scene.deaths()), (6, 1, 80, 1));
}
