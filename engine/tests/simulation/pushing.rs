//! Pushable bodies.

use bb_engine::input::Replay;
use bb_engine::platformer::{Controller, Intent};
use bb_engine::prelude::*;

use crate::scene::{Driven, Log, SOLID, Walker, body, run, scene};

fn crate_at(world: &mut World<Log>, x: i32, y: i32) -> SpriteId {
    world.matrix.block(SOLID, SOLID);
    world.spawn(Sprite::new("crate", Rect::new(x, y, 16, 16)).on(SOLID), Pushable(0.5))
}

#[test]
fn a_crate_goes_at_its_own_speed_and_stops_at_a_wall_in_every_gravity() {
    for gravity in [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right] {
        for facing in [Facing::Left, Facing::Right] {
            let mut world = scene(&[
                "#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######",
            ]);
            let (down, room) = (gravity.dir().unwrap(), Rect::new(16, 16, 80, 80));
            let ahead = down.dir_to_screen(facing.dir());
            let start = room.stand(ivec2(16, 16), down);
            let case = world
                .spawn(Sprite::new("crate", start).on(SOLID).with_gravity(gravity), Pushable(0.5));
            let mut ox = Sprite::new("ox", room.stand(ivec2(8, 8), down).moved(ahead.vec() * -12));
            ox.facing = facing;
            let ox = world.spawn(ox.with_gravity(gravity), Walker(3.0));
            run(&mut world, 41);
            assert_eq!(world[case].rect(), start.moved(ahead.vec() * 20), "{gravity:?} {facing:?}");
            run(&mut world, 60);
            assert_eq!(world[case].rect().front(ahead), room.front(ahead));
            assert_eq!(world[ox].rect().gap_to(world[case].rect(), ahead), 0);
        }
    }
}

#[test]
fn a_controller_pushes_evenly() {
    let mut world = scene(&["........", "########"]);
    let (case, hero) = (crate_at(&mut world, 32, 0), world.spawn(body(0, 2), ()));
    let mut legs = Controller::default();
    let places = Vec::from_iter((0..80).map(|_| {
        legs.advance(hero, Intent { steer: Vec2::X, ..Intent::default() }, &mut world);
        run(&mut world, 1);
        world[case].rect().x
    }));
    assert!(places[30..].windows(3).all(|three| three[2] - three[0] == 1), "{places:?}");
}

#[test]
fn a_row_and_a_stack_move_as_one_and_crush_nobody() {
    let mut world = scene(&[".......#", ".......#", "########"]);
    let crates = [(16, 0), (16, 16), (32, 16)].map(|(x, y)| crate_at(&mut world, x, y));
    let bystander = world.spawn(body(60, 18), Walker(0.0));
    world.spawn(Sprite::new("giant", Rect::new(0, 2, 10, 30)), Walker(2.0));
    bb_engine::sync_test(world.clone(), &Replay::random(&[], Ticks(40), 1)).unwrap();
    run(&mut world, 300);
    assert_eq!(world[bystander].rect().x, 102);
    assert_eq!([1, 2].map(|at| world[crates[at]].rect().x), [70, 86]);
    assert!(world[crates[0]].rect().x >= 70 && world[crates[0]].rect().y == 0);
}

#[test]
fn a_crate_goes_up_a_slope_and_drops_into_a_hole() {
    let mut world = scene(&["..........", ".../##.###", "##########"]);
    let case = crate_at(&mut world, 16, 16);
    world.spawn(Sprite::new("giant", Rect::new(0, 8, 10, 24)), Walker(1.0));
    run(&mut world, 260);
    assert_eq!(world[case].rect(), Rect::new(96, 16, 16, 16));
}

#[test]
fn from_above_it_is_pushed_from_any_side_until_it_stands_firm() {
    for dir in Dir::ALL {
        let mut world = scene(&["."]);
        let sprite = |rect| Sprite::new("", rect).with_gravity(Gravity::None);
        let start = Rect::new(0, 0, 16, 16);
        let case = world.spawn(sprite(start).on(SOLID), ());
        world.set_pushable(case, 1.0);
        world.spawn(sprite(start.beside(dir.opposite(), 8)), Driven(dir.vec().as_vec2() * 2.0));
        run(&mut world, 10);
        world.set_pushable(case, None);
        run(&mut world, 10);
        assert_eq!(world[case].rect(), start.moved(dir.vec() * 10));
    }
}

#[test]
fn one_who_is_carried_along_by_what_he_pushes_goes_at_its_speed() {
    let mut world = scene(&["........", "........", "########"]);
    world.matrix.block(SOLID, SOLID);
    let post = world.spawn(Sprite::new("post", Rect::new(32, 0, 16, 32)).on(SOLID), Pushable(1.0));
    let step = Sprite::new("step", Rect::new(16, 16, 16, 16)).on(SOLID);
    world.spawn(step.with_gravity(Gravity::Right), Pushable(1.0));
    let ox = world.spawn(Sprite::new("ox", Rect::new(20, 8, 8, 8)), Walker(1.0));
    run(&mut world, 24);
    assert_eq!(world[post].rect().x, 52);
    assert_eq!(world[ox].rect().gap_to(world[post].rect(), Dir::Right), 0);
}
