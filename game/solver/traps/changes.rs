//! What the hero can change in a level that may open or shut a way.

use bb_engine::hash;
use bb_engine::prelude::*;
use bb_engine::search::traps::{Flag, Placed, Situation};

use super::scope::scope;
use crate::elements::{ball, bomb, crate_, flood, gate, key, lock, plate, spawner, timer};
use crate::rules::harm::{enemy_type, hits_left};
use crate::rules::{EnemyType, TILE, World, layers};
use crate::solver::Guide;

/// In a level with no more enemies than this, each may be needed as a stepping stone.
const FEW_ENEMIES: usize = 4;
/// The room that he needs to get round a thing or to shoot it, in pixels.
const HANDLING: i32 = 3 * TILE;
/// A hole is made from afar, and he must be followed from there to its rim.
const HOLE_REACH: i32 = 4 * TILE;
/// The grain of what runs out.
const RESERVE: Ticks = Ticks::seconds(3.0);

/// All that can change in one level.
pub(super) struct Changes {
    /// The keys and locks.
    pub one_offs: Vec<SpriteId>,
    /// The spawners that run out.
    spawners: Vec<SpriteId>,
    /// Each enemy whose death counts, with about the room that it keeps to.
    pub enemies: Vec<(SpriteId, Rect)>,
    /// Where each signal can matter.
    scopes: Vec<Option<Rect>>,
    guide: Guide,
}

/// What he can push or ride to another place.
pub(super) fn movables(world: &World) -> impl Iterator<Item = SpriteId> {
    [&bomb::KIND, &ball::KIND, &crate_::KIND].into_iter().flat_map(|it| world.find_all(it.name))
}

pub(super) fn cell_of(world: &World, id: SpriteId) -> Cell {
    world.tiles.cell_at(world[id].rect().edge(world[id].down(), 1).centre())
}

/// How long he has to wait for all that runs out by itself.
pub(super) fn time_left(world: &World) -> Ticks {
    let timers = world.find_all(timer::KIND.name).filter_map(|id| timer::left(world, id));
    timers.fold(world.state.shield, Ticks::max)
}

impl Changes {
    pub(super) fn new(guide: &Guide) -> Self {
        let (level, start) = (guide.level(), &guide.start().world);
        let mortal = start.sprites().filter(|&(id, sprite)| {
            (layers::ENEMY | layers::TURRET).has(sprite.layer())
                && enemy_type(start, id) != Some(EnemyType::Indestructible)
        });
        let mut enemies = Vec::from_iter(mortal.map(|(id, it)| (id, it.rect().grown(3 * TILE))));
        if enemies.len() > FEW_ENEMIES {
            enemies.retain(|enemy| start.state.signals.sends(enemy.0).is_some());
        }
        let one_offs = start.find_all(key::KIND.name).chain(start.find_all(lock::KIND.name));
        let spawners = level.things.iter().filter(|thing| thing.kind.name == spawner::KIND.name);
        let spawners = spawners.zip(start.find_all(spawner::KIND.name));
        let spawners = spawners.filter(|(thing, _)| thing.get(spawner::TOTAL) > 0).map(|it| it.1);
        Self {
            one_offs: one_offs.collect(),
            spawners: spawners.collect(),
            enemies,
            scopes: start.state.signals.all().map(|signal| scope(start, signal)).collect(),
            guide: guide.clone(),
        }
    }

    pub(super) fn situation(&self, world: &World) -> Situation {
        let state = &world.state;
        let mut flags = vec![
            Flag::of(&("hue", state.hue)),
            Flag::of(&("shield", state.taken_shields.len(), state.shield.is_running())),
        ];
        flags.extend(self.one_offs.iter().map(|&id| Flag::of(&(id, world.is_alive(id)))));
        let signals = &state.signals;
        let scope = |id| self.scopes[signals.sends(id)?.index()];
        for (signal, &area) in signals.all().zip(&self.scopes) {
            flags.push(Flag::of(&(signals.name(signal), signals.is_on(signal))).within(area));
            let senders = signals.senders(signal).iter();
            flags.extend(senders.map(|&id| Flag::of(&(id, signals.is_sending(id))).within(area)));
        }
        // A plate that he holds down himself is not one that he can leave.
        let weights = layers::CRATE | layers::BOMB | layers::PROP;
        let mut things = Vec::new();
        for id in world.find_all(plate::KIND.name) {
            let area = world[id].rect();
            let is_weighed = world.first_at(area, weights).is_some();
            flags.push(Flag::of(&("plate", id, is_weighed)).within(scope(id)));
            // A weight can come to bear without leaving its cell, and a way that waits for that depends on it.
            things.extend(is_weighed.then(|| Placed { key: hash::of(&id).0, area, reach: 0 }));
        }
        let gates = world.find_all(gate::KIND.name);
        flags.extend(gates.map(|id| Flag::of(&(id, world[id].surface)).within(world[id].rect())));
        flags.extend(flood::lasting_levels(world).map(|it| Flag::of(&it).within(it.0)));
        flags.extend(self.spawners.iter().map(|&id| Flag::of(&(id, spawner::made(world, id)))));

        things.extend(movables(world).map(|id| {
            let (cell, is_lit) = (cell_of(world, id), bomb::fuse_left(world, id).is_some());
            let key = hash::of(&(world[id].kind(), cell, is_lit)).0;
            Placed { key, area: world.tiles.cell_rect(cell), reach: HANDLING }
        }));
        for &(id, area) in &self.enemies {
            // A long fight for a signal is progress, and so keeps a search going.
            let hits = world.is_alive(id).then(|| signals.sends(id).map(|_| hits_left(world, id)));
            if hits != Some(None) {
                things.push(Placed { key: hash::of(&(id, hits)).0, area, reach: HANDLING });
            }
        }
        things.extend(self.holes(world));
        Situation { flags, things, reserve: (state.air.0 + time_left(world).0) / RESERVE.0 }
    }

    /// The cells that have been dug out.
    pub(super) fn holes(&self, world: &World) -> Vec<Placed> {
        let hole = |&cell: &Cell| Placed {
            key: hash::of(&cell).0,
            area: world.tiles.cell_rect(cell),
            reach: HOLE_REACH,
        };
        let holes = self.guide.heuristic().barriers.holes(world);
        holes.iter().flat_map(|holes| &holes.cells).map(hole).collect()
    }
}
