//! Attacking by the level's clock, so that several keep in step whatever befalls each.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::{Property, Thing};

/// With no delay, the first attack comes this many ticks after the level starts.
const FIRST: u32 = 60;

/// The ticks in which warnings begin.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Beat {
    first: u32,
    every: u32,
}

impl Beat {
    pub(crate) const DELAY: Property<Ticks> = Property::seconds(
        "delay",
        0.0,
        [0.0, 60.0],
        "Seconds by which its turns come later. With 0 the first comes after a second.",
    );

    /// For attacks that come `every` so often, each after a `warning`.
    pub(crate) fn new(thing: &Thing, every: Ticks, warning: Ticks) -> Self {
        let first = FIRST.saturating_sub(warning.0).max(1) + thing.get(Self::DELAY).0;
        Self { first, every: every.0 }
    }

    /// Whether a warning begins now.
    pub(crate) fn is_due(self, now: Ticks) -> bool {
        now.0.checked_sub(self.first).is_some_and(|since| since.is_multiple_of(self.every))
    }
}
