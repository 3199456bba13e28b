//! Levers, plates, zones, timers, spawners and enemies.

use std::collections::BTreeSet;

use hbf::registry;
use hbf::rules::{Allowed, EnemyType, layers};

use super::*;

#[test]
fn a_lever_is_off_at_first_and_turns_over_each_time_the_hero_comes_to_it() {
    let rows = ["########", "#......#", "#.@.L..#", "########"];
    for (mut scene, [on, back]) in in_every_gravity("L = { kind = 'lever', sends = 'a' }", &rows) {
        assert!(!scene.wait(10).is_on("a"));
        scene.until(on, |scene| scene.is_on("a"));
        assert!(scene.wait(60).is_on("a") && scene.hold(60, on).is_on("a"));
        assert!(!scene.hold(60, back).is_on("a"));
    }
}

#[test]
fn an_arrow_or_a_blast_turns_a_lever_over_and_an_enemy_does_not() {
    let mut scene = wired("", &["@....L", "######"]);
    assert!(scene.hold(1, SHOOT).wait(30).is_on("a"));
    assert!(!scene.hold(1, SHOOT).wait(30).is_on("a"));

    let mut scene = wired("b = 'bomb'", &["@.....bL", "########"]);
    assert!(!scene.hold(1, SHOOT).wait(100).is_on("a"));
    assert!(scene.wait(100).is_on("a"));

    let mut scene = wired("m = 'blob'", &["..#.....#", "@.#m.L..#", "#########"]);
    assert!(!scene.watch(600, NONE, |scene| scene.is_on("a")).contains(&true));
}

#[test]
fn a_plate_is_on_while_anything_with_weight_stands_on_it() {
    for kind in ["crate", "bomb", "droid', speed = '0"] {
        let legend = format!("p = {{ kind = 'plate', sends = 'a' }}\nx = {{ kind = '{kind}' }}");
        for (mut scene, _) in
            in_every_gravity(&legend, &["#####", "#.#x#", "#.#.#", "#@#p#", "#####"])
        {
            assert!(!scene.wait(3).is_on("a") && scene.wait(60).is_on("a"), "{kind}");
            let weight = scene.id(kind.split('\'').next().unwrap());
            scene.world.kill(weight);
            assert!(!scene.wait(1).is_on("a"), "{kind}");
        }
    }
    let mut scene = wired("", &["....", "....", "@.p#", "####"]);
    assert!(scene.hold(40, RIGHT).is_on("a") && !scene.hold(5, JUMP).is_on("a"));
    let mut scene = wired("n = { kind = 'crate', gravity = 'none' }", &["@np.#", "#####"]);
    scene.until(RIGHT, |scene| scene.the("crate").rect().overlaps(scene.the("plate").rect()));
    assert!(!scene.wait(5).is_on("a"));
}

#[test]
fn a_zone_is_on_once_entered_or_only_while_the_hero_is_inside() {
    for stays in [true, false] {
        let legend = format!("z = {{ kind = 'zone', sends = 'a', stays = {stays} }}");
        let mut scene = scene(&legend, &["@.zz...#", "########"]);
        let mut states = scene.watch(80, RIGHT, |scene| scene.is_on("a"));
        states.dedup();
        assert_eq!(states, [false, true, false][..if stays { 2 } else { 3 }]);
    }
}

#[test]
fn a_timer_is_on_for_its_seconds_from_the_moment_that_its_needs_is_met() {
    let timer = "T = { kind = 'timer', needs = 'a', seconds = 2, sends = 'open' }";
    let mut scene = wired(timer, &["@.T.L", "#####"]);
    assert!(!scene.wait(30).is_on("open"));
    assert!(scene.pull().is_on("open"));
    assert_eq!(scene.until(NONE, |scene| !scene.is_on("open")), 120);
    assert!(!scene.wait(200).is_on("open"), "it waits to be met afresh");

    scene.pull().pull().wait(60).pull();
    assert!(scene.is_on("open"), "it runs on when its needs is no longer met");
    assert_eq!(scene.pull().until(NONE, |scene| !scene.is_on("open")), 120);
}

#[test]
fn enemies_send_once_all_that_send_the_name_are_dead() {
    let legend = "m = { kind = 'blob', sends = 'a' }\nn = 'blob'";
    let mut scene = scene(legend, &["@.....m..m..n#", "##############"]);
    for left in [2, 1] {
        assert!(!scene.is_on("a"));
        scene.hold(1, SHOOT).until(NONE, |scene| scene.count("blob") == left);
        scene.wait(20);
    }
    assert!(scene.is_on("a"));
}

#[test]
fn hits_is_an_enemys_strength_and_skin_its_sheet() {
    for (kind, hits) in [("blob", 4), ("droid', speed = 0, every = 0, range = '1", 1)] {
        let legend = format!("m = {{ kind = '{kind}', hits = {hits}, skin = 'Big rat.png' }}");
        let mut scene = scene(&legend, &["@.........m#", "############"]);
        let (id, _) = scene.world.sprites().nth(1).unwrap();
        assert_eq!(scene.world[id].look.sheet, "Big rat");
        let shots = (1..9).find(|_| !scene.hold(1, SHOOT).wait(35).world.is_alive(id));
        assert_eq!(shots, Some(hits));
    }
}

#[test]
fn a_spawner_makes_up_to_its_most_while_its_needs_is_met() {
    let spawner = "S = { kind = 'spawner', needs = 'a', every = 1, most = 2 }";
    let mut scene =
        wired(spawner, &["...#....S.....#", "...#..........#", "@.L#..........#", &"#".repeat(15)]);
    assert_eq!(scene.wait(200).count("blob"), 0);
    scene.pull().until(NONE, |scene| scene.count("blob") == 1);
    assert_eq!(scene.until(NONE, |scene| scene.count("blob") == 2), 60);
    let first = scene.wait(300).id("blob");
    assert_eq!(scene.count("blob"), 2);
    scene.world.kill(first);
    assert_eq!(scene.until(NONE, |scene| scene.count("blob") == 2), 60);
    let second = scene.pull().id("blob");
    scene.world.kill(second);
    assert_eq!(scene.wait(300).count("blob"), 1);
}

#[test]
fn a_spawner_sends_once_its_total_is_dead_and_makes_each_in_its_own_gravity() {
    let legend = "S = { kind = 'spawner', every = 1, total = 2, sends = 'a' }";
    let rows = ["##########", "#.#..S...#", "#.#......#", "#@#......#", "##########"];
    for (mut scene, _) in in_every_gravity(legend, &rows) {
        assert_eq!(scene.wait(400).count("blob"), 2);
        for _ in 0..2 {
            assert!(!scene.is_on("a") && scene.the("blob").down() == scene.hero().down());
            let blob = scene.id("blob");
            scene.world.kill(blob);
            scene.wait(1);
        }
        assert!(scene.is_on("a"));
    }
}

#[test]
fn a_spawner_that_sets_jumps_to_false_keeps_its_mummies_in_their_trench() {
    for jumps in [true, false] {
        let legend =
            format!("S = {{ kind = 'spawner', makes = 'mummy', most = 1, jumps = {jumps} }}");
        let mut scene = scene(
            &legend,
            &["@...........", "#...........", "#...........", "#.S.....####", "############"],
        );
        let feet = scene.wait(60).watch(300, NONE, |it| it.the("mummy").rect().bottom());
        assert_eq!(feet.iter().any(|&feet| feet < 64), jumps);
    }
}

#[test]
fn a_spawner_makes_every_enemy_that_moves_but_never_on_top_of_the_hero() {
    let spawner = registry::named("spawner").unwrap();
    let Allowed::Choice(makes) = spawner.properties[0].allowed else { panic!() };
    let movers =
        registry::placeable().filter(|kind| [layers::ENEMY, layers::CRATE].contains(&kind.layer));
    let movers = movers.filter(|kind| kind.enemy != Some(EnemyType::Boss)).map(|kind| kind.name);
    assert_eq!(BTreeSet::from_iter(movers), makes.iter().copied().collect());
    for kind in makes {
        let legend = format!("S = {{ kind = 'spawner', makes = '{kind}' }}");
        let mut scene = scene(&legend, &["..#....", "..#....", "@.#S...", "#######"]);
        assert_eq!(scene.wait(32).count(kind), 1, "{kind}");
    }
    let mut scene = scene("S = 'spawner'", &["...#", "@.S#", "####"]);
    assert_eq!(scene.hold(200, RIGHT).count("blob"), 0);
    assert_eq!(scene.hold(12, LEFT).count("blob"), 1);
}
