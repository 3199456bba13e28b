//! The times that earn a level's medals.

use bb_engine::prelude::*;

/// What a quick win with no assist or rewind earns. The better is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For the slowest of the three times.
    Bronze,
    /// For the one between.
    Silver,
    /// For the quickest.
    Gold,
}

impl Medal {
    /// From the least to the best.
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// Its key in `pack.toml`, and the tag of its picture.
    pub const fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    /// Its name at the start of a sentence.
    pub const fn title(self) -> &'static str {
        ["Bronze", "Silver", "Gold"][self as usize]
    }
}

/// The slowest time that earns each medal of a level, which may have any of them or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Medals(pub(super) [Option<Ticks>; 3]);

impl Medals {
    /// That of one medal.
    pub fn time(self, medal: Medal) -> Option<Ticks> {
        self.0[medal as usize]
    }

    /// Those that the level has, from the least to the best.
    pub fn all(self) -> impl DoubleEndedIterator<Item = (Medal, Ticks)> {
        Medal::ALL.into_iter().filter_map(move |medal| Some((medal, self.time(medal)?)))
    }

    /// The best that a time earns.
    pub fn earned_by(self, time: Ticks) -> Option<Medal> {
        self.all().rfind(|&(_, slowest)| time <= slowest).map(|(medal, _)| medal)
    }

    /// The one to try for, for a player who has this one.
    pub fn next_after(self, held: Option<Medal>) -> Option<(Medal, Ticks)> {
        self.all().find(|&(medal, _)| Some(medal) > held)
    }
}
