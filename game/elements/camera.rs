//! The camera zone holds the view to itself. It does nothing in play: the view looks for it.

use crate::rules::wiring::NEEDS;
use crate::rules::{Kind, layers};

/// The camera zone's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::APART,
    properties: &[NEEDS.spec],
    ..Kind::new("camera", HELP, |thing, world| world.spawn(thing.sprite(), ())).unseen()
};

const HELP: &str = "An unseen zone that holds the view to itself while the hero is in it. One that is smaller than the view is centred. Single cells that touch make one zone, the box round them all.";
