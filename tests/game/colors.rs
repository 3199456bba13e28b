//! Colour blocks and their switches.

use bb_engine::prelude::*;
use hbf::rules::Hue;

use crate::scene::*;

const LEGEND: &str = "b = 'color_block'\nG = 'color_switch'\nm = 'mummy'
g = { kind = 'color_block', color = 'gold' }
v = { kind = 'color_block', color = 'violet' }
B = { kind = 'color_switch', color = 'blue' }
V = { kind = 'color_switch', color = 'violet', on = true }";

fn solid(scene: &Scene) -> Vec<bool> {
    let blocks = scene.world.find_all("color_block");
    blocks.map(|id| scene.world[id].surface == Surface::Solid).collect()
}

#[test]
fn a_switch_that_is_hit_or_shot_makes_its_colour_solid_and_the_others_not() {
    let mut scene = scene(LEGEND, &["bgv", "B..@...G", "########"]);
    assert_eq!(solid(&scene), [true, false, false]);
    assert_eq!(solid(scene.hold(1, SHOOT).wait(20)), [false, true, false]);
    assert_eq!(scene.world.state.hue, Hue::Gold);
    assert_eq!(solid(scene.hold(40, LEFT)), [true, false, false]);
    assert_eq!(scene.hold(1, RETRY).world.state.hue, Hue::Blue);
}

#[test]
fn with_no_properties_a_block_bars_the_way_and_a_switch_opens_it() {
    let mut scene = scene(LEGEND, &["G.@.b.", "######"]);
    assert_eq!(scene.hold(40, RIGHT).hero().rect().right(), 64);
    assert_eq!(scene.hold(40, LEFT).hold(60, RIGHT).hero().rect().right(), 96);
}

#[test]
fn a_switch_that_is_on_sets_the_first_colour() {
    assert_eq!(solid(&scene(LEGEND, &["bgv", "@.V", "###"])), [false, false, true]);
}

#[test]
fn a_block_never_turns_solid_on_a_body_and_does_as_soon_as_it_is_clear() {
    let mut scene = scene(LEGEND, &["@g...G", "######"]);
    scene.hold(6, RIGHT).hold(1, SHOOT).wait(60);
    assert_eq!((scene.world.state.hue, solid(&scene)), (Hue::Gold, vec![false]));
    scene.until(RIGHT, |scene| scene.hero().rect().x >= 32);
    assert_eq!(solid(&scene), [true]);
}

#[test]
fn a_block_that_opens_drops_the_enemy_on_it() {
    let mut scene = scene(LEGEND, &["....m", "@G#.b.", "######"]);
    assert_eq!(scene.wait(30).the("mummy").rect().bottom(), 16);
    scene.hold(1, SHOOT).until(NONE, |scene| scene.the("mummy").rect().bottom() == 32);
}
