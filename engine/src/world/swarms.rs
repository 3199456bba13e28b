//! Swarms among sprites: what their members can meet, and how the game hears of it.

use slotmap::Key;

use super::{Game, Obstacle, SpriteId, Surface, World};
use crate::Name;
use crate::collision::{Layer, Layers};
use crate::geom::{Dir, Rect, Vec2};
use crate::swarm::{Barrier, Impact, Member, Surroundings, Swarm, SwarmId, Target};

/// A member that has met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallHit {
    /// The member, against the wall and with the speed at which it came.
    pub member: Member,
    /// The unit vector out of the wall. It is zero for one that died inside it.
    pub normal: Vec2,
    /// What the wall is.
    pub obstacle: Obstacle,
}

impl From<&Impact> for WallHit {
    fn from(&Impact { member, normal, barrier, .. }: &Impact) -> Self {
        let obstacle = match barrier {
            Barrier::Tile(shape) => Obstacle::Tile(shape),
            Barrier::Terrain => Obstacle::Terrain,
            Barrier::Sprite(key) => Obstacle::Sprite(key.into()),
        };
        Self { member, normal, obstacle }
    }
}

impl<G: Game> World<G> {
    /// Adds a swarm, which `world.swarms[id]` then gives. Its members move in each step, after the
    /// sprites.
    pub fn add_swarm(&mut self, swarm: Swarm) -> SwarmId {
        let serial = self.store.next_serial();
        self.swarms.add(serial, swarm)
    }

    /// Lets a closure change each member of a swarm, with the rest of the world to look at, in which
    /// that swarm is empty meanwhile. It may [remove](Member::remove) one.
    pub fn steer_swarm(&mut self, id: SwarmId, mut steer: impl FnMut(&mut Member, &Self)) {
        let Some(place) = self.swarms.get_mut(id) else { return };
        let mut swarm = std::mem::replace(place, place.emptied());
        swarm.retain(|member| {
            steer(member, self);
            true
        });
        self.swarms[id] = swarm;
    }

    /// Calls `visit` for each member of `shots` with each of `targets` that it has passed over in its
    /// last move, nearest first. Call it once a tick. It may change or [remove](Member::remove) either,
    /// and one that is removed meets no more.
    ///
    /// In the world that it is lent both swarms are empty, and what it spawns in them is kept. It does
    /// nothing unless they are two swarms of this world.
    pub fn each_member_hit(
        &mut self,
        shots: SwarmId,
        targets: SwarmId,
        mut visit: impl FnMut(&mut Self, &mut Member, &mut Member),
    ) {
        let ids = [shots, targets];
        if shots == targets || ids.iter().any(|&id| self.swarms.get(id).is_none()) {
            return;
        }
        let [mut shots, mut targets] = ids.map(|id| {
            let stand_in = self.swarms[id].emptied();
            std::mem::replace(&mut self.swarms[id], stand_in)
        });
        shots.meet(&mut targets, &mut |shot, target| visit(self, shot, target));
        for (id, swarm) in ids.into_iter().zip([shots, targets]) {
            if let Some(stand_in) = self.swarms.get_mut(id) {
                swarm.relieve(stand_in);
            }
        }
    }

    /// Each time that a member of a swarm met a wall when it last moved.
    pub fn wall_hits(&self, id: SwarmId) -> impl ExactSizeIterator<Item = WallHit> {
        self.swarms.get(id).map_or(&[][..], Swarm::impacts).iter().map(WallHit::from)
    }

    /// Calls `visit` for each of [`World::wall_hits`], and lets it change the world.
    pub fn each_wall_hit(&mut self, id: SwarmId, mut visit: impl FnMut(&mut Self, WallHit)) {
        let mut at = 0;
        while let Some(impact) = self.swarms.get(id).and_then(|swarm| swarm.impacts().get(at)) {
            let hit = impact.into();
            visit(self, hit);
            at += 1;
        }
    }

    /// Moves every swarm, and then tells the sprites that were hit.
    pub(super) fn step_swarms(&mut self) {
        if self.swarms.is_empty() {
            return;
        }
        let mut swarms = std::mem::take(&mut self.swarms);
        let find = |layer: Layer, area: Rect, most: usize, found: &mut Vec<Target>| {
            let (met, solid) = (self.matrix.partners(layer), self.matrix.blockers(layer));
            if met != Layers::NONE {
                found
                    .extend(self.sprites_at(area, met).take(most).map(|id| self.target(id, solid)));
            }
        };
        let find_goals = |kind: Name, goals: &mut Vec<Vec2>| {
            goals.extend(self.find_all(&kind).map(|id| self[id].rect().middle()));
        };
        let (tiles, terrain) = (&self.tiles, &self.terrain);
        swarms.step(&Surroundings { tiles, terrain, find: &find, find_goals: &find_goals });
        self.swarms = swarms;
        while let Some((key, hit)) = self.swarms.next_hit() {
            let id = key.into();
            self.run_hook(id, |behaviour, world| behaviour.swarm_hit(id, hit, world));
        }
    }

    fn target(&self, id: SpriteId, solid: Layers) -> Target {
        let sprite = &self[id];
        let stops = Dir::ALL.map(|dir| match sprite.surface {
            _ if !solid.has(sprite.layer()) => false,
            Surface::Solid => true,
            Surface::Landing => dir == Dir::Down,
            Surface::Open => false,
        });
        Target { key: id.data(), serial: sprite.serial(), rect: sprite.rect(), stops }
    }
}
