//! Crowded random scenes, against answers that are worked out member by member.

use bb_engine::prelude::*;
use bb_engine::tiles::Corner;

use crate::scene::*;

/// A map of every shape, with dirt, and with sprites that touch and that block.
pub fn storm(seed: u64, members: usize) -> (World<Heard>, SwarmId) {
    let mut random = Kiss::new(seed);
    let mut pick = |range| random.range(range);
    let at_wall =
        [AtWall::Bounce(1.0), AtWall::Die, AtWall::Bounce(0.0), AtWall::Stop, AtWall::Pass];
    let swarm = Swarm::new("shot", pick(1..9), pick(1..9) * pick(1..4)).on(SHOTS);
    let swarm =
        swarm.at_wall(at_wall[seed as usize % 5]).accelerating(vec2(0.0, pick(0..2) as f32 / 8.0));
    let (mut world, id) = scene(
        "",
        swarm.at_sprite([AtSprite::Spend, AtSprite::Pierce, AtSprite::Touch][seed as usize % 3]),
    );
    let (size, side) = ([7, 16, 24, 64][seed as usize % 4], 640);
    let cells = side / size;
    world.tiles = TileMap::new(cells as u32, cells as u32, size as u32)
        .with_walls(&Dir::ALL[..pick(0..5) as usize]);
    world.terrain = Terrain::new(side, side);
    let shapes =
        [Shape::Solid, Shape::OneWay(Dir::Up), Shape::Slope(Corner::TopLeft), Shape::Ladder];
    for nth in 0..[24, 4, 200][seed as usize / 3 % 3] {
        let cell = Cell { col: pick(0..cells), row: pick(0..cells) };
        world.tiles.set(cell, Tile::of(shapes[nth % 4].turned(pick(0..4))));
        let mut rect =
            |most| Rect::new(pick(-50..side), pick(-50..side), pick(1..most), pick(1..most));
        world.terrain.add(rect(12));
        let layer = if nth % 4 == 0 { SOLIDS } else { TARGETS };
        world.spawn(
            Sprite::new("target", rect(if nth == 1 { 300 } else { 20 })).on(layer),
            Listener,
        );
    }
    for value in 0..members as u32 {
        let top = if value % 100 == 0 { 800 } else { 40 };
        let at = vec2(pick(-80..side * 8) as f32, pick(-80..side * 8) as f32) / 8.0;
        let member = Member::new(at, vec2(pick(-top..top) as f32, pick(-top..top) as f32) / 8.0);
        world.swarms[id].spawn(member.with_value(value).lasting(Ticks(pick(5..400) as u32)));
    }
    (world, id)
}

/// Changes the ground and moves a sprite, so that nothing that was worked out before still holds.
fn stir(world: &mut World<Heard>, tick: i32) {
    let first = world.find("target").unwrap();
    world.place(first, Rect::new(tick * 37 % 600, tick * 11, 30, 30));
    match tick % 8 {
        3 => world.tiles.set(Cell { col: tick / 8, row: 5 }, Tile::SOLID),
        6 => _ = world.terrain.add(Rect::new(tick * 13, 200, 4, 100)),
        _ => {}
    }
}

/// The hits, the wall hits and the members of a world's swarms, each in an order of its own.
fn outcome(world: &World<Heard>) -> [Vec<(u32, u64, [u32; 4])>; 3] {
    let row = |tag: u64, member: Member| {
        (
            member.value,
            tag,
            [member.at.x, member.at.y, member.vel.x, member.vel.y].map(f32::to_bits),
        )
    };
    let walls = world.swarms.iter().flat_map(|(id, _)| world.wall_hits(id));
    let members = world.swarms.iter().flat_map(|(_, swarm)| swarm.members());
    let mut lists: [Vec<_>; 3] = [
        world.state.0.iter().map(|hit| row(hit.1, hit.2)).collect(),
        walls.map(|hit| row(0, hit.member)).collect(),
        members.map(|member| row(0, member)).collect(),
    ];
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}

/// A swarm of one has a grid of its own round it, and looks for its own sprites.
#[test]
fn a_member_fares_the_same_in_a_crowd_as_in_a_swarm_of_its_own() {
    let mut met = [0; 2];
    for seed in 0..30 {
        let (mut together, id) = storm(seed, 400);
        let mut apart = together.clone();
        let mut empty = apart.swarms.remove(id).unwrap();
        empty.clear();
        for member in together.swarms[id].members() {
            let own = apart.add_swarm(empty.clone());
            apart.swarms[own].spawn(member);
        }
        for tick in 0..25 {
            for world in [&mut together, &mut apart] {
                world.state.0.clear();
                stir(world, tick);
                run(world, 1);
            }
            let outcome = [&together, &apart].map(outcome);
            assert!(outcome[0] == outcome[1], "seed {seed}, tick {tick}");
            met = [0, 1].map(|list| met[list] + outcome[0][list].len());
        }
    }
    assert!(met[0] > 5000 && met[1] > 5000, "{met:?}");
}

#[test]
fn no_member_gets_into_the_ground_or_overlaps_a_sprite_unheard() {
    for seed in (0..60).filter(|seed| seed % 5 != 4) {
        let (mut world, id) = storm(seed, 1500);
        world.swarms[id].rules.at_sprite = AtSprite::Touch;
        for tick in 0..30 {
            stir(&mut world, tick);
            let before = world.clone();
            world.swarms[id].retain(|member| !before.is_solid(before.swarms[id].rect_of(member)));
            world.state.0.clear();
            run(&mut world, 1);
            let mut heard: Vec<_> = world.state.0.iter().map(|hit| (hit.1, hit.2.value)).collect();
            heard.sort_unstable();
            for member in world.swarms[id].members() {
                let rect = world.swarms[id].rect_of(&member);
                assert!(!world.is_solid(rect), "seed {seed}, tick {tick}: {member:?}");
                let is_heard =
                    |sprite| heard.binary_search(&(world[sprite].serial(), member.value)).is_ok();
                assert!(
                    world.sprites_at(rect, Layers::ALL).all(is_heard),
                    "seed {seed}, tick {tick}: {member:?}"
                );
            }
        }
    }
}
