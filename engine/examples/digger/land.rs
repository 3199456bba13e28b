//! The hills: how they are made, and how they look.

use bb_engine::arcade::prelude::*;
use bb_engine::draw::TerrainArt;
use bb_engine::{hash, terrain::Fill};

use crate::{Duel, FIELD, GEM};

/// Below this row the ground is whole at first, and no grass grows.
const BEDROCK: i32 = 160;
const STRATA: [u32; 4] = [0xa86b45, 0x7a4639, 0x8f573f, 0x643a36];

/// Heaps up hills, hollows out caves and buries gems.
pub fn raise(world: &mut World<Duel>) {
    let World { terrain, random, .. } = world;
    *terrain = Terrain::new(FIELD.w, FIELD.h);
    terrain.add(Rect::between(ivec2(0, BEDROCK - 6), FIELD.max()));
    for x in (0..=FIELD.w).step_by(60) {
        let rise = random.range(10..36) + if x == FIELD.w / 2 { 34 } else { 0 };
        terrain.add(Circle { centre: ivec2(x, BEDROCK + 70 - rise).as_vec2(), radius: 76.0 });
    }
    world.state.first_hills = world.terrain.clone();
    for x in (60..FIELD.w).step_by(120) {
        let cave = ivec2(x + world.random.range(-20..20), world.random.range(200..246));
        for step in -2..=2 {
            let centre = (cave + ivec2(step * 9, world.random.range(-4..4))).as_vec2();
            world.terrain.remove(Circle { centre, radius: 14.0 - 2.0 * step.abs() as f32 });
        }
        let gem = Sprite::new("gem", Rect::around(cave, ivec2(8, 8))).on(GEM);
        world.spawn_with(gem, |me, world| _ = world.fall(me));
    }
}

/// Bands of soil with an outline, and grass wherever it faces up above the bedrock.
pub fn soil() -> TerrainArt {
    TerrainArt::new(6, |dirt| {
        let IVec2 { x, y } = dirt.at;
        let grain = grain(dirt.at);
        let fold = ((x % 140) - 70).abs() / 7;
        let stratum = STRATA[((y + fold + grain / 12) / 15) as usize % STRATA.len()];
        Colour::hex(match (dirt.depth(Dir::Up), dirt.least_depth()) {
            (..2, _) if y < BEDROCK => 0xa3d455,
            (up, _) if y < BEDROCK && up < 4 + grain % 2 => 0x5cad48,
            (_, 0) => 0x2f1c2b,
            (..3, _) => 0xd19b62,
            _ if grain == 0 => 0xd19b62,
            _ => stratum,
        })
    })
}

pub fn back_wall() -> TerrainArt {
    TerrainArt::new(0, |dirt| Colour::hex(if grain(dirt.at) < 3 { 0x4f2d33 } else { 0x3c2430 }))
}

/// A number under 32 for each cell of dirt.
fn grain(pixel: IVec2) -> i32 {
    (hash::of(&(pixel / 2)).0 % 32) as i32
}

pub fn draw_peaks(_: &World<Duel>, list: &mut DrawList) {
    let sheet = list.sheets.get("day_peaks");
    let peaks = list.sheets.frame(sheet, 0);
    list.world(Depth(-100)).picture(peaks, ivec2(-20, BEDROCK - peaks.size().y + 10));
}

pub fn draw_tree(world: &World<Duel>, list: &mut DrawList) {
    if !world.state.shows_tree {
        return;
    }
    let mut pen = list.world(Depth(50));
    world.terrain.visit(FIELD, |square, fill| {
        let colour = match fill {
            Fill::Solid => Colour::hex(0xffe873).faded(0.7),
            Fill::Empty => Colour::hex(0x27468f).faded(0.6),
            Fill::Mixed => return,
        };
        pen.rect(square.edge(Dir::Up, 1), colour);
        pen.rect(square.edge(Dir::Left, 1), colour);
    });
}
