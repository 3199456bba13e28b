//! The state that all sprites share, and what they say to each other.

use std::collections::BTreeMap;

use bb_engine::prelude::*;
use serde::Serialize;

use super::{KeyRing, Kind, Signals};

/// How the hero's present attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Fate {
    /// He is playing.
    Alive,
    /// His death is being shown.
    Dying,
    /// It has been shown.
    Dead,
    /// He has finished the level.
    Won,
}

impl Fate {
    /// Whether he has died, and has yet to come back.
    pub fn is_death(self) -> bool {
        matches!(self, Self::Dying | Self::Dead)
    }
}

/// Why something was hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Cause {
    /// The hero's arrow.
    Arrow,
    /// The hero's feet.
    Stomp,
    /// The hero's shield.
    Shield,
    /// The touch of an enemy or hazard.
    Touch,
    /// A beam.
    Laser,
    /// A bomb, or a cannon's shell.
    Blast,
    /// Being run over, or pressed against a wall.
    Crushed,
    /// Lack of air.
    Drowned,
    /// The centre of a black hole.
    Swallowed,
    /// Leaving the map.
    Fell,
    /// A molten flood, or the flame that a moth flies into.
    Burned,
}

/// A colour of blocks and switches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub enum Hue {
    /// Marked with a ring.
    #[default]
    Blue,
    /// Marked with a triangle.
    Gold,
    /// Marked with a cross.
    Violet,
}

/// What sprites send each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Message {
    /// It has been hurt. An enemy gets this only if it survives.
    Hurt(Cause),
    /// A spring has thrown it.
    Launched,
    /// It clings, and is in a zone of this gravity.
    Pulled(Gravity),
    /// The hero is to start afresh, where he has been put.
    Return,
    /// A flag has been taken.
    Raised,
    /// A lock or a secret that touches it has opened, or a crumbling block beside it is giving way.
    Opened,
    /// A wind has moved it.
    Blown,
    /// It has turned an arrow aside.
    Parried,
}

/// What has been done to an enemy that is still alive.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Wounds {
    /// The hits that it has taken, less those by which its level made it stronger than its kind.
    pub hits: i32,
    /// Whether arrows and stomps do it no more harm for now.
    pub guarded: bool,
}

/// The state that all the sprites of a level share.
#[derive(Clone, Debug, Serialize)]
pub struct Hbf {
    /// Every kind that a sprite can be of. The rules are handed this list, so they need not import it.
    #[serde(skip)]
    pub kinds: &'static [&'static Kind],
    /// The hero. His sprite lasts as long as the world, also through his death.
    pub hero: SpriteId,
    /// How he is doing.
    pub fate: Fate,
    /// His lives, counting the one in play.
    pub lives: u32,
    /// The keys that he holds for the door.
    pub keys: u32,
    /// The coloured keys that he holds.
    pub key_ring: KeyRing,
    /// The level's signals.
    pub signals: Signals,
    /// The gems that he has found, counting those that he only carries.
    pub gems: u32,
    /// How much longer he can stay under water.
    pub air: Ticks,
    /// How much longer his shield lasts.
    pub shield: Ticks,
    /// The colour whose blocks are solid.
    pub hue: Hue,
    /// The flag that is raised, to which he goes back.
    pub checkpoint: Option<SpriteId>,
    /// The pick-ups that stay taken when he goes back.
    pub kept: Vec<SpriteId>,
    /// The gems that he has found and has yet to stand safely with. Going back loses them.
    pub carried: Vec<SpriteId>,
    /// The shields that he has taken, as they lay, and how long each lasts. Going back brings them back.
    pub(crate) taken_shields: Vec<(Sprite, Ticks)>,
    /// The enemies that have been hurt or on their guard, or have a strength of their own.
    pub(super) wounds: BTreeMap<SpriteId, Wounds>,
}

impl Hbf {
    /// The lives that a level starts with, unless its hero has `lives` of his own.
    pub const LIVES: u32 = 3;
    /// A full breath.
    pub const FULL_AIR: Ticks = Ticks::seconds(12.0);
    /// The longest that a shield lasts.
    pub const FULL_SHIELD: Ticks = Ticks::seconds(8.0);

    /// The state at the start of a level whose sprites are of these kinds.
    pub fn new(kinds: &'static [&'static Kind]) -> Self {
        Self {
            kinds,
            hero: SpriteId::default(),
            fate: Fate::Alive,
            lives: Self::LIVES,
            keys: 0,
            key_ring: KeyRing::default(),
            signals: Signals::default(),
            gems: 0,
            air: Self::FULL_AIR,
            shield: Ticks::ZERO,
            hue: Hue::default(),
            checkpoint: None,
            kept: Vec::new(),
            carried: Vec::new(),
            taken_shields: Vec::new(),
            wounds: BTreeMap::new(),
        }
    }

    /// Air as a percentage. It is zero only when there is none at all.
    pub fn air_percent(&self) -> u32 {
        (self.air.0 * 100).div_ceil(Self::FULL_AIR.0)
    }

    /// How many keys, gems and lives he has found, and signals he has seen come on.
    pub(crate) fn gains(&self) -> u64 {
        let opened = self.key_ring.colors().count() + self.signals.reached();
        u64::from(self.keys) + (self.kept.len() + self.carried.len() + opened) as u64
    }

    /// Makes the gems that he carries his.
    pub(crate) fn keep_gems(&mut self) {
        self.kept.append(&mut self.carried);
    }

    /// Adds air, up to a full breath.
    pub(crate) fn breathe(&mut self, air: Ticks) {
        self.air = Ticks(self.air.0 + air.0).min(Self::FULL_AIR);
    }
}
