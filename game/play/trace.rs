//! The JSON lines that a headless replay prints.

use bb_engine::prelude::*;
use serde::Serialize;

use super::{Outcome, Play};
use crate::rules::KeyColor;

/// How a run ended.
#[derive(Debug, Serialize)]
pub struct Summary {
    outcome: Outcome,
    ticks: Ticks,
    deaths: u32,
    hash: String,
}

impl Summary {
    /// The run as it stands.
    pub fn of(play: &Play) -> Self {
        Self {
            outcome: play.outcome(),
            ticks: play.ticks(),
            deaths: play.deaths(),
            hash: play.state_hash().to_string(),
        }
    }
}

/// The state after one tick.
#[derive(Debug, Serialize)]
pub struct Trace {
    tick: Ticks,
    lives: u32,
    keys: u32,
    air: u32,
    gems: u32,
    shield: Ticks,
    /// The colours of the keys that he holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    colors: Vec<&'static str>,
    /// The signals that are on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    signals: Vec<String>,
    sprites: Vec<Traced>,
}

#[derive(Debug, Serialize)]
struct Traced {
    id: u64,
    kind: &'static str,
    #[serde(flatten)]
    rect: Rect,
    gravity: Gravity,
    carrier: Option<u64>,
    animation: &'static str,
}

impl Trace {
    /// The run as it stands.
    pub fn of(play: &Play) -> Self {
        let (world, state) = (&play.world, &play.world.state);
        let sprites = world.sprites().map(|(_, sprite)| Traced {
            id: sprite.serial(),
            kind: sprite.kind(),
            rect: sprite.rect(),
            gravity: sprite.gravity(),
            carrier: sprite.carrier().map(|carrier| world[carrier].serial()),
            animation: sprite.look.animation.as_str(),
        });
        let on = state.signals.all().filter(|&signal| state.signals.is_on(signal));
        Self {
            tick: play.ticks(),
            lives: state.lives,
            keys: state.keys,
            air: state.air_percent(),
            gems: state.gems,
            shield: state.shield,
            colors: state.key_ring.colors().map(KeyColor::name).collect(),
            signals: on.map(|signal| state.signals.name(signal).into()).collect(),
            sprites: sprites.collect(),
        }
    }
}
