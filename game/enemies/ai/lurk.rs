//! A fixed hazard that hides and shows.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::NEEDS;
use crate::rules::{Cue, Hbf, Property, Spec, Thing, Timing, World, layers};

const HIDES: Property<bool> = Property::flag("hides", true, "False keeps it out all the time.");
const OUT: Property<Ticks> =
    Property::seconds("out", 1.5, [0.25, 60.0], "Seconds that it stays out.");
const HIDDEN: Property<Ticks> = Property::seconds(
    "hidden",
    1.5,
    [0.75, 60.0],
    "Seconds that it stays hidden, with its warning.",
);
const DELAY: Property<Ticks> = Property::seconds(
    "delay",
    0.0,
    [0.0, 60.0],
    "Seconds by which its turns come later, to make a wave in a row.",
);

/// It trembles for this long before it comes out.
const WARNING: u32 = 30;

/// What differs between a spike and a flame.
pub(crate) struct Manner {
    /// Given when it starts to warn, and to rise.
    cues: [Cue; 2],
    /// It does no harm during either.
    rise: Timing,
    sink: Timing,
}

impl Manner {
    pub(crate) const fn new(sheet: &'static str, cues: [Cue; 2]) -> Self {
        Self { cues, rise: Timing::length(sheet, "rise"), sink: Timing::length(sheet, "sink") }
    }
}

/// The phases of its round, in order. It does harm only while it is out.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Phase {
    Out,
    Sinking,
    Hidden,
    Warning,
    Rising,
}

/// The behaviour of a spike or a flame. It starts out.
#[derive(Clone, Serialize)]
pub(crate) struct Lurk {
    /// Ticks into its round, which is `out` and then `hidden`.
    at: u32,
    phase: Phase,
    out: u32,
    hidden: u32,
    /// False if it is out for as long as its `needs` is met.
    hides: bool,
    /// For how long it has been switched off, up to the time that it takes to sink.
    off: Option<u32>,
    #[serde(skip)]
    manner: &'static Manner,
}

impl Lurk {
    pub(crate) const PROPERTIES: &[Spec] =
        &[HIDES.spec, OUT.spec, HIDDEN.spec, DELAY.spec, NEEDS.spec];

    pub(crate) fn spawn(thing: &Thing, manner: &'static Manner, world: &mut World) -> SpriteId {
        let sprite = thing.sprite().playing("out");
        let (hides, works) = (thing.get(HIDES), thing.is_met_at_first());
        if !hides && thing.needs().next().is_none() {
            return world.spawn(sprite, ());
        }
        let (out, hidden) = (thing.get(OUT).0, thing.get(HIDDEN).0);
        let at = out + hidden - thing.get(DELAY).0 % (out + hidden);
        let at = if hides { at } else { 0 };
        let lurk = Self { at, phase: Phase::Out, out, hidden, hides, off: None, manner };
        if works {
            return world.spawn(sprite, lurk);
        }
        let off = Some(manner.sink.get().0);
        let sprite = sprite.on(layers::APART).playing("hidden");
        world.spawn(sprite, Self { phase: Phase::Hidden, off, ..lurk })
    }

    /// Where a spike or a flame is in its round. One that never hides is out.
    pub(crate) fn phase(world: &World, id: SpriteId) -> Phase {
        world.behaviour::<Self>(id).map_or(Phase::Out, |lurk| lurk.phase)
    }

    /// Moves on in its round, which runs on while it is off so that a wave keeps its shape. It sinks
    /// as soon as it is switched off, and comes back only with a warning.
    fn advance(&mut self, works: bool) {
        let (round, sink) = (self.out + self.hidden, self.manner.sink.get().0);
        self.at = match self.off {
            Some(_) if !self.hides => round - WARNING,
            None if !self.hides && self.at < self.out => 0,
            _ => (self.at + 1) % round,
        };
        self.off = match self.off {
            Some(_) if works && self.at == round - WARNING => None,
            Some(since) => Some(sink.min(since + 1)),
            None if works => None,
            None => Some(if self.phase == Phase::Out { 0 } else { sink }),
        };
    }
}

impl Behaviour<Hbf> for Lurk {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.advance(world.state.signals.is_met(me));
        let until_out = self.out + self.hidden - self.at;
        let Manner { cues, rise, sink } = self.manner;
        let (rise, sink) = (rise.get().0, sink.get().0);
        let animation;
        (self.phase, animation) = match until_out {
            _ if self.off == Some(sink) => (Phase::Hidden, "hidden"),
            _ if self.off.is_some() => (Phase::Sinking, "sink"),
            _ if self.at < self.out => (Phase::Out, "out"),
            _ if until_out <= rise => (Phase::Rising, "rise"),
            _ if until_out <= WARNING => (Phase::Warning, "warn"),
            _ if self.at < self.out + sink => (Phase::Sinking, "sink"),
            _ => (Phase::Hidden, "hidden"),
        };
        world[me].play(animation);
        match until_out {
            _ if self.off.is_some() => {}
            WARNING => cues[0].give(me, world),
            _ if until_out == rise => cues[1].give(me, world),
            _ => {}
        }
        let layer = if self.phase == Phase::Out { layers::HAZARD } else { layers::APART };
        if world[me].layer() != layer {
            world.set_layer(me, layer);
        }
    }
}
