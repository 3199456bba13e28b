//! Looking at what is in a sprite's way, without moving it.

use super::obstacle::{Met, Stop};
use super::slopes::way_past;
use crate::geom::{Dir, Rect, Vec2};
use crate::terrain::Terrain;
use crate::tiles::{LONGEST_SWEEP, TileMap, Wall};
use crate::world::space::Space;
use crate::world::{Sprite, SpriteId, Surface};

/// How a body meets what is only solid from above.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ledges {
    Hold,
    Pass,
}

impl Ledges {
    #[inline(always)]
    pub(crate) fn of(body: &Sprite) -> Self {
        if body.on_rails { Self::Pass } else { Self::Hold }
    }
}

/// Whether `solid`'s surface stops `body` coming along `dir`, given that their layers block.
#[inline]
pub(super) fn stops(solid: &Sprite, body: &Sprite, dir: Dir) -> bool {
    match solid.surface {
        Surface::Solid => true,
        Surface::Landing => body.falls(dir),
        Surface::Open => false,
    }
}

/// What tile or dirt would stop `body` if its box were `rect`.
pub(super) fn sweep_ground(
    tiles: &TileMap,
    dirt: Option<&Terrain>,
    body: &Sprite,
    rect: Rect,
    dir: Dir,
    reach: i32,
    ledges: Ledges,
) -> Stop {
    let holds = ledges == Ledges::Hold;
    let wall = tiles.sweep_with(rect, dir, reach, holds, holds & body.falls(dir) & !body.climbing);
    dirt_or(wall, dirt, rect, dir, reach)
}

/// The dirt along `dir`, if it is no further than `wall`, and otherwise that.
#[inline(always)]
fn dirt_or(wall: Option<Wall>, dirt: Option<&Terrain>, rect: Rect, dir: Dir, reach: i32) -> Stop {
    let open = Stop { distance: reach, met: Met::NOTHING };
    let tile =
        wall.map_or(open, |wall| Stop { distance: wall.distance, met: Met::tile(wall.shape) });
    let reach = wall.map_or(reach, |wall| wall.distance + 1);
    let dirt = dirt.and_then(|dirt| dirt.first_solid(rect, dir, reach));
    dirt.map_or(tile, |distance| Stop { distance, met: Met::DIRT })
}

/// Directions here are on the screen. These panic on a stale handle.
impl Space<'_> {
    #[inline]
    pub(in crate::world) fn probe(&self, id: SpriteId, dir: Dir, reach: i32) -> Stop {
        self.probe_from(id, self[id].rect, dir, reach)
    }

    #[inline]
    pub(in crate::world) fn probe_from(
        &self,
        id: SpriteId,
        rect: Rect,
        dir: Dir,
        reach: i32,
    ) -> Stop {
        self.sweep(id, rect, dir, reach, Ledges::of(&self[id]))
    }

    pub(in crate::world) fn first_solid(&self, rect: Rect, dir: Dir, reach: i32) -> Stop {
        dirt_or(self.tiles.first_solid(rect, dir, reach), self.dirt(), rect, dir, reach)
    }

    pub(crate) fn is_solid(&self, rect: Rect) -> bool {
        self.tiles.is_solid(rect) || self.terrain.is_solid(rect)
    }

    pub(crate) fn floor_ahead(&self, id: SpriteId, drop: i32) -> bool {
        let sprite = &self[id];
        let toe = sprite.rect.beside(sprite.ahead(), 1);
        !self.fits(id, toe.edge(sprite.down, 1))
            || self.probe_from(id, toe, sprite.down, drop.saturating_add(1)).met.is_some()
    }

    pub(crate) fn is_at_wall(&self, id: SpriteId, dir: Dir) -> bool {
        let (sprite, obstacle) = (&self[id], self.probe(id, dir, 1).met);
        let probe = |rect, dir, reach| self.probe_from(id, rect, dir, reach);
        let way = way_past(probe, sprite.rect, sprite.down, obstacle, dir, self.dirt().is_some());
        let has_room = |(aside, by)| !self.probe(id, aside, by).met.is_some();
        obstacle.is_some() && !(sprite.follows_slopes && way.is_some_and(has_room))
    }

    pub(crate) fn fits(&self, id: SpriteId, rect: Rect) -> bool {
        let mut blockers = self.store.at(rect, self.matrix.blockers(self[id].layer));
        !self.is_solid(rect)
            && !blockers.any(|other| other != id && self[other].surface == Surface::Solid)
    }

    pub(crate) fn would_trap(&self, id: SpriteId, rect: Rect) -> bool {
        let mut bodies = self.store.at(rect, self.matrix.blocked(self[id].layer));
        bodies.any(|other| other != id && !self[other].ghost)
    }

    /// Of the things that are equally near, a body keeps the carrier that it has. Otherwise it stands
    /// on what keeps still, so a lift that passes level with the floor takes nobody off it.
    pub(super) fn sweep(
        &self,
        id: SpriteId,
        rect: Rect,
        dir: Dir,
        reach: i32,
        ledges: Ledges,
    ) -> Stop {
        let body = &self[id];
        if body.ghost || reach <= 0 {
            return Stop { distance: reach, met: Met::NOTHING };
        }
        let ground = sweep_ground(self.tiles, self.dirt(), body, rect, dir, reach, ledges);
        let blockers = self.matrix.blockers(body.layer);
        if !self.store.index.holds_any(blockers) {
            return ground;
        }

        let reach = reach.min(LONGEST_SWEEP).min(ground.distance.saturating_add(1));
        let mut nearest = None;
        self.store.at(rect.beside(dir, reach), blockers).for_each(|other| {
            let solid = &self[other];
            let (distance, is_new) = (rect.gap_to(solid.rect, dir), body.ground != Met::of(other));
            let holds = ledges == Ledges::Hold || solid.surface == Surface::Solid;
            let yields = is_new && !solid.grips && dir == body.down && distance == ground.distance;
            if other != id && distance >= 0 && holds && !yields && stops(solid, body, dir) {
                let rank = (distance, is_new, solid.vel != Vec2::ZERO, solid.serial());
                if nearest.is_none_or(|(best, _)| rank < best) {
                    nearest = Some((rank, other));
                }
            }
        });
        nearest.map_or(ground, |(rank, other)| Stop { distance: rank.0, met: Met::of(other) })
    }

    #[inline(always)]
    fn dirt(&self) -> Option<&Terrain> {
        Some(self.terrain).filter(|terrain| !terrain.is_empty())
    }
}

/// Whether a sprite is in water past its middle.
pub(super) fn is_in_water(sprite: &Sprite, tiles: &TileMap) -> bool {
    let height = sprite.rect.turned(sprite.down.quarters()).h;
    tiles.touches_water(sprite.rect.edge(sprite.down.opposite(), height / 2 + 1))
}
