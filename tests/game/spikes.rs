//! Spikes.

use crate::scene::*;

fn shows(scene: &Scene, animation: &str) -> bool {
    scene.the("spike").look.animation == animation
}

#[test]
fn a_spike_hides_and_shows_and_warns_before_it_comes_out() {
    let mut seen = scene("", &["@.^", "###"])
        .watch(200, NONE, |scene| scene.the("spike").look.animation.as_str());
    seen.dedup();
    assert_eq!(seen, ["out", "sink", "hidden", "warn", "rise", "out"]);
}

#[test]
fn a_spike_kills_only_while_it_is_out() {
    let mut scene = scene("", &["@^", "##"]);
    assert_eq!(scene.clone().hold(20, RIGHT).deaths(), 1);
    scene.until(NONE, |scene| shows(scene, "hidden"));
    scene.until(RIGHT, |scene| shows(scene, "rise"));
    assert_eq!((scene.deaths(), scene.wait(10).deaths()), (0, 1));
}

#[test]
fn a_spike_can_hang_from_a_ceiling_or_stay_out() {
    let mut scene = scene(
        "x = { kind = 'spike', gravity = 'up', hides = false }",
        &["##", "xv", "..", "@.", "##"],
    );
    assert!(scene.world.find_all("spike").all(|spike| scene.world[spike].rect().y == 16));
    assert!(scene.watch(300, NONE, |scene| shows(scene, "out")).into_iter().all(|out| out));
    assert_eq!(scene.hold(15, JUMP).deaths(), 1);
}

#[test]
fn his_hurt_box_is_smaller_than_his_body() {
    let mut scene = scene("", &["@^", "##"]);
    let (hero, spike) = (scene.world.state.hero, scene.the("spike").rect());
    for (reach, deaths) in [(2, 0), (3, 1)] {
        let rect = bb_engine::geom::Rect { x: spike.x - 10 + reach, ..scene.hero().rect() };
        scene.world.place(hero, rect);
        assert_eq!(scene.wait(2).deaths(), deaths);
    }
}

#[test]
fn there_is_no_standing_between_two_flames_in_a_row() {
    let start = scene("x = { kind = 'flame', hides = false }", &["@...", ".xx.", "####"]);
    let (hero, flame) = (start.world.state.hero, start.world[start.id("flame")].rect());
    for x in flame.right() - 3..=flame.right() + 1 {
        let mut scene = start.clone();
        scene.world.place(hero, bb_engine::prelude::Rect::new(x, flame.bottom() - 14, 10, 14));
        assert_eq!(scene.wait(2).deaths(), 1, "at {x}");
    }
}
