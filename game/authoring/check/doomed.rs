//! Things that lava or a grinder destroys where they start.

use crate::elements::flood;
use crate::enemies::grinder;
use crate::level::{Faults, Level};
use crate::rules::{EnemyType, Thing, World, layers};

pub(super) fn check(level: &Level, faults: &mut Faults) {
    if level.count_kind(flood::KIND.name) + level.count_kind(grinder::KIND.name) == 0 {
        return;
    }
    let world = level.world(0);
    let lava = flood::lava(&world).map(|area| (area, flood::burns(), "under lava"));
    let parked = grinder::parked(&world)
        .map(|area| (area, grinder::eats(), "in a grinder that stands still"));
    let deadly = Vec::from_iter(lava.chain(parked));
    for thing in level.things.iter().filter(|thing| is_destructible(thing)) {
        let (rect, layer) = (thing.sprite().rect(), thing.kind.layer);
        let danger = deadly.iter().find(|(area, prey, _)| prey.has(layer) && area.overlaps(rect));
        if thing.kind.aquatic && has_only_lava(thing, level, &world) {
            let what = "is in a hot flood, which is lava and kills it; move it into water, or set the flood's `hot` to false";
            faults.add_harmless(level.fault(thing, what));
        } else if let Some((_, _, place)) = danger {
            let what = format!("starts {place}, which destroys it at once; move it");
            faults.add_harmless(level.fault(thing, what));
        }
    }
}

/// The hero's start has a check of its own, and of what is solid only a few kinds break.
fn is_destructible(thing: &Thing) -> bool {
    ![layers::HERO, layers::SOLID].contains(&thing.kind.layer)
        && !matches!(thing.kind.enemy, Some(EnemyType::Indestructible | EnemyType::Boss))
}

/// Whether all that a swimmer has to swim in is a hot flood, risen or not.
fn has_only_lava(thing: &Thing, level: &Level, world: &World) -> bool {
    let middle = thing.sprite().rect().centre();
    !level.tiles.at(middle).water
        && !flood::basins(world).any(|area| area.contains(middle))
        && world.find_all(flood::KIND.name).any(|id| world[id].rect().contains(middle))
}
