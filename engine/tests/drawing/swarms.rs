//! A swarm's members, drawn with the world's sprites.

use bb_engine::files::Memory;
use bb_engine::prelude::*;
use serde_json::json;

use crate::art::{blank, image, ink, list_of, png, seen, strip, world};

/// A sheet whose two frames of 3 x 1 px last three ticks each.
fn files() -> Memory {
    let meta = json!({"frameTags": [{"name": "idle", "from": 0, "to": 1}]});
    let files = Memory::default().with("gnat.json", strip(ivec2(3, 1), &[50, 50], meta));
    files.with("gnat.png", png(&image("abcdef")))
}

fn gnats() -> (World<()>, SwarmId) {
    let mut world = world("");
    let id = world.add_swarm(Swarm::new("gnat", 1, 1));
    world.swarms[id].spawn(Member::new(vec2(1.5, 0.5), Vec2::ZERO));
    (0..3).for_each(|_| world.step(Buttons::NONE));
    world.swarms[id].spawn(Member::new(vec2(1.5, 1.5), Vec2::NEG_X));
    world.swarms[id].spawn(Member::new(vec2(5.5, 1.5), Vec2::X));
    world.swarms[id].extend((0..1000).map(|n| Member::new(vec2(n as f32, 50.0), Vec2::ZERO)));
    (world, id)
}

#[test]
fn members_play_from_their_birth_face_their_way_and_are_culled_by_their_pictures() {
    let (world, mut list) = (gnats().0, list_of(files(), 5, 2));
    list.sprites(&world);
    assert_eq!((seen(&mut list), list.quad_count()), ("def.. cba.a".into(), 3));
}

#[test]
fn a_swarm_that_is_not_visible_can_be_drawn_with_poses_of_the_games_own() {
    let ((mut world, id), mut list) = (gnats(), list_of(files(), 5, 2));
    world.swarms[id].visible = false;
    list.sprites(&world);
    list.boxes(&world);
    assert_eq!(list.quad_count(), 0);
    list.swarm_with(&world.swarms[id], |gnat, pose| {
        if gnat.vel.x < 0.0 { pose.silhouette(ink('x')) } else { pose }
    });
    assert_eq!(seen(&mut list), "def.. xxx.a");
}

#[test]
fn with_no_art_members_are_their_boxes() {
    let mut list = blank(5, 2);
    list.boxes(&gnats().0);
    assert_eq!((seen(&mut list), list.quad_count()), (".?... .?...".into(), 2));
}
