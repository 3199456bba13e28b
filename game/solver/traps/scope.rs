//! Where a signal can matter.

use bb_engine::prelude::*;

use crate::elements::{camera, door, flood, gate, gravity, lamp, sign, timer, trap_door, wind};
use crate::enemies::{flame, spike};
use crate::rules::{Kind, Signal, World};

/// The kinds that stay where they are, and act only within their own box or by a signal.
const LOCAL: [&Kind; 12] = [
    &camera::KIND,
    &door::KIND,
    &flame::KIND,
    &flood::KIND,
    &gate::KIND,
    &gravity::KIND,
    &lamp::KIND,
    &sign::KIND,
    &spike::KIND,
    &timer::KIND,
    &trap_door::KIND,
    &wind::KIND,
];

/// A box round all that sends a signal and all that it works, also by way of other signals. There is
/// none if it works something that moves or shoots.
pub(super) fn scope(start: &World, signal: Signal) -> Option<Rect> {
    let signals = &start.state.signals;
    let (mut boxes, mut chain, mut next) = (Vec::new(), vec![signal], 0);
    while let Some(&signal) = chain.get(next) {
        next += 1;
        boxes.extend(signals.senders(signal).iter().map(|&id| start[id].rect()));
        let needs_it = |&id: &SpriteId| signals.needs(id).iter().any(|need| need.signal == signal);
        for id in signals.linked().filter(needs_it) {
            let receiver = start.get(id)?;
            LOCAL.iter().find(|kind| kind.name == receiver.kind())?;
            boxes.push(receiver.rect());
            chain.extend(signals.sends(id).filter(|onward| !chain.contains(onward)));
        }
    }
    boxes.into_iter().reduce(Rect::union)
}
