//! The player's options and bindings, and their file.

use toml::{Table, Value};

use super::bindings::{self, Chosen};
use super::entries::{self, Entry, key};
use super::{Document, Faults, Kind, Newer, Setting, SettingValue, Spec};
use crate::input::{Bindings, Controls};
use crate::names;

const VERSION: u32 = 1;

/// The options that every game has, those that it adds, and its bindings. In the file, one that is
/// left out or is at fault has its default, and takes no other with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// What works each button.
    pub bindings: Bindings,
    values: Vec<(Spec, u8)>,
}

impl Settings {
    /// The music's volume.
    pub const MUSIC: Setting<u8> = Setting::slider("music", "Music", 0..=100, 100)
        .step(10)
        .unit("%")
        .help("How loud the tunes are.");
    /// The volume of effects.
    pub const EFFECTS: Setting<u8> = Setting::slider("effects", "Effects", 0..=100, 100)
        .step(10)
        .unit("%")
        .help("How loud all else is.");
    /// Whether the game covers the screen.
    pub const FULLSCREEN: Setting<bool> =
        Setting::toggle("fullscreen", "Full screen", false).help("F11 does this too, at any time.");
    /// How many times as large as the view the window is.
    pub const SCALE: Setting<u8> = Setting::slider("scale", "Window scale", 1..=6, 2)
        .unit("×")
        .help("The window's size, in whole pixels.");

    /// The options above at their defaults, and a game's usual bindings.
    pub fn new(controls: Controls) -> Self {
        let none = Self { bindings: Bindings::new(controls), values: Vec::new() };
        none.with(Self::MUSIC).with(Self::EFFECTS).with(Self::FULLSCREEN).with(Self::SCALE)
    }

    /// Adds an option of the game's own, or replaces the one that has its key.
    #[must_use]
    pub fn with<T>(mut self, setting: Setting<T>) -> Self {
        let spec = setting.spec;
        match self.values.iter_mut().find(|known| known.0.key == spec.key) {
            Some(known) => *known = (spec, spec.usual),
            None => self.values.push((spec, spec.usual)),
        }
        self
    }

    /// The value of an option. One that has not been added has its default.
    pub fn get<T: SettingValue>(&self, setting: Setting<T>) -> T {
        let found = self.values.iter().find(|known| known.0.key == setting.spec.key);
        T::of(found.map_or(setting.spec.usual, |known| known.1))
    }

    /// Changes an option that has been added, within its range.
    pub fn set<T: SettingValue>(&mut self, setting: Setting<T>, value: T) {
        self.set_number(setting.spec.key, value.into());
    }

    pub(crate) fn set_number(&mut self, key: &str, number: u8) {
        for (spec, value) in self.values.iter_mut().filter(|known| known.0.key == key) {
            *value = match spec.kind {
                Kind::Toggle => number.min(1),
                Kind::Slider { least, most, .. } => number.clamp(least, most),
            };
        }
    }

    pub(crate) fn options(&self) -> &[(Spec, u8)] {
        &self.values
    }

    /// The place of the option that an entry sets, and its value.
    fn option(&self, entry: &Entry) -> Result<(usize, u8), String> {
        let keys = self.values.iter().map(|known| known.0.key);
        let name = key("setting", &entry.path.join("."), keys.clone())?;
        let at = keys.into_iter().position(|key| key == name).expect("it is one of them");
        let value = match self.values[at].0.kind {
            Kind::Toggle => entry.flag()?.into(),
            Kind::Slider { least, most, .. } => {
                entry.number(&entry.value, least.into()..=most.into())? as u8
            }
        };
        Ok((at, value))
    }
}

impl Document for Settings {
    const NAME: &str = "settings";
    const ENDING: &str = "toml";
    const IS_CONFIG: bool = true;

    fn read(&self, text: &str, faults: &mut Faults) -> Result<Self, Newer> {
        let (mut given, mut chosen) = (vec![None; self.values.len()], Chosen::default());
        for entry in entries::read(text, VERSION, faults)? {
            let taken = match &*entry.path {
                [table, rest @ ..] if names::same(table, "bindings") => {
                    chosen.take(&self.bindings, rest, &entry, faults)
                }
                _ => self.option(&entry).and_then(|(at, value)| entry.fill(&mut given[at], value)),
            };
            faults.extend(taken.err().map(|cause| (entry.line, cause)));
        }
        let values =
            self.values.iter().zip(given).map(|(usual, it)| (usual.0, it.unwrap_or(usual.1)));
        Ok(Self { values: values.collect(), bindings: chosen.over(self.bindings.clone()) })
    }

    fn write(&self) -> Result<String, String> {
        let mut text = format!("version = {VERSION}\n\n");
        // A line at a time, since a table would sort them.
        for &(spec, number) in &self.values {
            let value =
                if spec.kind == Kind::Toggle { Value::from(number != 0) } else { number.into() };
            text += &Table::from_iter([(spec.key.into(), value)]).to_string();
        }
        Ok(format!("{text}\n{}", bindings::table(&self.bindings)))
    }

    /// Only the options and bindings that were changed here replace theirs.
    fn merged(&self, before: &Self, mut theirs: Self) -> Self {
        let changed = self.values.iter().filter(|ours| !before.values.contains(ours));
        changed.for_each(|(spec, value)| theirs.set_number(spec.key, *value));
        let bindings = Chosen::changes(&before.bindings, &self.bindings).over(theirs.bindings);
        Self { bindings, ..theirs }
    }
}
