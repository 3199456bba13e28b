//! Bodies among tiles.

use bb_engine::prelude::*;

use crate::scene::{Driven, Walker, body, run, scene};

#[test]
fn the_fastest_body_stops_at_a_ledge_one_pixel_thick() {
    let mut world = scene(&[".", ".", "="]);
    let id = world.spawn(body(0, -5000), Driven(vec2(0.0, f32::INFINITY)));
    run(&mut world, 1);
    assert_eq!(world[id].rect().bottom(), 32);
}

#[test]
fn a_speed_that_is_not_a_number_moves_nothing() {
    let mut world = scene(&[]);
    let id = world.spawn(body(3, 4), Driven(Vec2::NAN));
    run(&mut world, 2);
    assert_eq!((world[id].rect().min(), world[id].vel), (ivec2(3, 4), Vec2::ZERO));
}

#[test]
fn a_body_at_rest_half_way_between_pixels_keeps_still() {
    let mut world = scene(&[]);
    let id = world.spawn(body(0, 0).moving(vec2(0.5, -1.5)), ());
    world.travel(id);
    let rest = world[id].rect();
    world[id].vel = Vec2::ZERO;
    world.travel(id);
    assert_eq!(world[id].rect(), rest);
}

#[test]
fn parts_of_a_pixel_add_up_and_seams_do_not_snag() {
    let mut world = scene(&["........", "###==###"]);
    let id = world.spawn(body(0, 2), Walker(0.75));
    run(&mut world, 120);
    assert_eq!(world[id].rect().min(), ivec2(90, 2));
}

#[test]
fn a_walker_crosses_a_hill_at_full_speed_without_leaving_the_ground() {
    for (start, facing) in [(0, Facing::Right), (134, Facing::Left)] {
        let mut world = scene(&[".........", ".../#\\...", "../###\\..", "#########"]);
        let id = world.spawn(body(start, 34), Walker(2.5));
        world[id].facing = facing;
        let mut highest = 48;
        for _ in 0..52 {
            run(&mut world, 1);
            assert!(world[id].on_ground());
            highest = highest.min(world[id].rect().bottom());
        }
        assert_eq!(
            (highest, (world[id].rect().x - start).abs(), world[id].rect().y),
            (16, 130, 34)
        );
    }
}

#[test]
fn a_slope_stops_a_body_that_does_not_follow_slopes() {
    let mut world = scene(&["../", "###"]);
    let id = world.spawn(body(0, 2), Walker(2.0));
    world[id].follows_slopes = false;
    run(&mut world, 30);
    assert_eq!(world[id].rect().max(), ivec2(32, 16));
}

#[test]
fn a_ledge_is_passed_from_below_stood_on_and_dropped_through() {
    let mut world = scene(&[".", "=", "#"]);
    let id = world.spawn(body(0, 18), Walker(0.0));
    world.launch(id, 4.0);
    run(&mut world, 40);
    assert_eq!(world[id].rect().bottom(), 16);
    assert!(world.drop_through(id));
    run(&mut world, 40);
    assert_eq!(world[id].rect().bottom(), 32);
    assert!(!world.drop_through(id));
}

#[test]
fn the_top_of_a_ladder_holds_all_but_a_climber() {
    let mut world = scene(&[".", "H", "H", "#"]);
    let id = world.spawn(body(3, 0), Walker(0.0));
    run(&mut world, 40);
    assert_eq!(world[id].rect().bottom(), 16);
    world[id].climbing = true;
    run(&mut world, 40);
    assert_eq!(world[id].rect().bottom(), 48);
}

#[test]
fn water_slows_a_fall_to_its_own_top_speed() {
    let mut world = scene(&[".", ".", ".", "~", "~", "~", "~", "~", "~"]);
    let id = world.spawn(body(0, 0), Walker(0.0));
    world[id].wet_weight = Some(Weight { pull: 0.1, top_speed: 1.0 });
    run(&mut world, 15);
    assert!(!world.in_water(id) && world[id].vel.y > 4.0);
    run(&mut world, 35);
    assert!(world.in_water(id) && (world[id].vel.y - 1.0).abs() < 0.01);
}

#[test]
fn a_head_slips_round_a_corner_only_as_far_as_its_nudge() {
    for (overlap, passes) in [(6, true), (7, false)] {
        let mut world = scene(&["#..", "..."]);
        let id = world.spawn(body(16 - overlap, 18), Driven(vec2(0.0, -3.0)));
        world[id].head_nudge = 6;
        run(&mut world, 4);
        assert_eq!(world[id].rect().min(), if passes { ivec2(16, 6) } else { ivec2(9, 16) });
    }
}

#[test]
fn a_box_turns_with_its_gravity_as_soon_as_it_fits() {
    let mut world = scene(&["#.#", "#.#", "...", "..."]);
    let tall = Sprite::new("body", Rect::new(19, 0, 10, 20));
    let id = world.spawn(tall, Walker(1.0));
    world.set_gravity(id, Gravity::Left);
    run(&mut world, 20);
    assert_eq!((world[id].rect().size(), world[id].on_ground()), (ivec2(10, 20), true));
    run(&mut world, 3);
    assert_eq!(world[id].rect().size(), ivec2(20, 10));
}

#[test]
fn the_picture_turns_by_the_distance_fallen_and_lands_upright() {
    let mut world = scene(&["#", ".", ".", "."]);
    let id = world.spawn(body(0, 48), Walker(0.0));
    world.set_gravity(id, Gravity::Up);
    while !world[id].on_ground() {
        assert!(world.tick() < Ticks(99), "it never lands");
        let share_left = (world[id].rect().y - 16) as f32 / 32.0;
        assert!((world[id].tilt().abs() - 2.0 * share_left).abs() < 0.001);
        run(&mut world, 1);
    }
    assert_eq!(world[id].tilt(), 0.0);
}

#[test]
fn scans_find_the_first_solid_the_nearest_wall_and_the_floor_ahead() {
    let tiles = scene(&["#..=.#", "#.....", "###..."]).tiles;
    let rect = Rect::new(20, 2, 10, 10);
    assert_eq!(tiles.first_solid(rect, Dir::Right, 99).map(|wall| wall.distance), Some(50));
    assert_eq!(tiles.first_solid(rect, Dir::Right, 50), None);
    assert_eq!(
        tiles.nearest_wall(rect, Dir::Down, 99).map(|wall| (wall.dir, wall.distance)),
        Some((Dir::Left, 4))
    );
    assert!(tiles.floor_ahead(Rect::new(37, 22, 10, 10), Dir::Right, Dir::Down, 0));
    assert!(!tiles.floor_ahead(Rect::new(38, 22, 10, 10), Dir::Right, Dir::Down, 0));
}

#[test]
fn walls_round_the_map_stop_bodies_even_above_it() {
    let mut world = scene(&[".."]);
    world.tiles = world.tiles.clone().with_walls(&[Dir::Right]);
    let id = world.spawn(body(0, -100), Driven(vec2(9.0, 0.0)));
    run(&mut world, 9);
    assert_eq!(world[id].rect().right(), 32);
}
