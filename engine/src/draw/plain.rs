//! A world with no art: its tiles as flat shapes, and its sprites as boxes.

use super::{Colour, Depth, DrawList, Pen};
use crate::geom::{Dir, Rect};
use crate::hash;
use crate::swarm::Swarms;
use crate::tiles::{Ramp, Shape, TileMap};
use crate::world::{Game, Space, World};

const ROCK: Colour = Colour::hex(0x454263);
const RIM: Colour = Colour::hex(0x9a9fb5);
const WOOD: Colour = Colour::hex(0xd19b62);
const WATER: Colour = Colour::hex(0x2f76c4).faded(0.6);
const KINDS: [u32; 8] =
    [0xf9b933, 0x2fd0b5, 0xf27fb2, 0xa3d455, 0x4fabe3, 0xe07f24, 0xa35bc7, 0xfffbef];

impl DrawList {
    /// Draws each visible sprite as its box, in a colour that follows from its kind, with an eye on
    /// the side that it faces, and then each visible swarm's boxes. No sheet is read.
    pub fn boxes<G: Game>(&mut self, world: &World<G>) {
        self.motion.watch(world.space(), world.tick());
        self.boxes_in(world.space(), &world.swarms);
    }

    fn boxes_in(&mut self, space: Space<'_>, swarms: &Swarms) {
        let mut near = std::mem::take(&mut self.near);
        space.gather_at(self.view_with_lag(), &mut near);
        for &id in near.iter().filter(|&&id| space[id].look.visible) {
            let (sprite, offset) = (&space[id], self.lag_offset(id));
            let colour = colour_of(sprite.kind());
            let (rect, mut pen) =
                (sprite.rect().moved(offset), self.world(Depth(sprite.look.depth)));
            pen.rect(rect, colour.faded(0.6));
            pen.rect_outline(rect, colour);
            let eye = rect.grown(-2).edge(sprite.ahead(), 2).edge(sprite.down().opposite(), 2);
            pen.rect(eye.intersection(rect).unwrap_or_default(), Colour::WHITE);
        }
        self.near = near;
        for (_, swarm) in swarms.iter().filter(|(_, swarm)| swarm.visible) {
            self.swarm_boxes(swarm, colour_of(swarm.kind()));
        }
    }
}

fn colour_of(kind: &str) -> Colour {
    Colour::hex(KINDS[hash::of(&kind).0 as usize % KINDS.len()])
}

impl Pen<'_> {
    /// Draws the tiles that are in view as the shapes that bodies meet.
    pub fn tile_shapes(&mut self, tiles: &TileMap) {
        for cell in tiles.cells_in(self.view()) {
            let (tile, area) = (tiles.get(cell), tiles.cell_rect(cell));
            let rows = (0..area.h).map(|down| Rect { y: area.y + down, h: 1, ..area });
            if tile.water {
                self.rect(area, WATER);
            }
            match tile.shape {
                Shape::Empty => {}
                Shape::Solid => {
                    self.rect(area, ROCK);
                    for side in Dir::ALL {
                        if !tiles.get(cell.step(side)).shape.covers(side.opposite()) {
                            self.rect(area.edge(side, 1), RIM);
                        }
                    }
                }
                Shape::OneWay(face) => self.rect(area.edge(face, 2), WOOD),
                Shape::Ladder => rows.step_by(4).for_each(|rung| self.rect(rung, WOOD)),
                Shape::Half(_) | Shape::Slope(_) | Shape::Ramp(_) => {
                    self.partial_tile(tile.shape, area)
                }
            }
        }
    }

    /// Draws a half or a slope, with a rim on the face that lies inside its cell.
    fn partial_tile(&mut self, shape: Shape, cell: Rect) {
        let Some(base) = Dir::ALL.into_iter().find(|&side| shape.covers(side)) else { return };
        let base = shape.incline().map_or(base, Ramp::base);
        shape.strips(cell).for_each(|strip| self.rect(strip, RIM));
        // Rock is what has another solid pixel over it.
        for strip in shape.strips(cell) {
            self.rect(strip.moved(base.vec()).intersection(cell).unwrap_or_default(), ROCK);
        }
    }
}
