//! Bombs and bubbles whose place destroys each new one as it grows.

use crate::elements::{bomb, bubble, flood};
use crate::enemies::grinder;
use crate::level::{Faults, Level};

pub(super) fn check(level: &Level, faults: &mut Faults) {
    if level.count_kind(flood::KIND.name) + level.count_kind(grinder::KIND.name) == 0 {
        return;
    }
    let world = level.world(0);
    let lava = flood::lava(&world).map(|area| (area, "under lava"));
    let parked = grinder::parked(&world).map(|area| (area, "in a grinder that stands still"));
    let deadly = Vec::from_iter(lava.chain(parked));
    let regrowing = [bomb::KIND.name, bubble::KIND.name];
    for thing in level.things.iter().filter(|thing| regrowing.contains(&thing.kind.name)) {
        let rect = thing.sprite().rect();
        if let Some((_, place)) = deadly.iter().find(|(area, _)| area.overlaps(rect)) {
            let what = format!("starts {place}, which destroys each new one that grows; move it");
            faults.add_harmless(level.fault(thing, what));
        }
    }
}
