//! Attached sprites, and changing a sprite's behaviour.

use bb_engine::input::Replay;
use bb_engine::prelude::*;
use serde::Serialize;

use crate::scene::{Driven, Log, Walker, body, run, scene, solid};

fn sword() -> Sprite {
    Sprite::new("sword", Rect::new(0, 0, 8, 2))
}

#[test]
fn a_sword_keeps_its_place_on_a_lift_whichever_is_older() {
    let mut world = scene(&["."]);
    let sword = world.spawn(sword(), ());
    let hero = world.spawn(body(0, -14), Walker(0.0));
    world.spawn(solid(Rect::new(-20, 0, 60, 8)), Driven(vec2(1.5, -2.0)));
    world.attach(sword, hero, ivec2(9, -6));
    for _ in 0..20 {
        run(&mut world, 1);
        assert_eq!(world[sword].rect().min() - world[hero].rect().min(), ivec2(10, 6));
    }
    assert!(world[hero].rect().y < -50);
    bb_engine::sync_test(world, &Replay::random(&[], Ticks(20), 1)).unwrap();
}

#[test]
fn it_mirrors_and_turns_with_its_owner() {
    for gravity in [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right] {
        for (facing, x) in [(Facing::Right, 11), (Facing::Left, -8)] {
            let mut world = scene(&["."]);
            let quarters = gravity.dir().unwrap().quarters();
            let hero = Sprite::new("hero", Rect::new(0, 0, 11, 14).turned(quarters));
            let (hero, sword) =
                (world.spawn(hero.with_gravity(gravity), ()), world.spawn(sword(), ()));
            world.attach(sword, hero, ivec2(10, -6));
            world[hero].facing = facing;
            run(&mut world, 1);
            assert_eq!(world[sword].rect(), Rect::new(x, 6, 8, 2).turned(quarters));
            assert_eq!((world[sword].facing, world[sword].gravity()), (facing, gravity));
        }
    }
}

#[test]
fn a_turret_is_in_its_place_in_its_own_update() {
    let mut world = scene(&["."]);
    let tank = world.spawn(solid(Rect::new(0, 0, 8, 8)), Driven(vec2(3.0, 0.0)));
    let turret = world.spawn_with(sword(), |me, world| world.emit(world[me].rect().x as u32));
    world.attach(turret, tank, IVec2::ZERO);
    world.every(turret, Ticks(2), |_, _| {});
    for tick in 1..6 {
        run(&mut world, 1);
        assert_eq!(world.events(), [3 * tick]);
    }
}

#[test]
fn an_attached_platform_carries_its_rider() {
    let mut world = scene(&["."]);
    let boss = world.spawn(body(0, 100), Driven(vec2(2.0, -1.0)));
    let shelf = world.spawn(solid(Rect::new(0, 0, 40, 4)), ());
    world.attach(shelf, boss, ivec2(0, -110));
    let rider = world.spawn(body(0, -14), Walker(0.0));
    run(&mut world, 30);
    assert_eq!(world[rider].carrier(), Some(shelf));
    assert!(world[rider].rect().x >= 56, "{:?}", world[rider].rect());
}

#[derive(Clone, Serialize)]
struct Dropped;

impl Behaviour<Log> for Dropped {
    fn notice(&mut self, me: SpriteId, _: Notice<u32>, world: &mut World<Log>) {
        world.detach(me);
    }
}

#[test]
fn a_chain_dies_with_its_owner_but_for_what_lets_go() {
    let mut world = scene(&["."]);
    let [hero, arm, hand] = [0; 3].map(|_| world.spawn(sword(), ()));
    let hat = world.spawn(sword(), Dropped);
    for (id, owner) in [(arm, hero), (hand, arm), (hat, hero)] {
        assert!(world.attach(id, owner, ivec2(5, 0)));
    }
    assert!(!world.attach(hero, hand, IVec2::ZERO) && !world.attach(hero, hero, IVec2::ZERO));
    assert_eq!(world[hand].rect().x, 10);
    world.kill(hero);
    assert_eq!(Vec::from_iter(world.sprites().map(|(id, _)| id)), [hat]);
    assert!(world.owner(hat).is_none() && !world[hat].ghost);
}

#[test]
fn the_offset_is_in_the_hash() {
    let mut world = scene(&["."]);
    let [hero, sword] = [0; 2].map(|_| world.spawn(sword(), ()));
    world.attach(sword, hero, IVec2::ZERO);
    let mut other = world.clone();
    other.attach(sword, hero, IVec2::X);
    other.place(sword, world[sword].rect());
    assert_ne!(world.state_hash(), other.state_hash());
}

#[test]
fn a_behaviour_can_be_changed_or_replaced_even_from_its_own_hook() {
    let mut world = scene(&["."]);
    let (idle, walker) = (world.spawn(body(0, 0), ()), world.spawn(body(0, 0), Walker(1.0)));
    let larva = world.spawn_with(body(0, 0), |me, world| world.set_behaviour(me, Walker(2.0)));
    run(&mut world, 1);
    world.set_behaviour(idle, Walker(3.0));
    world.behaviour_mut::<Walker>(walker).unwrap().0 = 4.0;
    assert!(world.behaviour_mut::<Driven>(walker).is_none());
    run(&mut world, 1);
    assert_eq!([idle, walker, larva].map(|id| world[id].rect().x), [3, 5, 2]);
}
