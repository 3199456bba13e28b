//! Gravity zones.

use bb_engine::prelude::*;

use crate::scene::*;

fn room(direction: &str, actor: &str) -> Scene {
    let legend = format!("g = {{ kind = 'gravity', direction = '{direction}' }}\nm = 'mummy'");
    let (air, wall) = (".........", "#########");
    scene(&legend, &[wall, air, air, actor, "....g....", air, air, air, air, wall])
}

#[test]
fn a_zone_sets_gravity_until_the_next_and_the_sprite_lands_upright() {
    for (direction, gravity, size) in [
        ("up", Gravity::Up, ivec2(10, 14)),
        ("left", Gravity::Left, ivec2(14, 10)),
        ("right", Gravity::Right, ivec2(14, 10)),
    ] {
        let mut scene = room(direction, "....@....");
        scene.until(NONE, |scene| scene.hero().gravity() == gravity);
        let tilts = scene
            .clone()
            .watch(100, NONE, |scene| (scene.hero().tilt().abs(), scene.hero().on_ground()));
        assert!(tilts.windows(2).all(|pair| pair[1].0 <= pair[0].0));
        assert!(
            tilts.iter().filter(|(tilt, _)| *tilt > 0.05 && *tilt < tilts[0].0 - 0.05).count() > 3,
            "{direction}"
        );
        assert_eq!(tilts.iter().find(|(_, landed)| *landed), Some(&(0.0, true)));
        assert_eq!((scene.wait(100).hero().gravity(), scene.hero().rect().size()), (gravity, size));
    }
}

#[test]
fn buttons_stay_true_to_the_screen() {
    for (direction, button, way) in [
        ("up", RIGHT, Dir::Right),
        ("left", DOWN, Dir::Down),
        ("right", UP, Dir::Up),
        ("none", LEFT, Dir::Left),
    ] {
        let mut scene = room(direction, "....@....");
        let start = scene.wait(100).hero().rect().min();
        let moved = scene.hold(20, button).hero().rect().min() - start;
        assert_eq!(moved.signum(), way.vec(), "{direction}");
    }
}

#[test]
fn a_jump_is_the_same_in_every_gravity() {
    let legend = |gravity| format!("h = {{ kind = 'hero', gravity = '{gravity}' }}");
    let (air, wall) = (".........", "#########");
    for gravity in ["down", "up", "left", "right"] {
        let mut scene = scene(&legend(gravity), &[wall, air, air, "....h....", air, air, wall]);
        let start = scene.wait(60).hero().rect();
        let heights = scene.watch(40, JUMP, |scene| scene.hero().offset_to(start).y as i32);
        assert_eq!(heights.into_iter().max(), Some(54), "{gravity}");
    }
}

#[test]
fn enemies_obey_zones_and_pick_ups_do_not() {
    let legend = "g = { kind = 'gravity', direction = 'up' }\nm = 'mummy'";
    let mut scene = scene(legend, &["########", ".....k#.", "......#.", "m.g...#@", "########"]);
    let key = scene.the("key").rect();
    scene.wait(60);
    assert_eq!((scene.the("mummy").gravity(), scene.the("mummy").rect().y), (Gravity::Up, 16));
    assert_eq!(scene.the("key").rect(), key);
}

#[test]
fn a_body_across_two_zones_does_not_flicker() {
    let legend = "d = { kind = 'gravity', direction = 'down' }\nn = { kind = 'gravity', direction = 'none' }";
    let mut scene = scene(legend, &["@dddnnn", "#######"]);
    let mut gravities = scene.watch(50, RIGHT, |scene| scene.hero().gravity());
    gravities.dedup();
    assert_eq!(gravities, [Gravity::Down, Gravity::None]);
}
