//! Pairs, queries and rays among many sprites, against a look at every one.

use bb_engine::prelude::*;
use bb_engine::{Phase, limits};

use crate::scene::{BODY, SOLID, Walker, body, run, solid};

fn touching(world: &World<()>) -> Vec<(SpriteId, SpriteId)> {
    let pairs = world.contacts().iter().filter(|pair| pair.phase != Phase::End);
    pairs.map(|pair| (pair.a, pair.b)).collect()
}

/// A box in one of some heaps. Those that lie 65,536 px apart look alike to the index's 16 bits.
fn any_box(random: &mut Kiss, heaps: i32, side: i32) -> Rect {
    let longest = if random.chance(0.03) { 6000 >> random.range(0..6) } else { 20 };
    let [x, y] = [(); 2].map(|()| random.range(-side..side) + 65_536 * random.range(0..heaps));
    Rect::new(x, y, random.range(1..longest), random.range(1..20))
}

#[test]
fn pairs_queries_and_rays_are_right_however_boxes_are_spread_layered_and_moved() {
    for seed in 0..24 {
        let (heaps, side) = ([1, 2][seed % 2], [60, 400, 3000][seed % 3]);
        let (mut world, mut random) =
            (World::new((), TileMap::default(), 0), Kiss::new(seed as u64));
        let layers = [0, 1, 1, 1, 2].map(Layer::new);
        world.matrix.touch(layers[1], layers[0] | layers[1]).touch(layers[0], layers[4]);
        let mut ids = Vec::new();
        for tick in 0..12 {
            while ids.len() < [500, 40][tick / 9] {
                let sprite = Sprite::new("box", any_box(&mut random, heaps, side));
                ids.push(world.spawn(sprite.on(layers[random.range(0..5) as usize]), ()));
            }
            let share = [0.02, 1.0, 0.2, 0.0][seed / 6];
            ids.retain(|&id| {
                match random.range(0..20) {
                    _ if tick == 8 && random.chance(0.9) => return !world.kill(id),
                    _ if !random.chance(share) => {}
                    0 => return !world.kill(id),
                    1 => world.place(id, any_box(&mut random, heaps, side)),
                    2 => world.set_layer(id, layers[random.range(0..5) as usize]),
                    _ => world.place(
                        id,
                        world[id].rect().moved(ivec2(random.range(-9..9), random.range(-9..9))),
                    ),
                }
                true
            });
            run(&mut world, 1);

            let all = Vec::from_iter(world.sprites());
            let pairs = (0..all.len()).flat_map(|a| (a + 1..all.len()).map(move |b| (a, b)));
            let meet = |a: &Sprite, b: &Sprite| {
                world.matrix.partners(a.layer()).has(b.layer()) && a.rect().overlaps(b.rect())
            };
            let pairs =
                pairs.filter(|&(a, b)| meet(all[a].1, all[b].1)).map(|(a, b)| (all[a].0, all[b].0));
            assert!(pairs.eq(touching(&world)), "seed {seed}, tick {tick}");
            for _ in 0..20 {
                let [a, b] = [(); 2].map(|()| any_box(&mut random, heaps, side));
                let area = if random.chance(0.2) { a.union(b) } else { a.grown(20) };
                let mut found = Vec::from_iter(world.sprites_at(area, Layers::ALL));
                found.sort_by_key(|&id| world[id].serial());
                assert!(
                    all.iter().filter(|it| it.1.rect().overlaps(area)).map(|it| it.0).eq(found),
                    "seed {seed}"
                );

                let ray = Ray { from: a.middle(), to: b.middle() };
                let hits = all.iter().filter_map(|it| Some((ray.through(it.1.rect())?.0, it.0)));
                let first = hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1);
                assert_eq!(
                    world.cast(ray, Layers::ALL, |_| true).and_then(|hit| hit.sprite),
                    first,
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_ray_asks_nothing_of_the_sprites_far_beyond_its_first_hit() {
    let mut world = World::new((), TileMap::default(), 0);
    let posts = Vec::from_iter((1..2000).rev().map(|post| world.spawn(body(post * 20, 0), ())));
    let (ray, asked) =
        (Ray { from: vec2(0.0, 5.0), to: vec2(40_000.0, 5.0) }, std::cell::Cell::new(0));
    let hit = world.cast(ray, BODY, |id| {
        asked.set(asked.get().max(world[id].rect().x));
        true
    });
    assert_eq!(hit.unwrap().sprite, posts.last().copied());
    assert!(asked.get() < 200, "it asked as far as {}", asked.get());
}

#[test]
fn in_a_pile_past_the_limit_each_keeps_its_oldest_partners_on_each_layer_until_it_thins() {
    let mut world = World::new((), TileMap::default(), 0);
    world.matrix.touch(BODY, BODY | SOLID);
    let pile = Vec::from_iter((0..3000).map(|_| world.spawn(body(0, 0), ())));
    let hero = world.spawn(body(3, 3).on(SOLID), ());
    run(&mut world, 2);
    let pairs = touching(&world);
    assert!(pairs.len() <= pile.len() * (usize::from(limits::PAIRS_PER_SPRITE) + 1));
    assert!(pairs.iter().filter(|pair| pair.1 == hero).map(|pair| pair.0).eq(pile.iter().copied()));
    let partners = pairs.iter().filter(|pair| pair.1 == pile[2999]).map(|pair| pair.0);
    assert!(partners.eq(pile[..limits::PAIRS_PER_SPRITE.into()].iter().copied()));
    assert_eq!(world.touching_for(pile[2999], hero), Some(Ticks(1)));

    pile[100..].iter().for_each(|&id| _ = world.kill(id));
    run(&mut world, 1);
    assert_eq!(touching(&world).len(), 101 * 100 / 2);
}

#[test]
fn a_few_solids_among_many_bodies_stop_them_wherever_they_are_put_or_go() {
    let mut world = World::new((), TileMap::new(200, 200, 16), 0);
    world.matrix.block(BODY, SOLID);
    let fallers = Vec::from_iter((0..300).map(|n| world.spawn(body(20 + n * 10, 20), Walker(0.0))));
    let rafts = [0, 1, 2].map(|n| world.spawn(solid(Rect::new(n * 900, 3000, 10, 8)), ()));
    for (tick, faller) in fallers.iter().enumerate().take(90) {
        let under = world[*faller].rect().moved(ivec2(0, 15));
        let raft = match tick % 3 {
            0 => world.spawn(solid(under), ()),
            _ => rafts[tick % 2],
        };
        world.place(raft, Rect { h: 8, ..under });
        world[*faller].vel.y = 4.0;
        run(&mut world, 1);
        assert_eq!(world[*faller].carrier(), Some(raft), "tick {tick}");
        if tick % 3 == 0 {
            world.kill(raft);
        }
    }
}

#[test]
fn a_long_ray_stops_at_the_first_of_dirt_and_sprites_and_one_with_no_end_at_nothing() {
    let mut world = World::new((), TileMap::new(400, 20, 16).with_walls(&Dir::ALL), 0);
    world.terrain = Terrain::new(6400, 320);
    world.terrain.add(Rect::new(1000, 0, 10, 320));
    let posts = [500, 1005].map(|x| world.spawn(body(x, 95), ()));
    let ray = |x: f32| Ray { from: vec2(0.0, 100.0), to: vec2(x, 100.0) };
    let cast = |x, stops: &[SpriteId]| world.cast(ray(x), BODY, |id| stops.contains(&id));
    let end = |stops| cast(4000.0, stops).map(|hit| (hit.at.x, hit.sprite));
    assert_eq!(
        [end(&posts), end(&posts[1..])],
        [Some((500.0, Some(posts[0]))), Some((1000.0, None))]
    );
    assert_eq!([f32::INFINITY, f32::NAN].map(|x| cast(x, &posts)), [None; 2]);
}

#[test]
fn the_greatest_drop_and_move_are_taken_as_far_enough() {
    let mut world = World::new((), TileMap::new(10, 10, 16).with_walls(&Dir::ALL), 0);
    let id = world.spawn(body(50, 50).with_gravity(Gravity::Up), ());
    assert!(world.floor_ahead(id, i32::MAX) && !world.move_by(id, IVec2::MIN));
    assert_eq!(world[id].rect().min(), IVec2::ZERO);
}
