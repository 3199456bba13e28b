//! `sprites_at` and the matrix's pairs, held against brute force.

use std::collections::BTreeSet;

use bb_engine::Phase;
use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::scene::{scene, seeded};

#[derive(Clone, Debug)]
enum Change {
    Spawn(Rect, u8),
    Crowd(Rect, u8),
    Place(usize, Rect),
    Move(usize, i32, i32),
    Resize(usize, i32, i32),
    Relayer(usize, u8),
    Kill(usize),
    KillMost,
    Rule(u8, u8, bool),
}

/// Mostly multiples of 8 near the origin, so that edges often just touch.
fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![6 => (-16..16).prop_map(|n| n * 8), 3 => -700..700, 1 => -200_000_000..200_000_000]
}

fn length() -> impl Strategy<Value = i32> {
    prop_oneof![12 => (1..6).prop_map(|n| n * 8), 6 => 1..70, 2 => 60..5000, 1 => 1..60_000_000]
}

fn rect() -> impl Strategy<Value = Rect> {
    (coordinate(), coordinate(), length(), length()).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

fn change() -> impl Strategy<Value = Change> {
    let (who, layer) = (any::<usize>, || 0..3_u8);
    prop_oneof![
        8 => (rect(), layer()).prop_map(|(rect, layer)| Change::Spawn(rect, layer)),
        1 => (rect(), layer()).prop_map(|(rect, layer)| Change::Crowd(rect, layer)),
        4 => (who(), rect()).prop_map(|(who, rect)| Change::Place(who, rect)),
        6 => (who(), -9..9, -9..9).prop_map(|(who, x, y)| Change::Move(who, x, y)),
        3 => (who(), length(), length()).prop_map(|(who, w, h)| Change::Resize(who, w, h)),
        1 => (who(), layer()).prop_map(|(who, layer)| Change::Relayer(who, layer)),
        5 => who().prop_map(Change::Kill),
        1 => Just(Change::KillMost),
        1 => (layer(), layer(), any::<bool>()).prop_map(|(a, b, meet)| Change::Rule(a, b, meet)),
    ]
}

fn apply(world: &mut World<()>, change: &Change) {
    let all: Vec<_> = world.sprites().map(|(id, sprite)| (id, sprite.rect())).collect();
    let pick = |who: usize| all[who % all.len()];
    let spawn = |world: &mut World<()>, rect, layer| {
        world.spawn(Sprite::new("box", rect).on(Layer::new(layer)), ())
    };
    match *change {
        Change::Spawn(rect, layer) => drop(spawn(world, rect, layer)),
        Change::Crowd(rect, layer) => {
            for n in 0..40 {
                spawn(world, rect.moved(ivec2(n % 7, n / 7) * 13), layer);
            }
        }
        Change::Rule(a, b, true) => drop(world.matrix.touch(Layer::new(a), Layer::new(b))),
        Change::Rule(a, b, false) => drop(world.matrix.ignore(Layer::new(a), Layer::new(b))),
        Change::KillMost => all.iter().skip(2).for_each(|&(id, _)| assert!(world.kill(id))),
        _ if all.is_empty() => {}
        Change::Place(who, rect) => world.place(pick(who).0, rect),
        Change::Move(who, x, y) => assert!(world.move_by(pick(who).0, ivec2(x, y))),
        Change::Resize(who, w, h) => world.place(pick(who).0, Rect { w, h, ..pick(who).1 }),
        Change::Relayer(who, layer) => world.set_layer(pick(who).0, Layer::new(layer)),
        Change::Kill(who) => assert!(world.kill(pick(who).0)),
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

fn brute(world: &World<()>, layers: Layers, meets: impl Fn(Rect) -> bool) -> Vec<SpriteId> {
    sorted(
        world.sprites().filter(|(_, s)| layers.has(s.layer()) && meets(s.rect())).map(|(id, _)| id),
    )
}

fn sorted(ids: impl Iterator<Item = SpriteId>) -> Vec<SpriteId> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort();
    ids
}

/// Whether the line from `a` to `b` passes through the inside of a box, by separating axes.
fn crosses(a: IVec2, b: IVec2, rect: Rect) -> bool {
    let corners =
        [rect.min(), rect.max(), ivec2(rect.x, rect.bottom()), ivec2(rect.right(), rect.y)];
    let (line, start) = ((b - a).as_i64vec2(), a.as_i64vec2());
    let sides = corners.map(|corner| line.perp_dot(corner.as_i64vec2() - start).signum());
    overlap(Rect::between(a, b), rect) && sides.contains(&1) && sides.contains(&-1)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn sprites_at_equals_brute_force_after_every_change(
        steps in prop::collection::vec((change(), rect(), 0..4_u8), 1..150),
    ) {
        let mut world = World::new((), TileMap::default(), 0);
        for (change, area, layer) in steps {
            apply(&mut world, &change);
            let layers = if layer == 3 { Layers::ALL } else { Layer::new(layer).into() };
            let expected = brute(&world, layers, |rect| overlap(rect, area));
            prop_assert_eq!(sorted(world.sprites_at(area, layers)), expected);

            let pixel = Rect { w: 1, h: 1, ..area };
            let expected = brute(&world, layers, |rect| overlap(rect, pixel));
            prop_assert_eq!(sorted(world.sprites_at(area.min(), layers)), expected);

            let (centre, radius) = (area.min() % 1000, area.w % 1000);
            let within = |rect: Rect| {
                let nearest = centre.clamp(rect.min(), rect.max());
                (nearest - centre).as_i64vec2().length_squared() < i64::from(radius * radius)
            };
            let circle = Circle { centre: centre.as_vec2(), radius: radius as f32 };
            prop_assert_eq!(sorted(world.sprites_at(circle, layers)), brute(&world, layers, within));

            let end = centre + (area.size() % 400 - 20) * 2 + 1;
            let ray = Ray { from: centre.as_vec2(), to: end.as_vec2() };
            let expected = brute(&world, layers, |rect| crosses(centre, end, rect));
            prop_assert_eq!(sorted(world.sprites_at(ray, layers)), expected);
        }
    }

    #[test]
    fn the_matrix_reports_the_pairs_of_brute_force_once_each_and_in_order(
        ticks in prop::collection::vec(prop::collection::vec(change(), 0..8), 1..30),
    ) {
        let mut world = World::new((), TileMap::default(), 0);
        world.matrix.touch(Layer::new(0), Layer::new(0) | Layer::new(1));
        let mut before = BTreeSet::new();
        for changes in ticks {
            changes.iter().for_each(|change| apply(&mut world, change));
            world.step(Buttons::NONE);

            let mut now = BTreeSet::new();
            for (a, one) in world.sprites() {
                for (b, other) in world.sprites().filter(|(_, other)| other.serial() > one.serial()) {
                    if world.matrix.partners(one.layer()).has(other.layer()) && overlap(one.rect(), other.rect()) {
                        now.insert((one.serial(), other.serial(), a, b));
                    }
                }
            }
            let expected = now.union(&before).map(|pair| {
                let phase = match (before.contains(pair), now.contains(pair)) {
                    (false, _) => Phase::Begin,
                    (true, true) => Phase::Stay,
                    (true, false) => Phase::End,
                };
                (pair.2, pair.3, phase)
            });
            let reported: Vec<_> = world.contacts().iter().map(|pair| (pair.a, pair.b, pair.phase)).collect();
            prop_assert_eq!(reported, expected.collect::<Vec<_>>());
            before = now;
        }
    }
}

#[test]
fn a_query_of_any_size_is_safe() {
    let mut world = scene(&[]);
    let id = world.spawn(Sprite::new("box", Rect::new(i32::MAX, i32::MIN, i32::MAX, -5)), ());
    let everything = Rect::new(-1 << 30, -1 << 30, i32::MAX, i32::MAX);
    assert!(world.sprites_at(everything, Layers::ALL).eq([id]));
    assert_eq!(world.sprites_at(Rect::new(i32::MAX, 0, i32::MAX, 9), Layers::ALL).count(), 0);
    assert!(
        world
            .sprites_at(Circle { centre: Vec2::ZERO, radius: f32::INFINITY }, Layers::ALL)
            .eq([id])
    );
    assert_eq!(world.sprites_at(Ray { from: Vec2::NAN, to: Vec2::ONE }, Layers::ALL).count(), 0);
}

#[test]
fn each_at_goes_oldest_first_and_skips_whoever_died_on_the_way() {
    let mut world = scene(&[]);
    let ids =
        [300, 200, 100, 0].map(|x| world.spawn(Sprite::new("box", Rect::new(x, 0, 8, 8)), ()));
    let mut visited = Vec::new();
    world.each_at(Rect::new(0, 0, 400, 8), Layers::ALL, |world, id| {
        visited.push(id);
        world.kill(ids[2]);
        world.spawn(Sprite::new("box", Rect::new(50, 0, 8, 8)), ());
    });
    assert_eq!(visited, [ids[0], ids[1], ids[3]]);
}

#[test]
fn a_ray_stops_at_the_nearer_of_a_sprite_and_a_tile_and_passes_ledges() {
    let mut world = scene(&[".=H./#"]);
    let ray = Ray { from: vec2(0.0, 12.0), to: vec2(128.0, 12.0) };
    let hidden = world.spawn(Sprite::new("box", Rect::new(100, 8, 8, 8)), ());
    let hit = world.cast(ray, Layers::ALL, |_| true).unwrap();
    assert_eq!((hit.at, hit.sprite), (vec2(68.0, 12.0), None));

    world.place(hidden, Rect::new(40, 8, 8, 8));
    let hit = world.cast(ray, Layers::ALL, |_| true).unwrap();
    assert_eq!((hit.at, hit.sprite), (vec2(40.0, 12.0), Some(hidden)));
    assert_eq!(world.cast(ray, Layers::ALL, |id| id != hidden).unwrap().sprite, None);
}
