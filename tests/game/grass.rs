//! Grass.

use bb_engine::prelude::*;

use crate::scene::*;

/// How far to the right its top is drawn.
fn top(scene: &Scene) -> i32 {
    let (id, grass) = (scene.id("grass"), scene.the("grass"));
    scene.world.distortion(id).unwrap().offset(10, 10, grass.look.age) * grass.facing.sign() as i32
}

#[test]
fn grass_sways_through_a_distortion() {
    let tops = scene("g = 'grass'", &["@..g", "####"]).watch(200, NONE, top);
    assert_eq!((tops.iter().min(), tops.iter().max()), (Some(&-1), Some(&1)));
}

#[test]
fn grass_bends_the_way_that_a_sprite_passes_and_springs_back() {
    for facing in ["left", "right"] {
        let legend = format!("g = {{ kind = 'grass', facing = '{facing}' }}");
        let mut scene = scene(&legend, &["@..g...", "#######"]);
        assert!(scene.watch(60, RIGHT, top).iter().any(|&top| top >= 4));
        assert!(scene.watch(60, LEFT, top).iter().any(|&top| top <= -4));
        assert!(scene.wait(60).watch(130, NONE, top).iter().all(|top| top.abs() <= 1));
    }
}

#[test]
fn grass_stops_no_arrow() {
    let mut scene = scene("g = 'grass'", &["@.g.........", "############"]);
    assert!(scene.hold(1, SHOOT).wait(20).the("arrow").vel != Vec2::ZERO);
}
