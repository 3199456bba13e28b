//! A trap in words.

use bb_engine::prelude::*;

use super::changes::{Changes, cell_of, movables};
use super::{Sort, Trap};
use crate::elements::{crate_, lever, lock};
use crate::level::Level;
use crate::play::Play;
use crate::rules::{Choice, Hue, TILE, World};

/// A step that is harmless in itself may be a trap for a lever that was pulled before. More than
/// this many would tell an author nothing.
const NAMED_LEVERS: usize = 3;

impl Trap {
    /// All that there is to say of it, as one line that ends with its cell.
    pub fn sentence(&self, level: &Level) -> String {
        let (step, world) = (&self.step, &self.end.world);
        let back = match world.state.checkpoint {
            Some(flag) => format!("the checkpoint at {}", level.cell_name(cell_of(world, flag))),
            None => "the start".into(),
        };
        let stuck = "the hero lives on, and no way to win was found";
        let what = match self.sort {
            Sort::Retry => format!("after {step} {stuck}; a retry gets him out"),
            Sort::Held => {
                format!("after {step} {stuck}; a retry does not help, since {back} holds the trap")
            }
            Sort::Deadly => format!(
                "after {step}, the return to {back} kills the hero: no way to win or to stay alive \
                 was found, so a retry does not help"
            ),
            Sort::Start => {
                "no way to win was found from the start, so a retry does not help".into()
            }
        };
        format!("{what} [at {}]", level.cell_name(self.cell))
    }
}

/// What the hero did between two moments, as in "dropping from cell (3, 4) to cell (4, 9)".
pub(super) fn step(level: &Level, changes: &Changes, before: &Play, after: &Play) -> String {
    let place = |world: &World, id| level.cell_name(cell_of(world, id));
    let (was, now, me) = (&before.world, &after.world, before.world.state.hero);
    let mut deeds = Vec::new();
    if let Some(&id) = changes.one_offs.iter().find(|&&id| was.is_alive(id) && !now.is_alive(id)) {
        let verb = if was[id].kind() == lock::KIND.name { "opening" } else { "taking" };
        deeds.push(format!("{verb} the {} at {}", was[id].kind(), place(was, id)));
    }
    if now.state.hue != was.state.hue {
        let nth = Hue::VALUES.iter().position(|&hue| hue == now.state.hue).unwrap_or_default();
        deeds.push(format!("making the {} blocks solid", Hue::NAMES[nth]));
    }
    for id in movables(was) {
        let (kind, from) = (was[id].kind(), place(was, id));
        if !now.is_alive(id) && kind == crate_::KIND.name {
            deeds.push(format!("losing the {kind} at {from}"));
        } else if now.is_alive(id) && cell_of(was, id) != cell_of(now, id) {
            deeds.push(format!("moving the {kind} from {from} to {}", place(now, id)));
        }
    }
    let signals = &now.state.signals;
    for signal in signals.all().filter(|&it| signals.is_on(it) != was.state.signals.is_on(it)) {
        let way = if signals.is_on(signal) { "on" } else { "off" };
        deeds.push(format!("the signal `{}` going {way}", signals.name(signal)));
    }
    let (old, new) = (changes.holes(was), changes.holes(now));
    let dug = new.iter().filter(|hole| !old.contains(hole)).map(|hole| hole.area);
    let middle = dug.reduce(Rect::union).map(|area| now.tiles.cell_at(area.centre()));
    deeds.extend(middle.map(|it| format!("blasting the dirt at {}", level.cell_name(it))));
    for &(id, _) in changes.enemies.iter().filter(|it| was.is_alive(it.0) && !now.is_alive(it.0)) {
        deeds.push(format!("the death of the {} at {}", was[id].kind(), place(was, id)));
    }
    if was.state.shield.is_running() && !now.state.shield.is_running() {
        deeds.push("letting the shield run out".into());
    }

    let (from, to) = (place(was, me), place(now, me));
    if let Some(flag) = now.state.checkpoint.filter(|_| after.returns() > before.returns()) {
        deeds.extend(deeds.is_empty().then(|| format!("leaving {from}")));
        deeds.push(format!("taking the checkpoint at {}", place(now, flag)));
    } else if was[me].gravity() != now[me].gravity() {
        deeds.push(format!("passing into another gravity from {from} to {to}"));
    } else if was[me].offset_to(now[me].rect()).y > 1.5 * TILE as f32 {
        deeds.push(format!("dropping from {from} to {to}"));
    } else if deeds.is_empty() {
        deeds.push(format!("going from {from} to {to}"));
    }
    let is_pulled = |&id: &SpriteId| was.state.signals.is_sending(id) && signals.is_sending(id);
    let pulled = now.find_all(lever::KIND.name).filter(is_pulled);
    let levers = Vec::from_iter(pulled.map(|id| place(now, id)));
    match levers.len() {
        1 => format!("{} with the lever at {} pulled", deeds.join(" and "), levers[0]),
        2..=NAMED_LEVERS => {
            format!("{} with the levers at {} pulled", deeds.join(" and "), levers.join(" and "))
        }
        _ => deeds.join(" and "),
    }
}
