//! The short way for the commonest move: an upright body with nothing near it but solid blocks.
//!
//! It gives exactly what [`World::advance`] would. Whether a body is stopped cannot be predicted, so
//! nothing here branches on that.

use std::hint::select_unpredictable;

use slotmap::Key;

use super::along::STEP;
use super::{Moved, Obstacle};
use crate::geom::{Dir, Gravity, IVec2};
use crate::tiles::Shape;
use crate::world::{Game, SpriteId, Surface, World};

pub(super) const BLOCK: Obstacle = Obstacle::Tile(Shape::Solid);
/// These are tables because the compiler makes a choice between such values into a branch or a stall.
static BLOCK_IF: [Option<Obstacle>; 2] = [None, Some(BLOCK)];
/// The bits of a speed that are kept, by whether `x` (1) and `y` (2) were stopped.
static KEPT: [[u32; 2]; 4] = [[!0, !0], [0, !0], [!0, 0], [0, 0]];

impl<G: Game> World<G> {
    /// Moves a living sprite. The short way is compiled for each of the usual sizes of tile.
    #[inline(always)]
    pub(super) fn advance_quickly(&mut self, id: SpriteId, by: IVec2) -> Moved {
        match self.tiles.tile_size() {
            16 => self.advance_among::<16>(id, by),
            8 => self.advance_among::<8>(id, by),
            32 => self.advance_among::<32>(id, by),
            _ => self.advance_undisturbed(id, by),
        }
    }

    #[inline(never)]
    fn advance_among<const TILE: i32>(&mut self, id: SpriteId, by: IVec2) -> Moved {
        self.index.expect_moves_from(id.data());
        self.advance_plainly::<TILE>(id, by).unwrap_or_else(|| self.advance_undisturbed(id, by))
    }

    #[inline(never)]
    fn advance_undisturbed(&mut self, id: SpriteId, by: IVec2) -> Moved {
        self.undisturbed(|world| world.advance(id, by))
    }

    /// Does nothing and gives `None` if the move is not a plain one.
    #[inline(always)]
    fn advance_plainly<const TILE: i32>(&mut self, id: SpriteId, by: IVec2) -> Option<Moved> {
        let sprite = &self[id];
        let (start, speed, stood) = (sprite.rect, sprite.vel.y, sprite.ground.is_some());
        let settles = (speed >= 0.0) & (sprite.gravity != Gravity::None);
        // A body that settles looks a pixel further, for a floor that it only just reaches.
        let reach = by.y + i32::from(settles);
        let upright =
            sprite.down == Dir::Down && !sprite.turn_pending && sprite.tilt.quarters == 0.0;
        let unusual = sprite.ghost || sprite.on_odd_ground || settles & (by.y < 0);
        if !upright || unusual || by.x.abs() > TILE || reach.abs() > TILE {
            return None;
        }
        // A walker feels for a slope as far below as it has gone along.
        let blocks = self.tiles.blocks_round::<TILE>(start, by.x.abs().max(by.y) + 1)?;
        let rivals = self.matrix.blockers(sprite.layer) | self.matrix.blocked(sprite.layer);
        if (self.index.holds_any(rivals) || !self.terrain.is_empty()) && !self.is_alone(id, by) {
            return None;
        }

        let mut rect = start;
        let (wall, gap) = blocks.sweep_x(rect, by.x);
        rect.x += select_unpredictable(wall, gap, by.x);
        let (stopped, gap) = blocks.sweep_y(rect, reach);
        rect.y += select_unpredictable(stopped, gap, by.y);
        let (ceiling, lands) = (stopped & (reach < 0), stopped & settles);
        if u8::from(ceiling) * sprite.head_nudge > 0 {
            return None;
        }

        let block_if = |met: bool| BLOCK_IF[usize::from(met)];
        let kept = KEPT[usize::from(wall) | usize::from(stopped) << 1];
        let sprite = &mut self[id];
        (sprite.rect.x, sprite.rect.y, sprite.ground) = (rect.x, rect.y, block_if(lands));
        for motion in [&mut sprite.vel, &mut sprite.remainder] {
            motion.x = f32::from_bits(motion.x.to_bits() & kept[0]);
            motion.y = f32::from_bits(motion.y.to_bits() & kept[1]);
        }
        if (rect.x - start.x) | (rect.y - start.y) != 0 {
            self.index.slide(id.data(), rect);
        }
        Some(Moved {
            wall: block_if(wall),
            floor: block_if(stopped & !ceiling),
            ceiling: block_if(ceiling),
            landed: (lands & !stood).then_some(speed),
            pinched: None,
        })
    }

    /// Whether a sprite can push or carry nothing, and has no dirt or solid sprite near its way.
    #[inline(never)]
    fn is_alone(&self, id: SpriteId, by: IVec2) -> bool {
        let sprite = &self[id];
        let area = sprite.rect.union(sprite.rect.moved(by)).grown(1);
        (sprite.surface == Surface::Open
            || !self.index.holds_any(self.matrix.blocked(sprite.layer)))
            && !self.terrain.is_solid(area.grown(STEP))
            && self.sprites_at(area, self.matrix.blockers(sprite.layer)).next().is_none()
    }
}
