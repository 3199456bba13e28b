//! The classes of a Tiled project.

use std::path::PathBuf;

use hashbrown::HashMap;

use super::Properties;
use crate::names;

/// The classes of a Tiled project, each with the defaults of its members.
///
/// A map does not name its project, so [`Map::load`](super::Map::load) takes the
/// [nearest](Classes::near). [`World::with_classes`](super::World::with_classes) takes any other.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    /// The files that they were read from.
    pub sources: Vec<PathBuf>,
    /// By the name as [`names::normal`] spells it, and what the class may be used for.
    defaults: HashMap<(String, Use), Properties>,
}

/// What a class is given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

impl Classes {
    /// The properties that an object of this class has if it sets none.
    pub fn of_object(&self, class: &str) -> Option<&Properties> {
        self.get(class, Use::Object)
    }

    pub(super) fn get(&self, class: &str, used: Use) -> Option<&Properties> {
        let may_be_known = !class.is_empty() && !self.defaults.is_empty();
        may_be_known.then(|| self.defaults.get(&(names::normal(class), used))).flatten()
    }

    /// Some properties, over the defaults of their owner's class.
    pub(super) fn under(&self, own: Properties, class: &str, used: Use) -> Properties {
        match self.get(class, used) {
            Some(defaults) => own.over(defaults),
            None => own,
        }
    }

    /// Adds or replaces a class.
    pub(super) fn define(&mut self, class: &str, used: Use, members: Properties) {
        self.defaults.insert((names::normal(class), used), members);
    }
}
