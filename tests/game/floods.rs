//! Floods: water that rises and ebbs, and molten metal.

use bb_engine::prelude::*;
use hbf::rules::{Fate, Hbf};

use crate::scene::*;

/// A tank of 10 x 6 tiles over a floor, with this row at its foot.
fn tank(flood: &str, legend: &str, foot: &str) -> Scene {
    let legend =
        format!("{legend}\nF = {{ kind = 'flood', {flood} }}\n[places]\nF = [[0, 2, 10, 6]]");
    scene(&legend, &[".", ".", ".", ".", ".", ".", ".", foot, "####################"])
}

fn depth(scene: &Scene) -> i32 {
    scene.world.tiles.pools()[0].h
}

#[test]
fn a_flood_rises_while_its_needs_is_met_and_ebbs_to_its_low_mark_when_not() {
    let legend = "L = { kind = 'lever', sends = 'tide' }";
    let mut scene = tank("needs = 'tide', low = 1, speed = 2, ebb = 4", legend, "............@.L");
    assert_eq!(depth(scene.wait(60)), 16);
    scene.until(SHOOT, |it| depth(it) > 16);
    assert!((depth(scene.wait(60)) - 49).abs() <= 1);
    assert_eq!(depth(scene.wait(200)), 96);
    scene.until(SHOOT, |it| depth(it) < 96);
    assert!((depth(scene.wait(60)) - 31).abs() <= 1);
    assert_eq!(depth(scene.wait(60)), 16);
}

#[test]
fn a_flood_sends_its_signal_while_it_is_full_and_rises_any_way() {
    for (direction, half) in [
        ("up", Rect::new(0, 80, 160, 48)),
        ("down", Rect::new(0, 32, 160, 48)),
        ("right", Rect::new(0, 32, 48, 96)),
        ("left", Rect::new(112, 32, 48, 96)),
    ] {
        let flood = format!("direction = '{direction}', speed = 3.75, sends = 'full'");
        let mut scene = tank(&flood, "", "............@");
        let is_full =
            |it: &Scene| it.world.state.signals.all().all(|s| it.world.state.signals.is_on(s));
        assert_eq!(scene.wait(48).world.tiles.pools(), [half]);
        assert!(!is_full(&scene) && is_full(scene.wait(120)));
    }
}

#[test]
fn he_swims_up_with_a_flood_and_drowns_if_he_stays_under() {
    let mut scene = tank("speed = 2", "", "..@");
    let swimmer = scene.clone().hold(240, UP).clone();
    assert!(swimmer.hero().rect().y < 36 && swimmer.world.state.air == Hbf::FULL_AIR);
    let lasted = scene.until(NONE, |it| it.world.state.fate == Fate::Dying);
    assert!((720..760).contains(&lasted), "{lasted}");
}

#[test]
fn a_crate_rides_a_flood_with_the_hero_on_it_even_a_hot_one() {
    for flood in ["speed = 2", "speed = 3, hot = true"] {
        let legend =
            format!("c = 'crate'\nF = {{ kind = 'flood', {flood} }}\n[places]\nF = [[0, 2, 5, 4]]");
        let mut scene = scene(&legend, &[".", ".", ".", ".", "..@", "..c", "#####"]);
        scene.wait(240);
        assert_eq!((scene.the("crate").rect().bottom(), scene.deaths()), (32 + 11, 0), "{flood}");
        assert_eq!(scene.hero().carrier(), Some(scene.id("crate")));
    }
}

#[test]
fn a_fish_swims_in_a_flood() {
    let mut scene = tank("low = 3, needs = 'never'", "p = 'fish'", "...p.........@");
    let places = scene.watch(400, NONE, |it| it.the("fish").rect());
    assert!(places.iter().all(|it| it.right() <= 160 && it.y >= 80));
    assert!(places.iter().any(|it| it.right() > 140) && places.iter().any(|it| it.x < 20));
}

#[test]
fn a_hot_flood_kills_through_a_shield_and_sets_off_bombs_but_spares_the_indestructible() {
    let legend = "S = 'shield'\nb = 'bomb'\nd = { kind = 'droid', speed = 0, every = 0 }";
    let mut scene = tank("hot = true", legend, "@S..^.d..b");
    scene.until(RIGHT, |it| it.world.state.shield.is_running());
    scene.until(NONE, |it| it.world.state.fate == Fate::Dying);
    assert!(scene.ticks().0 < 20 && scene.count("droid") == 0 && scene.count("spike") == 1);
    assert!(scene.until(NONE, |it| it.heard("explode")) < 15);
}

#[test]
fn a_new_bomb_or_bubble_waits_unseen_until_lava_has_ebbed_from_its_place() {
    for (kind, end) in [("bomb", "explode"), ("bubble", "bubble_pop")] {
        let legend = format!("b = '{kind}'\nL = {{ kind = 'lever', sends = 'drain' }}");
        let flood = "hot = true, speed = 8, ebb = 8, needs = 'not drain'";
        let mut scene = tank(flood, &legend, "..b.........@.L");
        let place = scene.the(kind).rect();
        let ends = scene.watch(600, NONE, |it| it.heard(end));
        assert_eq!(ends.iter().filter(|&&heard| heard).count(), 1, "{kind}");
        assert!(!scene.the(kind).look.visible, "{kind}");

        scene.hold(1, SHOOT).until(NONE, |it| it.the(kind).look.visible);
        assert_eq!((depth(&scene), scene.the(kind).look.animation.as_str()), (0, "grow"));
        let new = scene.wait(60).the(kind);
        assert_eq!((new.rect(), new.look.animation.as_str()), (place, "idle"), "{kind}");
    }
}

#[test]
fn a_flag_that_a_hot_flood_is_about_to_reach_is_not_taken() {
    for (speed, is_taken) in [(0.5, true), (2.0, false)] {
        let legend = format!(
            "F = {{ kind = 'flood', hot = true, speed = {speed} }}\n[places]\nF = [[0, 0, 5, 6]]"
        );
        let mut scene = scene(&legend, &[".", "@!", "####", ".", ".", ".", "#####"]);
        assert_eq!(scene.hold(15, RIGHT).world.state.checkpoint.is_some(), is_taken);
    }
}

#[test]
fn a_retry_gives_back_the_flood_as_it_was() {
    let mut scene = tank("low = 1", "", "............@");
    assert!(depth(scene.wait(120)) > 40);
    assert_eq!(depth(scene.hold(1, RETRY)), 16);
}
