//! Changing a sprite's gravity: its frame turns at once, its box when it fits, its picture as it falls.

use super::obstacle::Met;
use crate::geom::{Dir, Gravity, Rect};
use crate::world::space::SpaceMut;
use crate::world::{SpriteId, Surface};

/// The picture has finished turning after a fall of this many pixels, if it has not landed before.
const LONGEST_TURN: i32 = 64;

impl SpaceMut<'_> {
    pub(crate) fn set_gravity(&mut self, id: SpriteId, gravity: Gravity) {
        let Some(sprite) = self.store.get_mut(id).filter(|sprite| sprite.gravity != gravity) else {
            return;
        };
        let (old, new) = (sprite.down, gravity.dir().unwrap_or(sprite.down));
        let carry_over = |local| new.to_local(old.to_screen(local));
        (sprite.vel, sprite.remainder) = (carry_over(sprite.vel), carry_over(sprite.remainder));
        (sprite.gravity, sprite.down) = (gravity, new);

        let lag = match new.dir_to_local(old) {
            Dir::Down => 0.0,
            Dir::Left => 1.0,
            Dir::Right => -1.0,
            Dir::Up => {
                sprite.turn_round();
                -2.0 * sprite.facing.sign()
            }
        };
        let quarters = sprite.tilt + lag;
        sprite.tilt = quarters - 4.0 * (quarters / 4.0).trunc();
        sprite.turn_pending ^= old.is_horizontal() != new.is_horizontal();
        self.store.set_ground(id, Met::NOTHING);
        if self[id].turn_pending {
            self.try_turn(id);
        }
        self[id].tilt_span = self.view().probe(id, new, LONGEST_TURN).distance as u8;
    }

    /// Swaps the box's width and height, as near to its middle as there is room for.
    ///
    /// The box shrinks to a square and then grows by sweeping, so it never turns through a wall.
    pub(super) fn try_turn(&mut self, id: SpriteId) {
        let sprite = &self[id];
        let (rect, growth) = (sprite.rect, (sprite.rect.w - sprite.rect.h).abs());
        let mut axes = [sprite.to_screen(Dir::Right), sprite.down];
        if axes[0].is_horizontal() != (rect.w > rect.h) {
            axes.reverse();
        }
        let [long, short] = axes;
        let turned = [growth / 2, 0, growth].into_iter().find_map(|inset| {
            let square = rect.edge(long, rect.w.min(rect.h)).moved(long.vec() * -inset);
            let room = |dir| self.view().probe_from(id, square, dir, growth).distance;
            let (least, most) = (growth - room(short.opposite()), room(short));
            let forward = (least <= most).then(|| (growth / 2).clamp(least, most))?;
            let turned = square
                .beside(short, forward)
                .union(square.beside(short.opposite(), growth - forward));
            (sprite.surface != Surface::Solid || !self.view().would_trap(id, turned))
                .then_some::<Rect>(turned)
        });
        if let Some(turned) = turned {
            self.store.set_rect(id, turned);
            self[id].turn_pending = false;
        }
    }

    /// Turns the picture by the share of the way to the surface that the sprite has just fallen.
    pub(super) fn straighten(&mut self, id: SpriteId, fallen: i32) {
        let (sprite, span) = (&self[id], i32::from(self[id].tilt_span));
        // With nothing to fall toward, time stands in for distance.
        let fallen = if sprite.gravity.dir().is_some() { fallen.max(0) } else { 2 };
        let planned = (span - fallen).max(0);
        let left = self.view().probe(id, sprite.down, planned).distance;
        (self[id].tilt, self[id].tilt_span) =
            (sprite.tilt * left as f32 / span.max(1) as f32, left as u8);
    }
}
