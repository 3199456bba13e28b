//! The ball.

use crate::scene::*;

const LEGEND: &str = "B = 'ball'\nm = 'mummy'";
const FLOOR: &str = "################";

#[test]
fn a_ball_rolls_when_stood_on_carries_its_rider_and_stops_at_a_solid_tile() {
    for (rider, top) in [("hero", "..@..........#"), ("mummy", "@.m..........#")] {
        let mut scene = scene(LEGEND, &[top, "#.B..........#", FLOOR]);
        let ball = scene.wait(200).the("ball");
        assert_eq!(
            (ball.rect().right(), ball.look.animation.as_str()),
            (13 * 16, "idle"),
            "{rider}"
        );
        assert_eq!(scene.the(rider).carrier(), Some(scene.id("ball")));
    }
}

#[test]
fn a_ball_goes_the_way_its_rider_faces_and_a_tap_turns_it() {
    let mut scene = scene(LEGEND, &["......@", "......B", FLOOR]);
    assert!(scene.wait(40).the("ball").rect().x > 130);
    assert_eq!(scene.hold(5, LEFT).wait(160).the("ball").rect().x, 0);
    assert_eq!(scene.hero().foot().x, scene.the("ball").foot().x);
}

#[test]
fn holding_a_direction_steers_a_ball_and_does_not_walk_its_rider_off() {
    let mut scene = scene(LEGEND, &["......@", "......B", FLOOR]);
    for (held, end) in [(RIGHT, 15 * 16), (LEFT, 0)] {
        scene.until(held, |scene| scene.the("ball").rect().x == end);
        assert_eq!(scene.hero().carrier(), Some(scene.id("ball")));
    }
}

#[test]
fn a_ball_keeps_still_for_one_who_walks_past_it() {
    let mut scene = scene(LEGEND, &["@.B..", FLOOR]);
    assert!(scene.hold(60, RIGHT).hero().rect().x > 64);
    assert_eq!(scene.the("ball").rect().x, 32);
}

#[test]
fn a_ball_rolls_on_under_a_jump_and_stops_once_its_rider_has_left() {
    let mut scene = scene(LEGEND, &["@", "B", &FLOOR.repeat(2)]);
    scene.wait(30).hold(5, JUMP).until(JUMP, |scene| scene.hero().on_ground());
    assert_eq!(scene.hero().carrier(), Some(scene.id("ball")));
    let rest = scene.wait(1).hold(45, RIGHT | JUMP).wait(40).the("ball").rect();
    assert_eq!((scene.wait(60).the("ball").rect(), scene.hero().carrier()), (rest, None));
}

#[test]
fn a_ball_takes_its_rider_over_a_hill() {
    let mut scene = scene(LEGEND, &["@", "B../##\\....", "###########"]);
    assert_eq!(scene.wait(200).the("ball").rect().right(), 11 * 16);
    assert_eq!(scene.hero().carrier(), Some(scene.id("ball")));
}

#[test]
fn a_ball_rolls_on_the_ceiling() {
    let legend = "B = { kind = 'ball', gravity = 'up' }\n'@' = { kind = 'hero', gravity = 'up' }";
    let mut scene = scene(legend, &["######", "B", "@"]);
    assert_eq!(scene.wait(100).the("ball").rect().max().to_array(), [96, 32]);
    assert_eq!(scene.hero().carrier(), Some(scene.id("ball")));
}

#[test]
fn a_lost_ball_comes_back_where_it_began() {
    let mut scene = scene(LEGEND, &["@.m", "#.B...", "####.."]);
    let (first, home) = (scene.id("ball"), scene.the("ball").rect());
    scene.until(NONE, |scene| !scene.world.is_alive(first));
    let ball = scene.wait(90).the("ball");
    assert_eq!((ball.rect(), ball.look.visible, scene.count("ball")), (home, true, 1));
}

#[test]
fn a_ball_that_he_rode_comes_over_spikes_to_a_hero_who_waits() {
    let legend = "B = 'ball'\nx = { kind = 'spike', hides = false }";
    let start = scene(legend, &[".@..............", ".B..xxxxxxxx....", FLOOR]);
    let lead = |ticks_on_it| {
        let (mut scene, hero) = (start.clone(), start.world.state.hero);
        scene.wait(ticks_on_it);
        scene.world.place(hero, bb_engine::prelude::Rect::new(14 * 16, 18, 10, 14));
        scene.wait(400).hero().rect().x - scene.the("ball").rect().x
    };
    assert!(lead(0) > 12 * 16 && lead(12) < 3 * 16, "{} {}", lead(0), lead(12));
}

#[test]
fn a_bomb_or_a_crate_on_a_ball_does_not_ride_off_on_it() {
    for kind in ["bomb", "crate"] {
        let mut scene = scene(&format!("B = 'ball'\nc = '{kind}'"), &["@...c", "....B", FLOOR]);
        let home = scene.the("ball").rect();
        assert_eq!(scene.wait(120).the(kind).carrier(), Some(scene.id("ball")));
        assert_eq!(scene.the("ball").rect().x, home.x, "{kind}");
    }
}
