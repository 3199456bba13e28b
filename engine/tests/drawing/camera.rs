//! Following, bounds and shake.

use bb_engine::draw::Camera;
use bb_engine::geom::{IVec2, Rect, ivec2};

const VIEW: IVec2 = ivec2(480, 270);

fn camera_on(target: IVec2, bounds: Option<Rect>) -> Camera {
    let mut camera = Camera::new(VIEW);
    camera.bounds = bounds;
    camera.snap(target);
    camera
}

/// How often a series of positions changes its direction.
fn reversals(positions: &[i32]) -> usize {
    let steps = positions.windows(2).map(|pair| (pair[1] - pair[0]).signum());
    let steps: Vec<_> = steps.filter(|&step| step != 0).collect();
    steps.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

/// The camera's and the target's place on the screen, for each tick of a run and then a rest.
fn run(speed: f64, ticks: i32) -> (Vec<i32>, Vec<i32>) {
    let mut camera = camera_on(IVec2::ZERO, None);
    let places = (0..ticks + 120).map(|tick| {
        let x = (f64::from(tick.min(ticks)) * speed + 0.01).floor() as i32;
        camera.follow(ivec2(x, 0));
        (camera.corner().x, x - camera.corner().x)
    });
    places.unzip()
}

#[test]
fn a_running_sprite_never_jitters_and_the_view_never_backs_up() {
    for speed in [2.4, -2.4, 0.3, 0.75, 1.25, 1.5, 2.05, 2.95, 3.7] {
        let (view, sprite) = run(speed, 900);
        assert_eq!(reversals(&view), 0, "{speed}");
        // It runs out of the dead zone, and then the look-ahead draws it back.
        assert_eq!(reversals(&sprite), 1, "{speed}");
        assert!(sprite[600..900].iter().all(|&x| x == sprite[600]), "{speed}");
    }
}

#[test]
fn the_view_leads_a_runner() {
    assert!(run(2.4, 300).1[300] < 240 - 20);
    assert!(run(-2.4, 300).1[300] > 240 + 20);
}

#[test]
fn moving_inside_the_dead_zone_leaves_the_view_still() {
    let mut camera = camera_on(IVec2::ZERO, None);
    for target in [ivec2(12, -27), ivec2(-12, 27)].repeat(20) {
        camera.follow(target);
        assert_eq!(camera.corner(), -VIEW / 2);
    }
    (0..60).for_each(|_| camera.follow(ivec2(0, 37)));
    assert_eq!(camera.corner(), ivec2(0, 10) - VIEW / 2);
}

#[test]
fn the_view_reaches_its_bounds_and_holds_still_there() {
    let mut camera = camera_on(ivec2(500, 500), Some(Rect::new(0, 0, 1000, 600)));
    (500..990).for_each(|x| camera.follow(ivec2(x, 590)));
    for x in (900..990).rev().chain(900..990) {
        camera.follow(ivec2(x, 590));
        assert_eq!(camera.view().max(), ivec2(1000, 600));
    }
}

#[test]
fn a_level_smaller_than_the_view_is_centred() {
    let mut camera = camera_on(IVec2::ZERO, Some(Rect::new(0, 0, 320, 170)));
    for x in 0..320 {
        assert_eq!(camera.corner(), ivec2(-80, -50));
        camera.follow(ivec2(x, x));
    }
}

#[test]
fn the_target_stays_in_view_at_any_speed() {
    let mut camera = camera_on(IVec2::ZERO, None);
    for tick in 0..50 {
        camera.follow(ivec2(-90, 70) * tick);
        assert!(camera.view().grown(-20).contains(ivec2(-90, 70) * tick));
    }
}

#[test]
fn a_shake_stays_within_its_strength_and_the_bounds_and_dies_away() {
    let mut camera = camera_on(IVec2::ZERO, Some(Rect::new(0, 0, 1000, 600)));
    camera.shake(5.0);
    let mut tick = || {
        camera.follow(IVec2::ZERO);
        camera.corner()
    };
    let corners: Vec<_> = (0..30).map(|_| tick()).collect();
    assert!(corners.iter().all(|&corner| Rect::new(0, 0, 6, 6).contains(corner)));
    assert!(corners[0].min_element() >= 2);
    assert_eq!(corners[29], IVec2::ZERO);
}
