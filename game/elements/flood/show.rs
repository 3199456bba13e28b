//! How a flood looks: a body behind the ground, and a tint and a crest in front of what is in it.

use bb_engine::draw::{Colour, Depth, DrawList, Light, Picture, Pose};
use bb_engine::hash;
use bb_engine::prelude::*;

use super::{Flood, KIND};
use crate::hero;
use crate::rules::{BEHIND_GROUND, GLOWING, TILE, World};

/// How deep the sheet's `surface` is, and each band by which the body darkens, in pixels.
const SURFACE: i32 = 12;
const BAND: i32 = 12;
const BANDS: i32 = 6;
/// The crest's troughs are this many pixels below the top of the water.
const TROUGH: i32 = 2;
/// One cell in this many has specks rising in it.
const SPECK_RARITY: u64 = 4;

struct Liquid {
    /// The tags of its surface, crest, specks and the swirls within it.
    tags: [&'static str; 4],
    /// Its colour near the surface, and far below.
    body: [Colour; 2],
    tint: Colour,
    /// The opacity of its swirls.
    swirl: f32,
    front: Depth,
    mark: Colour,
}

const WATER: Liquid = Liquid {
    tags: ["surface", "crest", "specks", "swirls"],
    body: [Colour::hex(0x2f76c4).faded(0.8), Colour::hex(0x1c2459).faded(0.7)],
    tint: Colour::hex(0x2f76c4).faded(0.25),
    swirl: 0.25,
    front: Depth(150),
    mark: Colour::hex(0x8fd6f0).faded(0.6),
};

const MOLTEN: Liquid = Liquid {
    tags: ["hot_surface", "hot_crest", "hot_specks", "hot_swirls"],
    body: [Colour::hex(0xa8173f), Colour::hex(0x2f1c2b)],
    tint: Colour::hex(0xf5502f).faded(0.35),
    swirl: 0.7,
    front: GLOWING,
    mark: Colour::hex(0xff8585).faded(0.6),
};

/// A hot one shines from the part of its surface that is nearest to the hero.
pub(super) fn light(world: &World, me: SpriteId) -> Option<Light> {
    let flood = world.behaviour::<Flood>(me).filter(|flood| flood.hot && flood.depth >= 1.0)?;
    let sprite = &world[me];
    let at = hero::nearest_in(flood.water(sprite).edge(sprite.down().opposite(), 0), world);
    let offset = sprite.down().to_local(at - sprite.rect().middle()).as_ivec2();
    Some(Light::new(Colour::hex(0xff9a48), 128).flicker(0.1).offset(offset))
}

pub(super) fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let (sprite, view, now) = (&world[me], list.view(), world.tick());
    let flood = world.behaviour::<Flood>(me).filter(|_| sprite.rect().overlaps(view));
    let Some(flood) = flood else { return };
    let (liquid, water) = (if flood.hot { &MOLTEN } else { &WATER }, flood.water(sprite));
    let (down, up, depth) = (sprite.down(), sprite.down().opposite(), flood.depth as i32);
    let [surface, crest, specks, swirls] = liquid.tags;

    if flood.depth < flood.high {
        for piece in pieces(sprite.rect().edge(up, 1), down, view) {
            let dash = piece.edge(sprite.to_screen(Dir::Left), TILE / 2);
            list.world(BEHIND_GROUND)
                .rect(dash.moved(sprite.to_screen(Dir::Right).vec() * 4), liquid.mark);
        }
    }
    if depth == 0 {
        return;
    }
    let below = |by: i32| water.edge(down, (depth - by).max(0));
    for band in 0..=BANDS {
        let rest = below(SURFACE + band * BAND);
        let strip = if band == BANDS { Some(rest) } else { rest.edge(up, BAND).intersection(rest) };
        if let Some(strip) = strip.and_then(|strip| strip.intersection(view)) {
            let colour = liquid.body[0].mixed(liquid.body[1], band as f32 / BANDS as f32);
            list.world(BEHIND_GROUND).rect(strip, colour);
        }
    }
    let [surface, crest] = [surface, crest].map(|tag| list.sheets.picture(KIND.name, tag, now));
    // A shallow one is cut off at its bed.
    let shallow = Rect::new(0, 0, TILE, depth.min(SURFACE));
    for piece in pieces(water.edge(up, 1), down, view) {
        let pose = |picture| hanging(picture, piece, down);
        list.world(BEHIND_GROUND).sprite(pose(surface.part(shallow)));
        if !world.is_solid(piece.moved(down.vec() * TROUGH.min(depth - 1))) {
            list.world(Depth(liquid.front.0 + 1)).sprite(pose(crest.part(shallow)));
        }
    }
    let Some(seen) = below(TROUGH).intersection(view) else { return };
    for cell in world.tiles.cells_in(seen) {
        let (whole, luck) = (world.tiles.cell_rect(cell), hash::of(&cell).0);
        let mut pen = list.world(liquid.front);
        open_parts(cell, world, |part| {
            part.intersection(seen).inspect(|&part| pen.rect(part, liquid.tint));
        });
        let deep = below(SURFACE).intersection(whole).filter(|_| !world.is_solid(whole));
        let Some(deep) = deep else { continue };
        let picture = pen.sheets().picture(KIND.name, swirls, Ticks(now.0 + (luck >> 48) as u32));
        let part = Pose::new(picture.part(deep.moved(-whole.min())), deep.min());
        pen.sprite(part.faded(liquid.swirl));
        if luck.is_multiple_of(SPECK_RARITY) && deep == whole {
            let age = Ticks(now.0 + u32::from((luck >> 8) as u8));
            let picture = pen.sheets().picture(KIND.name, specks, age);
            pen.sprite(hanging(picture, whole, down));
        }
    }
}

/// A picture whose top left corner is that of a box, to one whose feet point `down`.
fn hanging(picture: Picture, area: Rect, down: Dir) -> Pose<'static> {
    let Rect { x, y, .. } = area.turned(-down.quarters());
    Pose::new(picture, Rect::new(x, y, 0, 0).turned(down.quarters()).min()).turned(down.quarters())
}

/// The tile-long pieces of a level line that are in view. The last is moved back to end with it.
fn pieces(line: Rect, down: Dir, view: Rect) -> impl Iterator<Item = Rect> {
    let along = if down.is_horizontal() { Dir::Down } else { Dir::Right };
    let (length, first) = (line.size().dot(along.vec()), line.edge(along.opposite(), TILE));
    let starts = (0..length).step_by(TILE as usize).map(move |at| at.min(length - TILE).max(0));
    starts
        .map(move |at| first.moved(along.vec() * at))
        .filter(move |it| it.grown(TILE).overlaps(view))
}

/// Visits boxes that cover what is neither rock nor dirt in a cell.
fn open_parts(cell: Cell, world: &World, mut visit: impl FnMut(Rect)) {
    let (whole, shape) = (world.tiles.cell_rect(cell), world.tiles.get(cell).shape);
    if shape == Shape::Solid || world.terrain.is_solid(whole.grown(-TILE / 4)) {
        return;
    }
    if !shape.has_solid() {
        return visit(whole);
    }
    for y in 0..TILE {
        let mut open = (0..TILE).filter(|&x| !shape.is_solid_at(ivec2(x, y), TILE));
        if let Some(first) = open.next() {
            visit(Rect::new(whole.x + first, whole.y + y, 1 + open.count() as i32, 1));
        }
    }
}
