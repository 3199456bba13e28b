//! What a world costs apart from bodies: bullets, idle sprites, spawning, hashing, cloning and finding.

use std::hint::black_box;

use bb_engine::prelude::*;
use fastrand::Rng;

use crate::bodies::course::{Course, Features};
use crate::bodies::movers::Engine;
use crate::bodies::yardstick::race_against;
use crate::race::{Plan, Race, Role, by_size, least};
use crate::spatial::Kind;
use crate::spatial::scene::{Bounds, Scene};

const HERO: Layer = Layer::new(1);
const BULLET: Layer = Layer::new(2);

type Workload = fn(usize, &Plan) -> Race;

/// Each workload with its name.
pub const WORKLOADS: [(&str, Workload); 6] = [
    ("bullets", bullets),
    ("idle", idle),
    ("respawn", respawn),
    ("hash", hash),
    ("clone", clone),
    ("find", find),
];

/// Flies straight, and bounces off tiles.
#[derive(Clone, serde::Serialize)]
struct Bullet;

impl Behaviour<()> for Bullet {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        let vel = world[me].vel;
        let moved = world.travel(me);
        let stopped = [moved.hit_wall(), moved.floor.is_some() | moved.ceiling.is_some()];
        if stopped != [false; 2] {
            world[me].vel = Vec2::select(stopped.into(), -vel, vel);
        }
    }
}

#[derive(Clone, serde::Serialize)]
struct Target {
    hits: usize,
}

impl Behaviour<()> for Target {
    fn touch(&mut self, _: SpriteId, _: SpriteId, _: &mut World<()>) {
        self.hits += 1;
    }
}

fn bullets(n: usize, plan: &Plan) -> Race {
    let (course, mut random) = (Course::new(n, Features::PLAIN), Rng::with_seed(3));
    let mut world = World::new((), course.tiles.clone(), 0);
    world.matrix.touch(HERO, BULLET);
    let place = Rect::around(course.tiles.bounds().centre(), IVec2::splat(64));
    let hero = world.spawn(Sprite::new("hero", place).on(HERO), Target { hits: 0 });
    for &(start, speed) in &course.starts {
        let bullet = Sprite::new("bullet", Rect { w: 4, h: 4, ..start }).on(BULLET);
        let vel = heading(random.f32() * std::f32::consts::TAU) * speed;
        world.spawn(bullet.with_gravity(Gravity::None).moving(vel), Bullet);
    }
    let mut race = Race::new("bullets", n, 4.0);
    race_against(&mut race, plan, || world.step(Buttons::NONE));

    // He is put on a bullet, so that even a thin scene has touches to count.
    let bullet = world.find("bullet").expect("there are bullets");
    let place = Rect::around(world[bullet].rect().centre(), place.size());
    world.place(hero, place);
    let hits = |world: &World<()>| world.behaviour::<Target>(hero).map_or(0, |target| target.hits);
    let (before, mut expected) = (hits(&world), 0);
    for _ in 0..60 {
        world.step(Buttons::NONE);
        expected += world
            .sprites()
            .filter(|&(id, sprite)| id != hero && sprite.rect().overlaps(place))
            .count();
    }
    assert!(expected > 0 && hits(&world) - before == expected, "the hero has missed a touch");
    race.note = format!("{expected} touches in a second, equal to a look at every bullet");
    race
}

/// Boxes that are scattered as in `pairs`, and meet nothing.
fn scattered(n: usize) -> (World<()>, Vec<SpriteId>) {
    let (mut world, frame) =
        (World::new((), TileMap::default(), 0), Scene::new(Kind::Pairs, n).now());
    let spawn = |&rect| world.spawn(Sprite::new("coin", rect), Target { hits: 0 });
    let ids = Rect::all(&frame).iter().map(spawn).collect();
    (world, ids)
}

fn idle(n: usize, plan: &Plan) -> Race {
    let (mut world, ids) = scattered(n);
    for &id in &ids {
        world.after(id, Ticks::seconds(3600.0), |me, world| _ = world.kill(me));
    }
    let mut race = Race::new("idle", n, 25.0);
    race_against(&mut race, plan, || world.step(Buttons::NONE));
    assert!(ids.iter().all(|&id| world[id].look.age == world.tick()), "a sprite has not aged");
    race.note = "every sprite has aged with the world".into();
    race
}

/// Each sprite in turn, in a shuffled order, is killed and another spawned in a new place.
fn respawn(n: usize, plan: &Plan) -> Race {
    let (mut world, mut ids) = scattered(n);
    let parts = |id| (world[id].rect(), world[id].vel, Target { hits: 0 });
    let mut peer = hecs::World::new();
    let mut entities: Vec<_> = ids.iter().map(|&id| peer.spawn(parts(id))).collect();
    let mut order = Vec::from_iter(0..n);
    Rng::with_seed(5).shuffle(&mut order);
    let work: Vec<_> = order.into_iter().zip(ids.iter().map(|&id| world[id].rect())).collect();
    let mut ours = || {
        for &(at, rect) in &work {
            assert!(world.kill(ids[at]));
            ids[at] = world.spawn(Sprite::new("coin", rect), Target { hits: 0 });
        }
    };
    let mut theirs = || {
        for &(at, rect) in &work {
            assert!(peer.despawn(entities[at]).is_ok());
            entities[at] = peer.spawn((rect, Vec2::ZERO, Target { hits: 0 }));
        }
    };
    let times = least(plan.rounds(9), [&mut ours, &mut theirs]).map(|ns| ns / n as f64);
    let same =
        |(&id, &entity)| peer.get::<&Rect>(entity).is_ok_and(|rect| *rect == world[id].rect());
    assert!(world.count() == n && ids.iter().zip(&entities).all(same), "the worlds differ");
    let mut race = Race::new("respawn", n, by_size(n, [1.0, 0.5]));
    race.record(Role::Ours, "bb-engine", times[0]);
    race.record(Role::Peer, "hecs", times[1]);
    race.note = "places equal hecs's, which keeps no index".into();
    race
}

/// The walkers of the plain course, once they have landed.
fn walkers(n: usize) -> World<()> {
    let mut world = Engine::new(&Course::new(n, Features::PLAIN)).world;
    (0..60).for_each(|_| world.step(Buttons::NONE));
    world
}

fn hash(n: usize, plan: &Plan) -> Race {
    let (mut world, mut race) = (walkers(n), Race::new("hash", n, 3.0));
    race_against(&mut race, plan, || _ = black_box(black_box(&world).state_hash()));
    let (before, last) =
        (world.state_hash(), world.find_all("body").last().expect("there are bodies"));
    world[last].turn_round();
    assert_ne!(world.state_hash(), before, "the hash has missed the last sprite");
    race.note = "a change to the last sprite is seen".into();
    race
}

fn clone(n: usize, plan: &Plan) -> Race {
    let (world, mut race) = (walkers(n), Race::new("clone", n, by_size(n, [5.0, 4.0])));
    race_against(&mut race, plan, || drop(black_box(world.clone())));
    assert_eq!(world.clone().state_hash(), world.state_hash());
    race.note = "made and dropped, with the same hash".into();
    race
}

fn find(n: usize, plan: &Plan) -> Race {
    const CALLS: usize = 10_000;
    let worlds = [n, 1].map(|others| {
        let (mut world, _) = scattered(others);
        (world.spawn(Sprite::new("hero", Rect::new(0, 0, 8, 8)), ()), world)
    });
    let [mut many, mut few] = worlds.each_ref().map(|(hero, world)| {
        move || (0..CALLS).for_each(|_| assert_eq!(world.find(black_box("hero")), Some(*hero)))
    });
    let times = least(plan.rounds(9), [&mut many, &mut few]).map(|ns| ns / CALLS as f64);
    let mut race = Race::new("find", n, 0.9);
    race.record(Role::Ours, "bb-engine", times[0]);
    race.record(Role::Peer, "the same after one sprite", times[1]);
    race.note = "a call, for a hero who was spawned last".into();
    race
}
