//! Platforms, and what a carrier does to a jump.

use bb_engine::prelude::*;
use hbf::level::Level;

use crate::scene::*;

const PLAIN: &str = "p = 'platform'\nm = 'mummy'\nb = 'color_block'";

/// The box that holds everywhere the platform goes in 20 seconds.
fn sweep(mut scene: Scene) -> Rect {
    let places = scene.watch(1200, NONE, |scene| scene.the("platform").rect());
    places[600..].iter().copied().reduce(Rect::union).unwrap()
}

fn load(map: &str) -> hbf::rules::World {
    let files = bb_engine::files::Memory::default().with("a.tmx", map);
    Level::load(std::sync::Arc::new(files), "a.tmx".as_ref()).unwrap().world(0)
}

fn sky(legend: &str) -> Scene {
    let rows = ["..............................", ".", ".", ".", "....@", "....p", ".", ".", "."];
    scene(legend, &rows)
}

#[test]
fn a_platform_bounces_between_walls_level_with_the_floor() {
    assert_eq!(sweep(scene(PLAIN, &["@.......", "#..p...#"])), Rect::new(16, 16, 96, 8));
    assert_eq!(sweep(scene(PLAIN, &["@.......", "#..p..b."])), Rect::new(16, 16, 80, 8));
}

#[test]
fn a_platform_bounces_between_its_limits_along_either_axis() {
    for (direction, swept) in [
        ("right", Rect::new(48, 80, 80, 8)),
        ("left", Rect::new(16, 80, 80, 8)),
        ("up", Rect::new(48, 48, 48, 40)),
        ("down", Rect::new(48, 80, 48, 40)),
    ] {
        let legend = format!("p = {{ kind = 'platform', direction = '{direction}', range = 2 }}");
        assert_eq!(sweep(sky(&legend)), swept, "{direction}");
    }
}

#[test]
fn a_platform_follows_a_path_and_keeps_its_rider() {
    for path in ["[[3, 0], [3, -2]]", "[[3, 0], [3, -2], [0, 0]]"] {
        let mut scene = sky(&format!("p = {{ kind = 'platform', width = 2, path = {path} }}"));
        assert_eq!(sweep(scene.clone()), Rect::new(64, 48, 80, 40));
        let offset = |scene: &Scene| scene.hero().rect().min() - scene.the("platform").rect().min();
        let start = offset(&scene);
        assert!(scene.watch(900, NONE, offset).iter().all(|&now| now == start), "{path}");
    }
}

#[test]
fn a_platform_carries_the_hero_and_enemies_in_every_gravity() {
    for (gravity, rows) in [
        ("down", ["......", "..r...", "..p...", "......", "......"]),
        ("up", ["......", "......", "..p...", "..r...", "......"]),
        ("left", ["......", "......", "..pr..", "......", "......"]),
        ("right", ["......", "......", ".rp...", "......", "......"]),
    ] {
        for (rider, other) in [("hero", "gem"), ("mummy", "hero")] {
            let legend = format!(
                "p = {{ kind = 'platform', width = 1, gravity = '{gravity}' }}
                 r = {{ kind = '{rider}', gravity = '{gravity}' }}\no = '{other}'"
            );
            let mut scene = scene(&legend, &[&rows[..], &["######", "o", "#"]].concat());
            let id = scene.id("platform");
            let ride = scene.wait(2).watch(400, NONE, |scene| scene.the(rider).clone());
            assert!(ride.iter().all(|rider| rider.carrier() == Some(id)), "{rider} {gravity}");
            let swept = ride.iter().map(Sprite::rect).reduce(Rect::union).unwrap();
            assert!(swept.size().max_element() > 64, "{rider} {gravity}");
        }
    }
}

#[test]
fn a_platform_turns_back_rather_than_crush_its_rider() {
    let legend = "p = { kind = 'platform', direction = 'up' }";
    let mut scene = scene(legend, &["#####", "#...#", "#.@.#", "#.p.#", "#...#", "#####"]);
    assert_eq!(sweep(scene.clone()), Rect::new(16, 30, 48, 50));
    assert_eq!(scene.wait(600).deaths(), 0);
}

#[test]
fn a_platform_beside_a_wall_spreads_only_where_there_is_room() {
    let rect = |row| scene(PLAIN, &["@", row]).the("platform").rect();
    assert_eq!(rect("#p...#"), Rect::new(16, 16, 48, 8));
    assert_eq!(rect("#.p#.."), Rect::new(16, 16, 32, 8));
}

#[test]
fn an_object_stretched_in_tiled_is_a_wide_platform_or_a_row_of_trap_doors() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="20" height="9" tilewidth="16" tileheight="16">
        <objectgroup id="1"><object id="1" type="hero" x="0" y="0" width="16" height="16"/>
        <object id="2" type="platform" x="32" y="48" width="79" height="8"/>
        <object id="3" type="trap_door" x="32" y="96" width="64" height="16"/></objectgroup></map>"#;
    let world = load(map);
    assert_eq!(world[world.find("platform").unwrap()].rect().size(), ivec2(80, 8));
    let doors = world.find_all("trap_door").map(|id| world[id].rect().min());
    assert!(doors.eq([32, 48, 64, 80].map(|x| ivec2(x, 96))));
}

#[test]
fn a_carriers_speed_is_added_to_a_jump() {
    let mut along = sky("p = { kind = 'platform', width = 1, speed = 6 }");
    let start = along.wait(5).hero().rect().x;
    along.hold(5, JUMP).until(JUMP, |scene| scene.hero().on_ground());
    assert!(along.hero().carrier().is_some() && along.hero().rect().x > start + 55);

    let rise = |speed| {
        let mut scene =
            sky(&format!("p = {{ kind = 'platform', direction = 'up', speed = {speed} }}"));
        let start = scene.wait(5).hero().rect().y;
        start - scene.watch(25, JUMP, |scene| scene.hero().rect().y).into_iter().min().unwrap()
    };
    assert!(rise(4) > rise(0) + 15, "{} against {}", rise(4), rise(0));
}

#[test]
fn a_carriers_speed_is_dropped_when_the_carrier_is_lost() {
    let mut scene = sky("p = { kind = 'platform', speed = 6 }");
    let platform = scene.wait(20).id("platform");
    scene.world.kill(platform);
    let start = scene.hero().rect();
    let end = scene.wait(10).hero().rect();
    assert!(end.x == start.x && end.y > start.y);
}
