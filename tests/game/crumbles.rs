//! Blocks that crumble.

use bb_engine::prelude::*;

use crate::scene::*;

fn solid(scene: &Scene) -> usize {
    scene.world.find_all("crumble").filter(|&id| scene.world[id].surface == Surface::Solid).count()
}

#[test]
fn a_block_falls_half_a_second_after_he_lands_in_any_gravity_and_comes_back() {
    for gravity in ["down", "up", "left", "right"] {
        let legend = format!("c = 'crumble'\n'@' = {{ kind = 'hero', gravity = '{gravity}' }}");
        let rows = ["#######", "#.....#", "#..c..#", "#.c@c.#", "#..c..#", "#.....#", "#######"];
        let mut scene = scene(&legend, &rows);
        assert!((29..=31).contains(&scene.until(NONE, |it| solid(it) == 3)), "{gravity}");
        assert_eq!(scene.until(NONE, |it| solid(it) == 4), 150);
        assert!(scene.hero().on_ground() && scene.hero().carrier().is_none());
    }
}

#[test]
fn he_outruns_a_row_of_blocks_that_all_fall_behind_him() {
    let legend = "c = { kind = 'crumble', gone = 0 }\n[places]\nc = [[2, 1, 10, 1]]";
    let mut scene = scene(legend, &["@", "##..........##"]);
    assert_eq!(solid(&scene), 10);
    scene.hold(100, RIGHT).wait(200);
    assert_eq!((scene.count("crumble"), scene.deaths()), (0, 0));
}

#[test]
fn both_blocks_under_his_feet_fall_together() {
    let mut scene =
        scene("c = 'crumble'\n[places]\n'@' = [[0.5, 0]]", &["...", "cc.", "...", "###"]);
    assert_eq!(solid(scene.wait(34)), 0);
}

#[test]
fn a_block_does_not_come_back_on_a_body() {
    let mut scene = scene("c = 'crumble'", &["@..", "c..", "###"]);
    assert_eq!(solid(scene.wait(400)), 0);
    assert_eq!(solid(scene.hold(20, RIGHT)), 1);
}

#[test]
fn a_crate_sets_a_block_off_and_a_blast_breaks_one() {
    let mut laden = scene("c = 'crumble'\nx = 'crate'", &["@.x", "#.c", "###"]);
    assert_eq!(solid(laden.wait(40)), 0);
    let mut mined = scene("c = 'crumble'\nb = 'bomb'", &["@.....bc", "########"]);
    mined.until(SHOOT, |it| it.heard("explode"));
    assert_eq!(solid(&mined), 0);
}
