//! The narrow phase: one member's move past the walls and sprites that are near it.

use serde::Serialize;
use slotmap::KeyData;

use super::Member;
use super::member::{middle_of, sane};
use super::rules::{AtSprite, AtWall, Rules};
use super::targets::{Target, Targets};
use crate::geom::{Dir, IVec2, Rect, Vec2};
use crate::terrain::Terrain;
use crate::tiles::{Ramp, Shape, TileMap};

/// A move is a stair of legs along one axis at a time, and strays at most this many pixels from the
/// straight line.
const STAIR: i32 = 4;

/// What stopped a member.
#[derive(Clone, Copy, Serialize)]
pub(crate) enum Barrier {
    Tile(Shape),
    Terrain,
    Sprite(KeyData),
}

/// A member at a wall, before it was turned or stopped.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Impact {
    pub member: Member,
    pub normal: Vec2,
    pub barrier: Barrier,
    /// The member's in its swarm, during the tick.
    #[serde(skip)]
    pub(super) place: u32,
}

/// A member at a sprite.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub member: Member,
    pub sprite: KeyData,
    /// The sprite's.
    pub serial: u64,
    /// The member's in its swarm, during the tick.
    pub place: u32,
}

/// What became of some members in a tick, in the order in which they are kept.
#[derive(Default)]
// Threads write to neighbouring reports, which must not share a cache line.
#[repr(align(128))]
pub(super) struct Report {
    pub removed: Vec<u32>,
    pub impacts: Vec<Impact>,
    pub strikes: Vec<Strike>,
    /// The targets that the member being swept may meet, and has not yet.
    pub near: Vec<u32>,
}

/// All that members can meet in a tick.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub rules: &'a Rules,
    pub tiles: &'a TileMap,
    pub terrain: &'a Terrain,
    pub targets: &'a Targets,
}

/// A member on its way.
pub(super) struct Sweep<'a> {
    pub scene: Scene<'a>,
    pub report: &'a mut Report,
    pub place: u32,
    /// Its motion alone, with where it ends if nothing is in its way.
    pub member: Member,
    pub rect: Rect,
    /// False only if no tile or dirt is on its way.
    pub is_near_ground: bool,
}

impl Sweep<'_> {
    /// Moves it toward the box `end`, and returns its place and speed unless it is removed.
    pub(crate) fn run(mut self, end: Rect) -> Option<(Vec2, Vec2)> {
        let (rules, Member { mut at, vel, .. }) = (self.scene.rules, self.member);
        self.meet_sprites(None)?;
        if rules.at_wall == AtWall::Die
            && let Some(barrier) = self.buried_in()
        {
            self.report_impact(Vec2::ZERO, barrier);
            return None;
        }

        let whole = end.min() - self.rect.min();
        let stairs = (whole.abs().min_element() + STAIR - 1).max(STAIR) / STAIR;
        // With the faster axis first, one that flies along a slope does not clip it.
        let axes = if vel.y.abs() > vel.x.abs() { [1, 0] } else { [0, 1] };
        let (mut stopped, mut done) = ([false; 2], IVec2::ZERO);
        for stair in 1..stairs + 1 {
            let goal = if stair == stairs { whole } else { whole * stair / stairs };
            for axis in axes {
                if stopped[axis] || goal[axis] == done[axis] {
                    continue;
                }
                let dir = [[Dir::Right, Dir::Left], [Dir::Down, Dir::Up]][axis]
                    [usize::from(whole[axis] < 0)];
                let reach = (goal[axis] - done[axis]).abs();
                let wall = self.first_wall(dir, reach);
                let distance = wall.map_or(reach, |wall| wall.0);
                self.meet_sprites(Some((dir, distance)))?;
                self.rect = self.rect.moved(dir.vec() * distance);
                if let Some((_, barrier)) = wall {
                    self.rebound(dir, barrier)?;
                    stopped[axis] = true;
                    stopped[1 - axis] |= rules.at_wall == AtWall::Stop;
                }
            }
            done = goal;
        }
        at = Vec2::select(stopped.into(), middle_of(self.rect), at);
        self.rect.overlaps(rules.bounds).then_some((at, self.member.vel))
    }

    fn near(&self) -> impl Iterator<Item = &Target> {
        self.report.near.iter().map(|&target| &self.scene.targets.list[target as usize])
    }

    fn buried_in(&self) -> Option<Barrier> {
        let Scene { tiles, terrain, .. } = self.scene;
        if !self.is_near_ground {
            return None;
        }
        if tiles.is_solid(self.rect) {
            let part = tiles.find(self.rect, |tile| tile.shape.is_partial());
            return Some(Barrier::Tile(part.map_or(Shape::Solid, |cell| tiles.get(cell).shape)));
        }
        terrain.is_solid(self.rect).then_some(Barrier::Terrain)
    }

    /// The free pixels before the first wall within `reach`. A tie goes to the oldest sprite, then to dirt.
    #[inline]
    fn first_wall(&self, dir: Dir, reach: i32) -> Option<(i32, Barrier)> {
        let (Scene { rules, tiles, terrain, .. }, rect) = (self.scene, self.rect);
        if rules.at_wall == AtWall::Pass {
            return None;
        }
        let leg = rect.beside(dir, reach);
        let solids =
            self.near().filter(|target| target.stops[dir as usize] && target.rect.overlaps(leg));
        let gaps =
            solids.map(|solid| (rect.gap_to(solid.rect, dir), solid)).filter(|gap| gap.0 >= 0);
        let solid = gaps.min_by_key(|(gap, solid)| (*gap, solid.serial));
        let mut first = solid.map(|(gap, solid)| (gap, Barrier::Sprite(solid.key)));
        if self.is_near_ground {
            let nearer_than = |first: Option<(i32, Barrier)>| first.map_or(reach, |wall| wall.0);
            if !terrain.is_empty() {
                let dirt = terrain.first_solid(rect, dir, nearer_than(first));
                first = dirt.map(|distance| (distance, Barrier::Terrain)).or(first);
            }
            let tile = tiles.sweep(rect, dir, nearer_than(first), false);
            first = tile.map(|wall| (wall.distance, Barrier::Tile(wall.shape))).or(first);
        }
        first
    }

    /// Strikes the sprites on a leg of the way, or where it stands. It gives nothing if that spends it.
    #[inline]
    fn meet_sprites(&mut self, leg: Option<(Dir, i32)>) -> Option<()> {
        if self.report.near.is_empty() {
            return Some(());
        }
        let (rect, member, Scene { rules, targets, .. }) = (self.rect, self.member, self.scene);
        let place = self.place;
        let area = leg.map_or(rect, |(dir, distance)| rect.beside(dir, distance));
        let way_into = |target: &Target| {
            leg.map_or(IVec2::ZERO, |(dir, _)| dir.vec() * (rect.gap_to(target.rect, dir) + 1))
        };
        let strike = |target: &Target| {
            let member = Member { at: middle_of(rect.moved(way_into(target))), ..member };
            Strike { member, sprite: target.key, serial: target.serial, place }
        };
        if rules.at_sprite == AtSprite::Spend {
            let met = self.near().filter(|target| target.rect.overlaps(area));
            let first =
                met.min_by_key(|target| (way_into(target).abs().max_element(), target.serial));
            let Some(first) = first.map(strike) else { return Some(()) };
            self.report.strikes.push(first);
            return None;
        }
        let Report { near, strikes, .. } = &mut *self.report;
        let target = |at: u32| &targets.list[at as usize];
        let met = near.extract_if(.., |at| target(*at).rect.overlaps(area));
        strikes.extend(met.map(|at| strike(target(at))));
        Some(())
    }

    /// Does as the rules say at a wall. It gives nothing if that removes it.
    fn rebound(&mut self, dir: Dir, barrier: Barrier) -> Option<()> {
        let inward = self.slope_met(dir, barrier).map_or(dir.vec().as_vec2(), Ramp::inward);
        self.report_impact(-inward / inward.length(), barrier);
        let vel = self.member.vel;
        self.member.vel = match self.scene.rules.at_wall {
            AtWall::Bounce(share) => {
                let into_wall = vel.dot(inward).max(0.0) / inward.length_squared();
                sane(vel - inward * (into_wall * (1.0 + share)))
            }
            AtWall::Stop => Vec2::ZERO,
            AtWall::Die | AtWall::Pass => return None,
        };
        Some(())
    }

    /// The slope, if it is a sloping face that has stopped it.
    fn slope_met(&self, dir: Dir, barrier: Barrier) -> Option<Ramp> {
        let Barrier::Tile(shape) = barrier else { return None };
        let ramp = shape.incline().filter(|ramp| ramp.faces(dir))?;
        // All but the first piece of a slope begin with a wall, which is higher than a step.
        let lifted = self.rect.moved(-ramp.base().vec());
        let may_be_wall = ramp.piece() > 0 && dir == ramp.high_end();
        (!may_be_wall || self.scene.tiles.first_solid(lifted, dir, 1).is_none()).then_some(ramp)
    }

    fn report_impact(&mut self, normal: Vec2, barrier: Barrier) {
        let member = Member { at: middle_of(self.rect), ..self.member };
        self.report.impacts.push(Impact { member, normal, barrier, place: self.place });
    }
}
