//! Drop shadows. Each lies on what is under its sprite, so none hangs in the air.

use super::{Blend, Colour, Depth, DrawList};
use crate::geom::{Dir, IVec2, Rect};
use crate::tiles::Shape;
use crate::world::{Game, Hit, Obstacle, Space, SpriteId, World};

/// A sprite this many pixels above the ground has no shadow left.
const REACH: i32 = 96;
/// A shadow is this much wider than its sprite on each side, in pixels.
const SPILL: i32 = 3;
/// How deep it lies on the ground at its middle, in pixels.
const THICKNESS: f32 = 4.0;
/// The share of its width that it has lost at the end of its reach.
const SHRINK: f32 = 0.7;
/// The ground is looked for from this far above the feet, in pixels, to find a slope beside them.
const ANKLE: i32 = SPILL + 1;

impl DrawList {
    /// Draws a shadow for each sprite whose [`Look`](crate::Look) has one, on the ground toward its
    /// feet. It shrinks and pales with height, follows slopes and ends at a brink. What it
    /// falls on is multiplied by `colour`.
    ///
    /// `depth` belongs between the ground and the sprites. A shadow that falls on a solid sprite is
    /// drawn on that sprite's own pixels instead, so call this after [`Self::sprites`].
    pub fn shadows<G: Game>(&mut self, world: &World<G>, depth: Depth, colour: Colour) {
        self.motion.watch(world.space(), world.tick());
        self.shadows_in(world.space(), depth, colour);
    }

    fn shadows_in(&mut self, space: Space<'_>, depth: Depth, colour: Colour) {
        let (view, mut near) = (self.view_with_lag(), std::mem::take(&mut self.near));
        space.gather_at(view.grown(SPILL + REACH), &mut near);
        for &id in &near {
            let (look, rect) = (space[id].look, space[id].rect().grown(SPILL));
            let cast = rect.union(rect.beside(space[id].down(), REACH));
            if look.shadow && look.visible && cast.overlaps(view) {
                self.shadow(space, id, depth, colour);
            }
        }
        self.near = near;
    }

    /// Draws one shadow, a column at a time.
    fn shadow(&mut self, space: Space<'_>, id: SpriteId, depth: Depth, colour: Colour) {
        let down = space[id].down();
        // The ground is looked for in the world as it is now, so a carrier's share of the lag comes after.
        let carried = space[id].carrier().map_or(IVec2::ZERO, |carrier| self.lag_offset(carrier));
        let upright =
            space[id].rect().moved(self.lag_offset(id) - carried).turned(-down.quarters());
        let (downward, across) = (down.vec().abs(), down.turned(1).vec().abs());
        let width = upright.w + 2 * SPILL;
        let ankle = upright.bottom() - ANKLE.min(upright.h - 1);
        for column in 0..width {
            let start = Rect::new(upright.x - SPILL + column, ankle - 1, 1, 1);
            let start = start.turned(down.quarters());
            if !start.beside(down, REACH + ANKLE).grown(ANKLE).overlaps(self.view_with_lag()) {
                continue;
            }
            let Some(hit) = ground(space, id, start, down) else { continue };
            let height = (ankle + hit.distance - upright.bottom()).max(0) as f32 / REACH as f32;
            let out = (2 * column + 1 - width) as f32 / (width as f32 * (1.0 - SHRINK * height));
            let thickness = THICKNESS * (1.0 - out * out).max(0.0).sqrt();
            let patch =
                start.moved(down.vec() * hit.distance).beside(down, thickness.round() as i32);
            let patch = patch.moved(carried * across);
            let colour = colour.faded(1.0 - height * height);
            match hit.obstacle {
                Obstacle::Sprite(carrier) => {
                    let patch = patch.moved(self.lag_offset(carrier) * downward);
                    self.shade_sprite(space, carrier, patch, colour);
                }
                // The sky shows between rungs.
                Obstacle::Tile(Shape::Ladder) => {}
                _ => self.world(depth).blend(Blend::Multiply).rect(patch, colour),
            }
        }
    }

    /// Darkens those of a sprite's pixels that lie in `patch`.
    fn shade_sprite(&mut self, space: Space<'_>, id: SpriteId, patch: Rect, tint: Colour) {
        if !space[id].look.visible || patch.is_empty() {
            return;
        }
        let (first, patch) = (self.quad_count(), patch.moved(-self.view().min()));
        self.actor(space, id, |pose| pose.silhouette(tint));
        self.order.quads.extract_if(first.., |quad| !quad.clip(patch)).for_each(drop);
        self.order.quads[first..].iter_mut().for_each(|quad| quad.blend = Blend::Multiply);
        self.order.may_mix = true;
    }
}

/// What the pixel at `start` would land on.
fn ground(space: Space<'_>, id: SpriteId, start: Rect, down: Dir) -> Option<Hit> {
    if space.is_solid(start) {
        return None;
    }
    if !space[id].ghost {
        return space.hit_from(id, start, down, REACH);
    }
    let ledge = space.tiles.sweep(start, down, REACH, false);
    let ledge =
        ledge.map(|wall| Hit { distance: wall.distance, obstacle: Obstacle::Tile(wall.shape) });
    space.solid_hit(start, down, REACH).into_iter().chain(ledge).min_by_key(|hit| hit.distance)
}
