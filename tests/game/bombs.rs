//! Bombs, and the dirt that they dig.

use bb_engine::prelude::*;

use crate::scene::*;

const LEGEND: &str = "b = 'bomb'\ne = { kind = 'eye', range = 1 }
m = { kind = 'mummy', speed = 0.5, jumps = false }\nu = { kind = 'gravity', direction = 'up' }";
const FIELD: [&str; 8] = [
    "...........",
    "@....b.....",
    "%%%%%%%%%%%",
    "%%%%%%%%%%%",
    "%%%%%%%%%%%",
    "%%%%%%%%%%%",
    "%%%%%%%%%%%",
    "###########",
];

fn shows(animation: &str) -> impl Fn(&Scene) -> bool {
    move |scene| scene.the("bomb").look.animation == animation
}

fn set_off(scene: &mut Scene) {
    scene.hold(1, SHOOT).until(NONE, shows("blast"));
}

/// How far the ground under the bomb's place in `FIELD` has sunk.
fn hole(scene: &Scene) -> i32 {
    scene.world.first_solid(Rect::new(87, 30, 2, 2), Dir::Down, 200).unwrap().distance
}

#[test]
fn dirt_is_terrain_that_the_hero_stands_on_and_no_tile() {
    let mut scene = scene(LEGEND, &["@...", "%%#%", "####"]);
    assert_eq!(scene.wait(5).hero().ground(), Some(Obstacle::Terrain));
    let cells = [0, 1, 2, 3].map(|col| Rect::new(col * 16, 16, 16, 16));
    assert_eq!(cells.map(|cell| scene.world.terrain.is_solid(cell)), [true, true, false, true]);
    assert_eq!(cells.map(|cell| scene.world.tiles.is_solid(cell)), [false, false, true, false]);
}

#[test]
fn an_arrow_lights_a_bomb_whose_fuse_burns_down_before_a_new_one_grows() {
    let mut scene = scene(LEGEND, &["@....b.", "#######"]);
    let first = scene.wait(300).the("bomb").clone();
    let mut seen =
        scene.hold(1, SHOOT).watch(220, NONE, |scene| scene.the("bomb").look.animation.as_str());
    seen.dedup();
    assert_eq!(seen, ["idle", "lit", "short", "hot", "blast", "grow", "idle"]);
    assert_eq!((scene.count("bomb"), scene.the("bomb").rect()), (1, first.rect()));
    assert_ne!(scene.the("bomb").serial(), first.serial());
}

#[test]
fn a_bomb_digs_a_round_hole_in_dirt_and_none_in_ground() {
    let mut scene = scene(LEGEND, &["....%%%", "@....b%", "####%#%", "%%%%%%%", "%%%%%%%"]);
    let (before, centre) = (scene.clone(), scene.the("bomb").rect().middle());
    set_off(&mut scene);
    for pixel in (0..80).flat_map(|y| (0..112).map(move |x| Rect::new(x, y, 1, 1))) {
        let expected = match pixel.middle().distance(centre) {
            ..32.0 => before.world.tiles.is_solid(pixel),
            35.0.. => before.world.is_solid(pixel),
            _ => continue,
        };
        assert_eq!(scene.world.is_solid(pixel), expected, "{pixel:?}");
    }
}

#[test]
fn a_blast_hurts_all_near_it_and_nothing_further_off() {
    let rows = [".....oe....", "@....b.m#.m", "###########"];
    let mut scene = scene(LEGEND, &rows);
    let bubble = scene.id("bubble");
    set_off(&mut scene);
    assert_eq!((scene.count("mummy"), scene.count("eye"), scene.deaths()), (1, 0, 0));
    assert!(!scene.world.is_alive(bubble));

    let mut close = crate::scene::scene(LEGEND, &["@b", "##"]);
    set_off(&mut close);
    assert_eq!(close.deaths(), 1);
}

#[test]
fn a_blast_sets_off_the_next_bomb_and_the_chain_ends() {
    let mut scene = scene(LEGEND, &["@....b.b.b....b", "###############"]);
    let bombs: Vec<_> = scene.world.find_all("bomb").collect();
    set_off(&mut scene);
    scene.wait(50);
    let left: Vec<_> = bombs.iter().map(|&bomb| scene.world.is_alive(bomb)).collect();
    assert_eq!(left, [false, false, false, true]);
    assert!(!scene.watch(300, NONE, |scene| scene.showed("explosion")).contains(&true));
    assert_eq!(scene.count("bomb"), 4);
}

#[test]
fn a_laser_lights_a_bomb() {
    let mut scene = scene("b = 'bomb'\ne = 'eye'", &["@...b...e", "#########"]);
    assert!(scene.watch(100, NONE, shows("lit")).contains(&true));
}

#[test]
fn the_hero_pushes_a_bomb_and_walks_through_one_that_a_wall_has_stopped() {
    let mut scene = scene(LEGEND, &["@.b....#", "########"]);
    scene.hold(90, RIGHT);
    assert_eq!((scene.the("bomb").rect().right(), scene.hero().rect().right()), (112, 112));
    assert_eq!(scene.hold(30, LEFT).the("bomb").rect().right(), 112);
}

#[test]
fn he_digs_down_from_the_rim_and_can_jump_out_of_one_crater() {
    let mut scene = scene(LEGEND, &FIELD);
    set_off(&mut scene);
    scene.until(NONE, shows("held"));
    let mut inside = scene.clone();
    inside.until(RIGHT, |scene| scene.hero().rect().bottom() > 48);
    inside.until(RIGHT, |scene| scene.hero().on_ground());
    assert_eq!(inside.hold(60, RIGHT | JUMP).hero().rect().bottom(), 32);

    let first = hole(&scene);
    set_off(&mut scene);
    assert_eq!((first, hole(&scene) > first + 20, scene.deaths()), (26, true, 0));
}

#[test]
fn a_floating_bomb_comes_down_to_a_hero_who_is_deep_in_its_hole() {
    let mut scene = scene(LEGEND, &FIELD);
    set_off(&mut scene);
    scene.world.terrain.remove(Rect::new(56, 32, 64, 80));
    scene.until(NONE, shows("held"));
    assert!(shows("held")(scene.wait(300)));
    let hero = scene.world.state.hero;
    scene.world.place(hero, Rect::new(58, 98, 10, 14));
    assert_eq!(scene.wait(60).the("bomb").rect().bottom(), 112);
}

#[test]
fn a_bomb_that_is_pushed_out_of_reach_comes_back_to_one_who_waits_at_its_place() {
    let mut scene = scene(LEGEND, &["@b...", "###.#", "###.#", "#####"]);
    let home = scene.the("bomb").rect();
    scene.until(RIGHT, |scene| scene.the("bomb").rect().x >= 48);
    assert_eq!(scene.wait(100).the("bomb").rect().bottom(), 48);
    assert_eq!(scene.wait(150).the("bomb").rect(), home);
}

#[test]
fn a_bomb_falls_obeys_zones_and_is_replaced_when_it_leaves_the_map() {
    let mut zoned = scene(LEGEND, &["###", "...", "..b", "@.u", "###"]);
    assert_eq!(zoned.wait(120).the("bomb").rect().y, 16);

    let mut lost = scene(LEGEND, &["@.b", "#.."]);
    let first = lost.id("bomb");
    lost.until(NONE, |scene| !scene.world.is_alive(first));
    assert_eq!((lost.count("bomb"), lost.the("bomb").rect().bottom()), (1, 16));
}

#[test]
fn a_retry_puts_the_dirt_back() {
    let mut scene = scene(LEGEND, &FIELD);
    set_off(&mut scene);
    assert_eq!((hole(&scene), hole(scene.hold(1, RETRY))), (26, 0));
}
