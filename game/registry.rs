//! Every kind of thing in the game. The loaders and the reference all read this one list.

use bb_engine::names;

use crate::rules::{Kind, Placing};
use crate::{bosses, elements, enemies, hero};

/// All kinds, in the order of the reference.
pub static KINDS: &[&Kind] = &[
    &hero::KIND,
    &hero::arrow::KIND,
    &enemies::mummy::KIND,
    &enemies::blob::KIND,
    &enemies::bat::KIND,
    &enemies::fish::KIND,
    &enemies::jellyfish::KIND,
    &enemies::weird::KIND,
    &enemies::hooper::KIND,
    &enemies::tom::KIND,
    &enemies::hover::KIND,
    &enemies::droid::KIND,
    &enemies::eye::KIND,
    &enemies::LASER,
    &enemies::titan::KIND,
    &enemies::spike::KIND,
    &enemies::flame::KIND,
    &enemies::crab::KIND,
    &enemies::puffer::KIND,
    &enemies::moth::KIND,
    &enemies::cannon::KIND,
    &enemies::shell::KIND,
    &enemies::crusher::KIND,
    &enemies::grinder::KIND,
    &elements::bubble::KIND,
    &elements::spring::KIND,
    &elements::gravity::KIND,
    &elements::key::KIND,
    &elements::door::KIND,
    &elements::princess::KIND,
    &elements::villain::KIND,
    &elements::life::KIND,
    &elements::gem::KIND,
    &elements::shield::KIND,
    &elements::sign::KIND,
    &elements::bubble_source::KIND,
    &elements::ball::KIND,
    &elements::platform::KIND,
    &elements::trap_door::KIND,
    &elements::black_hole::KIND,
    &elements::air_vent::KIND,
    &elements::grass::KIND,
    &elements::color_block::KIND,
    &elements::color_switch::KIND,
    &elements::checkpoint::KIND,
    &elements::lamp::KIND,
    &elements::bomb::KIND,
    &elements::lever::KIND,
    &elements::plate::KIND,
    &elements::zone::KIND,
    &elements::timer::KIND,
    &elements::gate::KIND,
    &elements::lock::KIND,
    &elements::crate_::KIND,
    &elements::spawner::KIND,
    &elements::camera::KIND,
    &elements::secret::KIND,
    &elements::wind::KIND,
    &elements::flood::KIND,
    &elements::crumble::KIND,
    &bosses::mummy_king::KIND,
    &bosses::iron_mole::KIND,
    &bosses::baron::KIND,
    &bosses::part::KIND,
    &bosses::shot::KIND,
];

/// The kinds that a level can hold.
pub fn placeable() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().filter(|kind| kind.placing != Placing::Never)
}

/// The kind that a level means by a name, whatever its letter case and spacing.
pub fn named(name: &str) -> Option<&'static Kind> {
    placeable().find(|kind| names::same(kind.name, name))
}

/// Why a level cannot hold what it calls `name`. `more` is what it could name there besides kinds.
pub fn unknown(name: &str, more: impl IntoIterator<Item = &'static str>) -> String {
    match KINDS.iter().find(|kind| names::same(kind.name, name)) {
        Some(kind) => {
            format!("`{}` is only made in play, so a level cannot hold one; remove it", kind.name)
        }
        None => names::unknown("kind", name, placeable().map(|kind| kind.name).chain(more)),
    }
}
