//! The edges of the map.

use crate::scene::*;

#[test]
fn the_sides_are_walls_and_a_jump_may_pass_the_top() {
    let mut scene = scene("", &["@.", "##"]);
    assert!(scene.hold(20, JUMP | LEFT).hero().rect().bottom() < 0);
    assert_eq!(
        (scene.hero().rect().x, scene.hold(60, RIGHT).hero().rect().right(), scene.deaths()),
        (0, 32, 0)
    );
}

#[test]
fn falling_up_out_of_the_map_is_death() {
    let mut scene = scene("u = { kind = 'gravity', direction = 'up' }", &["@u.", "###"]);
    assert_eq!(scene.hold(40, RIGHT).deaths(), 1);
}
