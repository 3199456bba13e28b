//! Gates, locks and doors that are shut, and where the hero can go to open them.
//!
//! A flood that comes to one goes on from its openers. So the way to a lever, a key or a guard is
//! part of the distance, and working it is a gain.

use bb_engine::hash;
use bb_engine::prelude::*;

use super::fights::{arena, is_boss};
use super::flood::{ERRAND, FAR, Flood, Starts, Tolls, flood};
use super::graph::Graph;
use super::reach::CELL;
use crate::elements::{door, gate, key, lock};
use crate::rules::harm::hits_left;
use crate::rules::{Need, Signal, World, layers};

/// What it seems to take to pass a shut gate by some way that is not known, in ticks.
const FORCING: u32 = 1 << 13;
/// What each hit that an opener can still bear seems to take.
const A_HIT: u32 = 5 * CELL;
/// The most gates that are heeded, and the most places in their floods.
const GATES: usize = 64;
const PLACES: usize = 12_000_000;

pub(crate) struct Gates {
    all: Vec<Gate>,
    /// Each enemy that sends a signal, with a box round where it was seen to go.
    beats: Vec<(SpriteId, Rect)>,
}

/// Sprites that touch, and open together.
struct Gate {
    first: SpriteId,
    cells: Vec<Cell>,
    /// The ticks to it from each place, with every gate open.
    way: Flood,
}

/// Something that has to be done, at any one of these.
type Errand = Vec<SpriteId>;

impl Gates {
    /// `open` is what is in the way at the start, but for the gates.
    pub(crate) fn new(
        graph: &Graph,
        start: &World,
        beats: &[(SpriteId, Rect)],
        open: impl Fn() -> Tolls,
    ) -> Self {
        let (signals, mut all) = (&start.state.signals, Vec::<Gate>::new());
        let doors = start.find_all(door::KIND.name).filter(|&id| !signals.needs(id).is_empty());
        let terms = |id| (start[id].kind(), signals.needs(id), lock::color(start, id));
        let most = GATES.min(PLACES / graph.places().max(1));
        for id in
            start.find_all(gate::KIND.name).chain(start.find_all(lock::KIND.name)).chain(doors)
        {
            let (rect, count) = (start[id].rect(), all.len());
            let touches = |cell: &Cell| start.tiles.cell_rect(*cell).overlaps(rect.grown(1));
            let joins =
                |it: &&mut Gate| terms(it.first) == terms(id) && it.cells.iter().any(touches);
            let cells = start.tiles.cells_in(rect);
            match all.iter_mut().find(joins) {
                Some(gate) => gate.cells.extend(cells),
                None if count < most => {
                    all.push(Gate { first: id, cells: cells.collect(), way: Flood::default() });
                }
                None => {}
            }
        }
        for gate in &mut all {
            let areas = gate.cells.iter().map(|&cell| start.tiles.cell_rect(cell));
            let nodes = areas.flat_map(|area| graph.nodes_in(&start.tiles, area));
            gate.way = flood(graph, nodes.map(|node| (0, node)).collect(), open());
        }
        let beats = beats.iter().copied().filter(|&(id, _)| signals.sends(id).is_some()).collect();
        Self { all, beats }
    }

    /// A hash of all that [`Self::shut`] depends on.
    pub(crate) fn state(&self, world: &World) -> u64 {
        self.all.iter().fold(0, |all, gate| {
            let errands = gate.errands(world);
            let hits = errands.iter().flatten().flatten().map(|&id| hits(world, id));
            hash::of(&(all, &errands, Vec::from_iter(hits))).0
        })
    }

    /// Whether working this would help to open a gate.
    pub(crate) fn want(&self, world: &World, id: SpriteId) -> bool {
        self.all
            .iter()
            .filter_map(|gate| gate.errands(world))
            .flatten()
            .flatten()
            .any(|it| it == id)
    }

    /// Adds the gates that are shut to the tolls.
    pub(crate) fn shut(&self, graph: &Graph, world: &World, tolls: &mut Tolls) {
        let shut = Vec::from_iter(self.all.iter().filter_map(|it| Some((it, it.errands(world)?))));
        for (number, (gate, _)) in (0..).zip(&shut) {
            for &cell in &gate.cells {
                (tolls.cells[cell].ticks, tolls.cells[cell].gate) = (FORCING, Some(number));
            }
        }
        let detour = |(gate, errands): &(&Gate, Vec<Errand>)| {
            let errands = Vec::from_iter(errands.iter().map(|errand| {
                let places = errand.iter().flat_map(|&id| self.places(graph, world, id, tolls));
                let back = |node| gate.way[graph.place(node)].min(FAR);
                Starts::from_iter(places.map(|(ticks, node)| (ticks + back(node), node)))
            }));
            // Each of the other errands is a trip from the gate and back.
            let trip = |it: &Starts| 2 * it.iter().map(|it| it.0).min().unwrap_or(0);
            let all = errands.iter().map(trip).fold(0, u32::saturating_add);
            let starts = errands.iter().flat_map(|errand| {
                let others = all.saturating_sub(trip(errand));
                errand.iter().map(move |&(ticks, node)| (ticks.saturating_add(others), node))
            });
            Starts::from_iter(starts)
        };
        tolls.detours = shut.iter().map(detour).collect();
    }

    /// Where an enemy that sends a signal is to be found.
    pub(crate) fn beat(&self, world: &World, id: SpriteId) -> Rect {
        let seen = self.beats.iter().find(|it| it.0 == id).map_or(world[id].rect(), |it| it.1);
        if is_boss(world, id) { arena(world, seen, world[id].down()) } else { seen }
    }

    /// Where the hero can work an opener, and what that seems to take.
    fn places(&self, graph: &Graph, world: &World, id: SpriteId, tolls: &Tolls) -> Starts {
        let (opener, ticks) = (&world[id], ERRAND + A_HIT * hits(world, id));
        if opener.layer() != layers::SWITCH {
            let area = self.beat(world, id);
            return graph.nodes_in(&world.tiles, area).into_iter().map(|it| (ticks, it)).collect();
        }
        let target = world.tiles.cell_at(opener.rect().centre());
        let of_mode = |mode| {
            let cells = graph.lines_of_fire(mode, target, |cell| tolls.cells[cell].gate.is_none());
            cells.flat_map(move |(cell, shot)| {
                graph.nodes(mode, cell).map(move |it| (ticks + shot, it))
            })
        };
        (0..graph.modes.len()).flat_map(of_mode).collect()
    }
}

impl Gate {
    /// What is left to do, if it is shut.
    fn errands(&self, world: &World) -> Option<Vec<Errand>> {
        let (sprite, signals) = (world.get(self.first)?, &world.state.signals);
        if let Some(color) = lock::color(world, self.first) {
            let keys =
                world.find_all(key::KIND.name).filter(|&id| key::color(world, id) == Some(color));
            return (!world.state.key_ring.holds(color)).then(|| vec![keys.collect()]);
        }
        let bars = sprite.surface == Surface::Solid || sprite.layer() != layers::SOLID;
        let waits = !signals.is_met(self.first) || signals.needs(self.first).is_empty();
        (bars && waits).then(|| errands(world, self.first, &mut Vec::new()))
    }
}

/// What has to be done to meet a sprite's needs. `seen` is the signals that have been followed.
fn errands(world: &World, id: SpriteId, seen: &mut Vec<Signal>) -> Vec<Errand> {
    let (signals, mut all) = (&world.state.signals, Vec::new());
    for &Need { signal, on } in signals.needs(id) {
        if signals.is_on(signal) == on || seen.contains(&signal) {
            continue;
        }
        seen.push(signal);
        let senders = signals.senders(signal).iter().copied().filter(|&it| world.is_alive(it));
        if !on {
            all.extend(senders.filter(|&it| signals.is_sending(it)).map(|it| vec![it]));
            continue;
        }
        // A timer or a spawner that waits for a signal stands for what sends that one.
        let (direct, relays): (Vec<_>, Vec<_>) = senders.partition(|&it| signals.is_met(it));
        let foes = signals.foes(signal).iter().copied().filter(|&it| world.is_alive(it));
        match relays.first() {
            _ if !direct.is_empty() => all.push(direct),
            Some(&relay) => all.extend(errands(world, relay, seen)),
            None => all.extend(foes.map(|it| vec![it])),
        }
    }
    all
}

fn hits(world: &World, id: SpriteId) -> u32 {
    hits_left(world, id).clamp(1, 1000) as u32
}
