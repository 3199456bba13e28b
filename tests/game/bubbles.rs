//! Bubbles, and riding them.

use crate::scene::*;

fn tall(legend: &str, bottom: &[&str]) -> Scene {
    scene(legend, &[&["."; 30], bottom].concat())
}

fn riding(scene: &Scene) -> bool {
    scene.hero().carrier().is_some()
}

#[test]
fn a_lone_bubble_waits_until_it_is_stood_on() {
    let mut scene = tall("", &["@.o", "###"]);
    let home = scene.the("bubble").rect();
    assert_eq!(scene.wait(600).hold(30, RIGHT).the("bubble").rect(), home);
    assert!(scene.hero().rect().overlaps(home), "it is solid only from above");
    scene.until(JUMP, riding);
    assert_eq!(scene.wait(59).the("bubble").rect().y, home.y - 48);
}

#[test]
fn the_hero_and_enemies_ride_a_bubble_and_observe_it() {
    for (rider, row) in [("hero", "@.."), ("mummy", "m.@")] {
        let mut scene = tall("m = 'mummy'", &[row, "o..", "###"]);
        let (bubble, start) = (scene.id("bubble"), scene.the(rider).rect());
        for _ in 0..100 {
            scene.wait(2);
            assert_eq!(scene.the(rider).rect().bottom(), scene.the("bubble").rect().y);
        }
        assert!(scene.the(rider).rect().y < start.y - 150);
        assert!(scene.world.watchers(bubble).eq([scene.id(rider)]));
    }
}

#[test]
fn a_rider_falls_in_the_tick_its_bubble_pops() {
    let mut scene = tall("o = { kind = 'bubble', lifetime = 2 }", &["@", "o", "#"]);
    let bubble = scene.id("bubble");
    assert!(riding(scene.wait(119)));
    assert_eq!(scene.until(NONE, |scene| !scene.world.is_alive(bubble)), 1);
    assert_eq!((scene.hero().ground(), scene.hero().look.animation.as_str()), (None, "fall"));
}

#[test]
fn a_bubble_pops_before_it_would_crush_its_rider() {
    let mut scene = scene("", &["#", ".", "@", "o", "#"]);
    scene.until(NONE, |scene| scene.showed("pop"));
    assert_eq!((scene.hero().rect().y, scene.deaths()), (16, 0));
}

#[test]
fn a_bubble_collides_with_solid_tiles_and_a_new_one_grows_in_its_place() {
    let mut scene = scene("", &["#..", "...", "...", "@..", "o..", "###"]);
    let (bubble, home) = (scene.id("bubble"), scene.the("bubble").rect());
    scene.wait(2).hold(20, RIGHT).until(NONE, |scene| scene.world[bubble].rect().y == 16);
    assert!(scene.until(NONE, |scene| !scene.world.is_alive(bubble)) <= 2);
    assert_eq!((scene.wait(100).count("bubble"), scene.the("bubble").rect()), (1, home));
}

#[test]
fn an_arrow_pops_a_bubble() {
    let mut scene = scene("", &["@...o...", "########"]);
    let bubble = scene.id("bubble");
    scene.hold(12, SHOOT);
    assert_eq!((scene.world.is_alive(bubble), scene.count("arrow")), (false, 0));
}

#[test]
fn a_jump_from_a_bubble_gains_its_speed() {
    let take_off = |scene: &mut Scene| scene.wait(10).hold(1, JUMP).hero().vel.y;
    let gain = take_off(&mut tall("", &["@", "#"])) - take_off(&mut tall("", &["@", "o", "#"]));
    assert!((gain - 0.8).abs() < 0.001, "{gain}");
}

#[test]
fn a_source_blows_bubbles_for_ever_and_the_sprite_count_stays_bounded() {
    for roof in [".", "####"] {
        let mut scene = scene("b = 'bubble_source'", &[roof, "@.b", "####"]);
        let counts = scene.watch(6000, NONE, |scene| scene.count("bubble"));
        assert!(counts.iter().all(|&count| count <= 5));
        assert!(counts[5900..].iter().any(|&count| count > 0));
    }
}

#[test]
fn a_blown_bubble_carries_whoever_drops_on_it() {
    let mut scene = tall("b = 'bubble_source'", &["@b.", "###"]);
    scene.hold(7, RIGHT).wait(5).until(JUMP, riding);
    assert!(scene.wait(200).hero().rect().y < 20 * 16);
}

#[test]
fn a_rider_boards_a_rising_bubble_once_and_not_in_every_tick() {
    let mut scene = tall("", &["@", "o", "#"]);
    let cues = scene.wait(5).watch(60, NONE, |scene| scene.world.events().len());
    assert_eq!((cues.iter().sum::<usize>(), riding(&scene)), (0, true));
}
