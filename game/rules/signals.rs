//! Which signals are on, and what sends and needs them.
//!
//! Senders say what they send at any time, but the signals change only when a tick ends. So no thing
//! sees another's turn before its own, and a loop goes round by one step in each tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use bb_engine::prelude::*;
use serde::Serialize;

use super::{Cue, Need, Thing, World};

const START: Cue = Cue::sound("power_on").far();
const STOP: Cue = Cue::sound("power_off").far();

/// A signal of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signal(usize);

impl Signal {
    /// Its place among the level's signals, from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Wire {
    name: Arc<str>,
    senders: Vec<SpriteId>,
    foes: Vec<SpriteId>,
}

#[derive(Clone, Debug)]
struct Link {
    /// Its place among the links, in the order of spawning.
    index: usize,
    sends: Option<Signal>,
    needs: Vec<Need<Signal>>,
    /// Whether it starts and stops with no sound but its own.
    is_quiet: bool,
}

/// What is fixed once the level has started, and so is shared by all its clones.
#[derive(Clone, Debug, Default)]
struct Wiring {
    wires: Vec<Wire>,
    by_name: BTreeMap<Arc<str>, Signal>,
    links: BTreeMap<SpriteId, Link>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct WireState {
    is_on: bool,
    has_been_on: bool,
    /// How many of its senders are on.
    sending: u32,
}

/// The signals of a level.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Signals {
    /// The level's hash covers it.
    #[serde(skip)]
    wiring: Arc<Wiring>,
    wires: Vec<WireState>,
    /// Whether each link is sending.
    sending: Vec<bool>,
}

impl Signals {
    /// Whether the level has none.
    pub fn is_empty(&self) -> bool {
        self.wires.is_empty()
    }

    /// Every signal that anything sends or needs.
    pub fn all(&self) -> impl Iterator<Item = Signal> + use<> {
        (0..self.wires.len()).map(Signal)
    }

    /// What the level calls a signal.
    pub fn name(&self, signal: Signal) -> &str {
        &self.wiring.wires[signal.0].name
    }

    /// Whether a signal was on when the last tick ended.
    pub fn is_on(&self, signal: Signal) -> bool {
        self.wires[signal.0].is_on
    }

    /// The levers, plates, zones, timers, spawners and floods, any of which switches a signal on.
    pub fn senders(&self, signal: Signal) -> &[SpriteId] {
        &self.wiring.wires[signal.0].senders
    }

    /// The enemies that switch a signal on by all being dead.
    pub fn foes(&self, signal: Signal) -> &[SpriteId] {
        &self.wiring.wires[signal.0].foes
    }

    /// The sprites that send or need anything. Enemies among them may have died.
    pub fn linked(&self) -> impl Iterator<Item = SpriteId> {
        self.wiring.links.keys().copied()
    }

    /// The signal that a sprite switches.
    pub fn sends(&self, id: SpriteId) -> Option<Signal> {
        self.wiring.links.get(&id)?.sends
    }

    /// What a sprite waits for.
    pub fn needs(&self, id: SpriteId) -> &[Need<Signal>] {
        self.wiring.links.get(&id).map_or(&[], |link| &link.needs)
    }

    /// Whether an item of a `needs` is as it asks.
    pub fn holds(&self, need: Need<Signal>) -> bool {
        self.is_on(need.signal) == need.on
    }

    /// Whether a sprite has all that it waits for, as one that waits for nothing does.
    pub fn is_met(&self, id: SpriteId) -> bool {
        self.needs(id).iter().all(|&need| self.holds(need))
    }

    /// Whether one of a signal's [senders](Self::senders) is on.
    pub fn is_sending(&self, id: SpriteId) -> bool {
        self.wiring.links.get(&id).is_some_and(|link| self.sending[link.index])
    }

    /// How many signals have ever been on.
    pub(super) fn reached(&self) -> usize {
        self.wires.iter().filter(|wire| wire.has_been_on).count()
    }

    /// Switches a sender on or off.
    pub(crate) fn send(&mut self, id: SpriteId, on: bool) {
        if let Some(&Link { index, sends: Some(signal), .. }) = self.wiring.links.get(&id)
            && std::mem::replace(&mut self.sending[index], on) != on
        {
            let count = &mut self.wires[signal.0].sending;
            *count = if on { *count + 1 } else { *count - 1 };
        }
    }

    /// Links a sprite as its thing says, unless it is linked already.
    pub(crate) fn connect(&mut self, thing: &Thing, id: SpriteId) {
        let sends = thing.sends().map(|name| self.named(name));
        let needs = thing.needs().map(|it| Need { signal: self.named(it.signal), on: it.on });
        let needs: Vec<_> = needs.collect();
        if sends.is_none() && needs.is_empty() || self.wiring.links.contains_key(&id) {
            return;
        }
        let (wiring, index) = (Arc::make_mut(&mut self.wiring), self.sending.len());
        if let Some(wire) = sends.map(|signal| &mut wiring.wires[signal.0]) {
            if thing.kind.enemy.is_some() { &mut wire.foes } else { &mut wire.senders }.push(id);
        }
        wiring.links.insert(id, Link { index, sends, needs, is_quiet: !thing.kind.hums });
        self.sending.push(false);
    }

    fn named(&mut self, name: &str) -> Signal {
        let Wiring { wires, by_name, .. } = Arc::make_mut(&mut self.wiring);
        *by_name.entry(name.into()).or_insert_with_key(|name| {
            wires.push(Wire { name: name.clone(), senders: Vec::new(), foes: Vec::new() });
            self.wires.push(WireState::default());
            Signal(wires.len() - 1)
        })
    }
}

/// Ends a tick: each signal takes the state that its senders now give it.
pub(crate) fn settle(world: &mut World) {
    let signals = &world.state.signals;
    let is_sent = |signal: Signal| {
        let foes = signals.foes(signal);
        signals.wires[signal.0].sending > 0
            || !foes.is_empty() && !foes.iter().any(|&foe| world.is_alive(foe))
    };
    let changed: Vec<_> = signals.all().filter(|&it| is_sent(it) != signals.is_on(it)).collect();
    if changed.is_empty() {
        return;
    }
    let before = signals.clone();
    for signal in changed {
        let wire = &mut world.state.signals.wires[signal.0];
        (wire.is_on, wire.has_been_on) = (!wire.is_on, true);
    }
    for (&id, _) in before.wiring.links.iter().filter(|(_, link)| !link.is_quiet) {
        let is_met = world.state.signals.is_met(id);
        if is_met != before.is_met(id) && world.is_alive(id) {
            if is_met { &START } else { &STOP }.give(id, world);
        }
    }
}
