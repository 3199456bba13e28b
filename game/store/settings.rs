//! The player's options.

use std::ops::RangeInclusive;

use bb_engine::input::Buttons;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Bindings;
use super::document::Document;
use crate::rules::buttons::ASSISTS;

/// Every option. One that a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip_serializing)]
    version: IgnoredAny,
    /// The music's volume, as a percentage.
    pub music: u8,
    /// The volume of effects, as a percentage.
    pub effects: u8,
    /// Whether the game covers the screen.
    pub fullscreen: bool,
    /// How many times as large as the view the window is.
    pub scale: u8,
    /// Whether the view shakes.
    pub shake: bool,
    /// Whether hits, blasts and warnings flash.
    pub flashes: bool,
    /// Whether there is blood, rather than a puff.
    pub blood: bool,
    /// The percentage of the usual ticks that are run in a second.
    pub speed: u8,
    /// Whether attacks do the hero no harm.
    pub invincible: bool,
    /// Whether he breathes under water.
    pub endless_air: bool,
    /// Whether a death costs no life.
    pub endless_lives: bool,
    /// What works each button.
    pub bindings: Bindings,
}

impl Settings {
    /// What a volume can be.
    pub const VOLUMES: RangeInclusive<u8> = 0..=100;
    /// What the scale can be.
    pub const SCALES: RangeInclusive<u8> = 1..=6;
    /// What the speed can be.
    pub const SPEEDS: RangeInclusive<u8> = 50..=100;

    /// The buttons of the assists that are on, for each tick to hold.
    pub fn assists(&self) -> Buttons {
        let on = [self.invincible, self.endless_air, self.endless_lives];
        ASSISTS.into_iter().zip(on).filter_map(|(button, on)| on.then_some(button)).collect()
    }

    /// Whether any assist is on, a lower speed among them.
    pub fn is_assisted(&self) -> bool {
        self.assists() != Buttons::NONE || self.speed < *Self::SPEEDS.end()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: IgnoredAny,
            music: 100,
            effects: 100,
            fullscreen: false,
            scale: 2,
            shake: true,
            flashes: true,
            blood: true,
            speed: 100,
            invincible: false,
            endless_air: false,
            endless_lives: false,
            bindings: Bindings::default(),
        }
    }
}

impl Document for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;

    /// Only the options that were changed here replace theirs.
    fn merged(&self, before: &Self, theirs: Self) -> Self {
        let [ours, before, mut theirs] = [self, before, &theirs]
            .map(|settings| toml::Table::try_from(settings).expect("settings are a table"));
        theirs.extend(ours.into_iter().filter(|(name, value)| before.get(name) != Some(value)));
        theirs.try_into().expect("each option is one that was valid")
    }

    fn check(&self) -> Result<(), (&'static str, String)> {
        let numbers = [
            ("music", self.music, Self::VOLUMES),
            ("effects", self.effects, Self::VOLUMES),
            ("scale", self.scale, Self::SCALES),
            ("speed", self.speed, Self::SPEEDS),
        ];
        match numbers.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => Err((
                name,
                format!("`{name}` must be from {} to {}, not {value}", range.start(), range.end()),
            )),
            None => Ok(()),
        }
    }
}
