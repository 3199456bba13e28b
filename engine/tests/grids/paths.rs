//! Bare points that follow paths.

use bb_engine::hash;
use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::cases::seeded;

const ENDS: [PathEnd; 4] = [PathEnd::GoOn, PathEnd::Stop, PathEnd::Loop, PathEnd::TurnBack];
const ELBOW: [Vec2; 3] = [vec2(0.0, 0.0), vec2(30.0, 0.0), vec2(30.0, 40.0)];

fn follower(points: &[Vec2], end: PathEnd, from: Vec2) -> Follower {
    Follower::new(Path::new(points.iter().copied(), end), from, 1.0)
}

/// Where a walk of `distance` ends, found one leg at a time.
fn leg_by_leg(points: &[Vec2], end: PathEnd, from: Vec2, distance: f32) -> Vec2 {
    let (lap, laps) = match end {
        PathEnd::GoOn | PathEnd::Stop => (points.to_vec(), 1),
        PathEnd::Loop => (points.to_vec(), 500),
        PathEnd::TurnBack => (points.iter().chain(points.iter().rev()).copied().collect(), 500),
    };
    let (mut at, mut left, mut heading) = (from.as_dvec2(), f64::from(distance), None);
    for point in lap.repeat(laps).iter().map(Vec2::as_dvec2) {
        heading = (point - at).try_normalize().or(heading);
        if left < at.distance(point) {
            return (at + heading.unwrap() * left).as_vec2();
        }
        (at, left) = (point, left - at.distance(point));
    }
    (at + heading.filter(|_| end == PathEnd::GoOn).unwrap_or_default() * left).as_vec2()
}

/// Few different points, so that many are repeated.
fn points() -> impl Strategy<Value = Vec2> {
    (-1..3, -1..2).prop_map(|(x, y)| ivec2(x * 13, y * 7).as_vec2())
}

#[test]
fn past_the_end_it_goes_on_stops_loops_or_turns_back() {
    let after = ENDS.map(|end| {
        let mut follower = follower(&ELBOW, end, vec2(-5.0, 0.0));
        follower.step(74.0);
        assert!(!follower.is_finished());
        (follower.step(11.0), follower.is_finished())
    });
    let places = [vec2(30.0, 50.0), vec2(30.0, 40.0), vec2(24.0, 32.0), vec2(30.0, 30.0)];
    assert_eq!(after.map(|after| after.0), places);
    assert_eq!(after.map(|after| after.1), [true, true, false, false]);
}

#[test]
fn with_one_point_the_way_to_it_is_the_last_leg_and_with_none_it_stays() {
    let (from, only) = (vec2(1.0, 2.0), vec2(4.0, 2.0));
    assert!(!follower(&[only], PathEnd::Stop, from).is_finished());
    let places = ENDS.map(|end| follower(&[only; 3], end, from).step(10.0));
    assert_eq!(places, [vec2(11.0, 2.0), only, only, only]);
    assert_eq!(ENDS.map(|end| follower(&[], end, from).step(10.0)), [from; 4]);
    assert!(follower(&[], PathEnd::Stop, from).is_finished());
}

#[test]
fn one_step_covers_a_million_legs_or_a_billion_laps() {
    let stairs: Vec<_> = (0..=1_000_000).map(|n| ivec2((n + 1) / 2, n / 2).as_vec2()).collect();
    let end = follower(&stairs, PathEnd::Stop, Vec2::ZERO).step(999_999.5);
    assert_eq!(end, vec2(500_000.0, 499_999.5));
    let far = (1_u64 << 37) as f32;
    assert_eq!(follower(&ELBOW, PathEnd::Loop, Vec2::ZERO).step(far), vec2(30.0, 2.0));
}

#[test]
fn numbers_that_are_not_finite_never_reach_the_position() {
    for end in ENDS {
        let mut follower =
            follower(&[ELBOW[1], Vec2::NAN, Vec2::INFINITY, ELBOW[2]], end, Vec2::NAN);
        assert_eq!([f32::NAN, -3.0].map(|distance| follower.step(distance)), [ELBOW[1]; 2]);
        assert_eq!(follower.step(1.0), vec2(30.0, 1.0));
        assert!([f32::INFINITY; 3].into_iter().all(|distance| follower.step(distance).is_finite()));
    }
}

#[test]
fn a_clone_shares_the_points_and_the_hash_tells_paths_and_places_apart() {
    let mut first = follower(&ELBOW, PathEnd::Stop, Vec2::ZERO);
    let twin = first.clone();
    assert!(std::ptr::eq(first.path().points(), twin.path().points()));
    assert_eq!(hash::of(&twin), hash::of(&follower(&ELBOW, PathEnd::Stop, Vec2::ZERO)));
    first.step(1.0);
    assert_ne!(hash::of(&first), hash::of(&twin));
    assert_ne!(hash::of(twin.path()), hash::of(&Path::new(ELBOW, PathEnd::GoOn)));
    assert_ne!(hash::of(twin.path()), hash::of(&Path::new(ELBOW.map(|p| -p), PathEnd::Stop)));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn many_small_steps_end_where_one_big_step_does_and_where_a_plain_walk_does(
        (points, from, end) in (prop::collection::vec(points(), 0..7), points(), 0..4_usize),
        steps in prop::collection::vec(0.0..12.0_f32, 0..100),
    ) {
        let mut small = follower(&points, ENDS[end], from);
        let total = steps.iter().copied().map(f64::from).sum::<f64>() as f32;
        let big = small.clone().step(total);
        for step in steps {
            prop_assert!(small.position().distance(small.step(step)) <= step + 1e-3);
        }
        prop_assert!(small.position().abs_diff_eq(big, 1e-3));
        prop_assert!(leg_by_leg(&points, ENDS[end], from, total).abs_diff_eq(big, 1e-3));
    }
}
