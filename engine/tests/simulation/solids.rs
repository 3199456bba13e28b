//! Sprites that carry, push and crush.

use bb_engine::prelude::*;

use crate::scene::{Driven, Walker, body, run, scene, solid};

#[test]
fn a_carrier_takes_its_rider_along_in_the_same_tick_whichever_is_older() {
    for vel in [vec2(1.5, 0.0), vec2(0.0, -2.5), vec2(-3.0, 9.0)] {
        for rider_first in [true, false] {
            let mut world = scene(&[]);
            let first = rider_first.then(|| world.spawn(body(5, -14), Walker(0.0)));
            let lift = world.spawn(solid(Rect::new(0, 0, 32, 8)), Driven(vel));
            let rider = first.unwrap_or_else(|| world.spawn(body(5, -14), Walker(0.0)));
            world.fall(rider);
            for _ in 0..30 {
                run(&mut world, 1);
                assert_eq!(world[rider].rect().min() - world[lift].rect().min(), ivec2(5, -14));
                assert_eq!((world[rider].carrier(), world.carrier_vel(rider)), (Some(lift), vel));
            }
        }
    }
}

#[test]
fn a_rider_observes_its_carrier_and_loses_it_the_moment_it_dies() {
    let mut world = scene(&[]);
    let lift = world.spawn(solid(Rect::new(0, 0, 32, 8)), ());
    let rider = world.spawn(body(5, -20), Walker(0.0));
    run(&mut world, 20);
    world.observe(rider, lift);
    world.unobserve(rider, lift);
    assert!(world.watchers(lift).eq([rider]) && world.riders(lift).eq([rider]));
    world.kill(lift);
    assert_eq!(world[rider].ground(), None);
}

#[test]
fn a_solid_pushes_a_body_to_a_wall_and_then_crushes_it() {
    let mut world = scene(&["...#", "####"]);
    let ram = world.spawn(solid(Rect::new(0, 0, 16, 16)), Driven(vec2(2.0, 0.0)));
    let victim = world.spawn(body(20, 2), Walker(0.0));
    run(&mut world, 11);
    assert_eq!((world[ram].rect().right(), world[victim].rect().x), (38, 38));
    run(&mut world, 1);
    assert!(!world.is_alive(victim));
    run(&mut world, 9);
    assert_eq!(world[ram].rect().right(), 48);
}

#[test]
fn a_body_that_is_only_just_caught_is_nudged_free() {
    let mut world = scene(&["...", "...", "###"]);
    world.spawn(solid(Rect::new(0, 0, 16, 8)), Driven(vec2(0.0, 2.0)));
    let lucky = world.spawn(body(13, 18), Walker(0.0));
    let unlucky = world.spawn(body(1, 18), Walker(0.0));
    run(&mut world, 20);
    assert_eq!(world[lucky].rect().min(), ivec2(16, 18));
    assert!(!world.is_alive(unlucky));
}

#[test]
fn a_landing_surface_is_passed_from_the_side_and_stops_rather_than_crush() {
    let mut world = scene(&["###", "...", "...", "...", "###"]);
    let raft = world.spawn(solid(Rect::new(16, 56, 16, 8)).with_surface(Surface::Landing), ());
    let walker = world.spawn(body(0, 50), Walker(1.0));
    let rider = world.spawn(body(18, 30), Walker(0.0));
    run(&mut world, 36);
    assert_eq!((world[walker].rect().x, world[rider].carrier()), (36, Some(raft)));

    world[raft].vel.y = -100.0;
    assert_eq!(world.travel(raft).pinched, Some(rider));
    assert_eq!((world[rider].rect().y, world[raft].rect().y), (16, 30));
}

#[test]
fn a_rising_solid_picks_up_a_body_from_a_ledge() {
    let mut world = scene(&[".", "=", "."]);
    let lift = world.spawn(
        solid(Rect::new(0, 30, 16, 8)).with_surface(Surface::Landing),
        Driven(vec2(0.0, -1.0)),
    );
    let rider = world.spawn(body(0, 2), Walker(0.0));
    run(&mut world, 30);
    assert_eq!((world[rider].carrier(), world[rider].rect().bottom()), (Some(lift), 0));
}

#[test]
fn a_rising_solid_that_ends_its_move_right_under_a_falling_body_has_it_aboard() {
    let mut world = scene(&[]);
    let lift = world.spawn(solid(Rect::new(0, 2, 16, 8)), Driven(vec2(0.0, -2.0)));
    let rider = world.spawn(body(0, -14), ());
    run(&mut world, 1);
    assert_eq!((world[lift].rect().y, world[rider].carrier()), (0, Some(lift)));
}

#[test]
fn a_solid_that_passes_level_with_the_floor_leaves_whoever_stands_or_lands_there() {
    for (floor, block, drop) in [("...=...", false, 0), ("...#...", false, 9), (".......", true, 9)]
    {
        let mut world = scene(&[".......", floor]);
        let mut raft = solid(Rect::new(20, 16, 32, 8)).with_surface(Surface::Landing);
        raft.ghost = true;
        let raft = world.spawn(raft, Driven(vec2(1.0, 0.0)));
        if block {
            world.spawn(solid(Rect::new(48, 16, 16, 16)), ());
        }
        let stander = world.spawn(body(50, 2 - drop), Walker(0.0));
        run(&mut world, 60);
        assert_eq!(
            (world[stander].rect().min(), world[raft].rect().x),
            (ivec2(50, 2), 80),
            "{floor}"
        );
    }
}

#[test]
fn a_rider_stays_on_a_carrier_that_passes_through_a_ledge() {
    let mut world = scene(&[".......", "...=..."]);
    let raft = world.spawn(solid(Rect::new(0, 16, 32, 8)), Driven(vec2(1.0, 0.0)));
    let rider = world.spawn(body(10, 2), Walker(0.0));
    world.fall(rider);
    run(&mut world, 70);
    assert_eq!((world[rider].rect().x, world[rider].carrier()), (80, Some(raft)));
}

#[test]
fn a_lift_keeps_to_its_whole_course_through_a_ledge_of_any_facing_in_any_gravity() {
    let gravities = Dir::ALL.map(Gravity::from).into_iter().chain([Gravity::None]);
    for (gravity, face) in gravities.flat_map(|gravity| Dir::ALL.map(|face| (gravity, face))) {
        let mut world = scene(&["....."; 5]);
        world.tiles.set(Cell { col: 2, row: 2 }, Tile::of(Shape::OneWay(face)));
        let start = Rect::new(36, 36, 8, 8).moved(face.vec() * -30);
        let end = start.moved(face.vec() * 60);
        let lift = world.spawn(solid(start).with_gravity(gravity), ());
        let path = Path::new([start.middle(), end.middle()], PathEnd::TurnBack);
        let mut follower = Follower::new(path, start.middle(), 2.0);
        let mut bounce = Bounce { heading: face, speed: 2.0, limits: Some(start.union(end)) };
        let runs_on_floor =
            gravity.dir().is_some_and(|down| down.is_horizontal() != face.is_horizontal());
        for by_path in [true, false].into_iter().filter(|&by_path| by_path || !runs_on_floor) {
            for goal in [end, start] {
                for _ in 0..30 {
                    _ = if by_path {
                        follower.advance(lift, &mut world)
                    } else {
                        bounce.advance(lift, &mut world)
                    };
                }
                assert_eq!(world[lift].rect(), goal, "{gravity:?}, {face:?}, by path: {by_path}");
            }
        }
    }
}
