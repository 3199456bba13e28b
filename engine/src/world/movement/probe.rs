//! Looking at what is in a sprite's way, without moving it.

use super::{Hit, Obstacle};
use crate::geom::{Dir, Rect};
use crate::limits::COORDINATE;
use crate::world::{Game, Sprite, SpriteId, Surface, World};

/// How a body meets what is only solid from above.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ledges {
    Hold,
    Pass,
}

/// Whether `solid`'s surface stops `body` coming along `dir`, given that their layers block.
#[inline]
pub(super) fn stops(solid: &Sprite, body: &Sprite, dir: Dir) -> bool {
    match solid.surface {
        Surface::Solid => true,
        Surface::Landing => body.gravity.dir() == Some(dir),
        Surface::Open => false,
    }
}

/// Directions here are on the screen. These panic on a stale handle, as `world[id]` does.
impl<G: Game> World<G> {
    /// The first thing that would stop a sprite within `reach` pixels along `dir`.
    #[inline]
    pub fn probe(&self, id: SpriteId, dir: Dir, reach: i32) -> Option<Hit> {
        self.probe_from(id, self[id].rect, dir, reach)
    }

    /// As [`World::probe`], if the sprite's box were `rect`.
    #[inline]
    pub fn probe_from(&self, id: SpriteId, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.sweep(id, rect, dir, reach, Ledges::Hold)
    }

    /// Whether there is something to stand on, at most `drop` pixels lower, just ahead of a sprite.
    pub fn floor_ahead(&self, id: SpriteId, drop: i32) -> bool {
        let sprite = &self[id];
        let toe = sprite.rect.beside(sprite.ahead(), 1);
        !self.fits(id, toe.edge(sprite.down, 1))
            || self.probe_from(id, toe, sprite.down, drop + 1).is_some()
    }

    /// Whether `rect` is clear of solid tiles and dirt, and of the solid sprites that block this one.
    pub fn fits(&self, id: SpriteId, rect: Rect) -> bool {
        let mut blockers = self.sprites_at(rect, self.matrix.blockers(self[id].layer));
        !self.is_solid(rect)
            && !blockers.any(|other| other != id && self[other].surface == Surface::Solid)
    }

    /// Whether `rect` overlaps a sprite that this one blocks. Ask before making a sprite solid.
    pub fn would_trap(&self, id: SpriteId, rect: Rect) -> bool {
        let mut bodies = self.sprites_at(rect, self.matrix.blocked(self[id].layer));
        bodies.any(|other| other != id && !self[other].ghost)
    }

    /// Whether a sprite is in water past its middle.
    pub fn in_water(&self, id: SpriteId) -> bool {
        let Sprite { rect, down, .. } = self[id];
        let height = rect.turned(down.quarters()).h;
        self.tiles.touches_water(rect.edge(down.opposite(), height / 2 + 1))
    }

    /// Among things equally near, a sprite comes before the ground, its own carrier first and then
    /// the oldest. So a lift that is level with the floor takes whoever has a foot on it.
    #[inline]
    pub(super) fn sweep(
        &self,
        id: SpriteId,
        rect: Rect,
        dir: Dir,
        reach: i32,
        ledges: Ledges,
    ) -> Option<Hit> {
        let body = &self[id];
        if body.ghost || reach <= 0 {
            return None;
        }
        let wall = match ledges {
            Ledges::Hold => self.tiles.sweep(
                rect,
                dir,
                reach,
                body.gravity.dir() == Some(dir) && !body.climbing,
            ),
            Ledges::Pass => self.tiles.first_solid(rect, dir, reach),
        };
        let ground = self.dirt_or(wall, rect, dir, reach);
        let blockers = self.matrix.blockers(body.layer);
        if !self.index.holds_any(blockers) {
            return ground;
        }

        let reach = ground.map_or(reach.min(2 * COORDINATE), |hit| hit.distance + 1);
        let ahead = self.sprites_at(rect.beside(dir, reach), blockers).filter_map(|other| {
            let solid = &self[other];
            let distance = rect.gap_to(solid.rect, dir);
            let holds = ledges == Ledges::Hold || solid.surface == Surface::Solid;
            let rank = (distance, body.carrier() != Some(other), solid.serial());
            (other != id && distance >= 0 && holds && stops(solid, body, dir))
                .then_some((rank, other))
        });
        let sprite = ahead.min_by_key(|&(rank, _)| rank);
        sprite
            .map(|(rank, other)| Hit { distance: rank.0, obstacle: Obstacle::Sprite(other) })
            .or(ground)
    }
}
