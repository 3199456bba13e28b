//! The player's options.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use bb_engine::input::Buttons;
use bb_engine::names;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::Bindings;
use super::bindings::Typed;
use super::document::Document;
use super::entries::{Entry, Faults, key};
use crate::rules::buttons::ASSISTS;

/// Every option. One that a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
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
    #[serde(skip_deserializing)]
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

    fn of_entries(entries: &[Entry], faults: &mut Faults) -> Self {
        let (usual, mut options, mut typed) =
            (Self::default().options(), BTreeMap::new(), Typed::default());
        for entry in entries {
            let taken = match &*entry.path {
                [table, rest @ ..] if names::same(table, "bindings") => {
                    typed.take(rest, entry, faults)
                }
                _ => option(entry, &usual)
                    .and_then(|(name, value)| entry.fill(options.entry(name).or_default(), value)),
            };
            faults.extend(taken.err().map(|cause| (entry.line, cause)));
        }
        let given = options.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        Self::of_options(given.collect(), typed.over(Bindings::default()))
    }

    /// Only the options and bindings that were changed here replace theirs.
    fn merged(&self, before: &Self, theirs: Self) -> Self {
        let [ours, was, mut options] = [self, before, &theirs].map(Self::options);
        options.extend(ours.into_iter().filter(|(name, value)| was.get(name) != Some(value)));
        Self::of_options(
            options,
            self.bindings.changes_from(&before.bindings).over(theirs.bindings),
        )
    }
}

impl Settings {
    /// All but the bindings, by name.
    fn options(&self) -> Table {
        let mut options = Table::try_from(self).expect("settings are a table");
        options.remove("bindings");
        options
    }

    fn of_options(options: Table, bindings: Bindings) -> Self {
        Self { bindings, ..options.try_into().expect("each option has been checked") }
    }
}

/// The option that an entry sets, with its value in the type that the option has.
fn option<'a>(entry: &Entry, usual: &'a Table) -> Result<(&'a str, Value), String> {
    let name =
        key("setting", &entry.path.join("."), Vec::from_iter(usual.keys().map(String::as_str)))?;
    let range = match (name, &usual[name]) {
        (_, Value::Boolean(_)) => return entry.flag().map(|on| (name, on.into())),
        ("scale", _) => Settings::SCALES,
        ("speed", _) => Settings::SPEEDS,
        _ => Settings::VOLUMES,
    };
    entry
        .number(&entry.value, (*range.start()).into()..=(*range.end()).into())
        .map(|number| (name, number.into()))
}
