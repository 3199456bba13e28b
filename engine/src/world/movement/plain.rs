//! The short way for the commonest move: an upright body with nothing near it but solid blocks.
//!
//! It gives exactly what [`World::advance`] would. Whether a body is stopped cannot be predicted, so
//! nothing here branches on that.

use std::hint::select_unpredictable;

use slotmap::Key;

use super::along::STEP;
use super::travel::take_whole_pixels;
use super::{Moved, Obstacle};
use crate::geom::{Gravity, IVec2};
use crate::index::SpatialHash;
use crate::tiles::{Shape, TileMap};
use crate::world::{Game, Sprite, SpriteId, Surface, World};

const BLOCK: Obstacle = Obstacle::Tile(Shape::Solid);
/// These are tables because the compiler makes a choice between such values into a branch or a stall.
static BLOCK_IF: [Option<Obstacle>; 2] = [None, Some(BLOCK)];
/// The bits of a speed that are kept, by whether `x` (1) and `y` (2) were stopped.
static KEPT: [[u32; 2]; 4] = [[!0, !0], [0, !0], [!0, 0], [0, 0]];

impl<G: Game> World<G> {
    /// [`World::travel`], which is all here for a lone body among tiles of the commonest size.
    #[inline(always)]
    pub(super) fn travel_quickly(&mut self, id: SpriteId) -> Moved {
        let Self { slots, tiles, index, matrix, terrain, .. } = self;
        let sprite = slots.get_mut(id).map(|slot| &mut slot.sprite).filter(|sprite| sprite.alive);
        let Some(sprite) = sprite else { return Moved::default() };
        let by = take_whole_pixels(sprite);
        let rivals = matrix.blockers(sprite.layer) | matrix.blocked(sprite.layer);
        if tiles.tile_size() == 16
            && !index.holds_any(rivals)
            && terrain.is_empty()
            && let Some(moved) = advance_plainly::<16>(id, sprite, by, tiles, index)
        {
            return moved;
        }
        self.advance_warily(id, by)
    }

    /// The short way is compiled for each of the usual sizes of tile.
    #[inline(never)]
    fn advance_warily(&mut self, id: SpriteId, by: IVec2) -> Moved {
        let way = match self.tiles.tile_size() {
            8 => Some(advance_plainly::<8> as fn(_, &mut _, _, &_, &mut _) -> _),
            16 => Some(advance_plainly::<16> as _),
            32 => Some(advance_plainly::<32> as _),
            _ => None,
        };
        let way = way.filter(|_| !self[id].unusual && self.is_alone(id, by));
        way.and_then(|way| way(id, &mut self.slots[id].sprite, by, &self.tiles, &mut self.index))
            .unwrap_or_else(|| self.undisturbed(|world| world.advance(id, by)))
    }

    /// Whether a sprite can push or carry nothing, and has no dirt or solid sprite near its way.
    fn is_alone(&self, id: SpriteId, by: IVec2) -> bool {
        let sprite = &self[id];
        let area = sprite.rect.union(sprite.rect.moved(by)).grown(1);
        (sprite.surface == Surface::Open
            || !self.index.holds_any(self.matrix.blocked(sprite.layer)))
            && !self.terrain.is_solid(area.grown(STEP))
            && self.sprites_at(area, self.matrix.blockers(sprite.layer)).next().is_none()
    }
}

/// Does nothing and gives `None` if the move is not a plain one. No sprite or dirt may be in reach.
#[inline(always)]
fn advance_plainly<const TILE: i32>(
    id: SpriteId,
    sprite: &mut Sprite,
    by: IVec2,
    tiles: &TileMap,
    index: &mut SpatialHash,
) -> Option<Moved> {
    let (start, speed) = (sprite.rect, sprite.vel.y);
    let settles = (speed >= 0.0) & (sprite.gravity != Gravity::None);
    // A body that settles looks a pixel further, for a floor that it only just reaches.
    let reach = by.y + i32::from(settles);
    if sprite.unusual | sprite.ghost | settles & (by.y < 0) {
        return None;
    }
    let short = tiles.sweep_blocks::<TILE>(start, IVec2::new(by.x, reach))?;
    let (wall, stopped) = (short.x != 0, short.y != 0);
    let went = IVec2::new(by.x - short.x, select_unpredictable(stopped, reach - short.y, by.y));
    let (rect, ceiling, lands) = (start.moved(went), stopped & (reach < 0), stopped & settles);
    if sprite.head_nudge > 0 && ceiling {
        return None;
    }

    let block_if = |met: bool| BLOCK_IF[usize::from(met)];
    let landed = (lands & sprite.ground.is_none()).then_some(speed);
    let kept = KEPT[usize::from(wall) | usize::from(stopped) << 1];
    (sprite.rect.x, sprite.rect.y, sprite.ground) = (rect.x, rect.y, block_if(lands));
    for motion in [&mut sprite.vel, &mut sprite.remainder] {
        motion.x = f32::from_bits(motion.x.to_bits() & kept[0]);
        motion.y = f32::from_bits(motion.y.to_bits() & kept[1]);
    }
    if went.x | went.y != 0 {
        index.slide(id.data(), rect);
    }
    let [wall, floor, ceiling] = [wall, stopped & !ceiling, ceiling].map(block_if);
    Some(Moved { wall, floor, ceiling, landed, pinched: None })
}
