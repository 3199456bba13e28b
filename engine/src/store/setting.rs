//! One option that a player can set.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

/// An option, with its place in `settings.toml` and its row on the options screen. A game names its
/// own as constants.
///
/// ```
/// use bb_engine::store::Setting;
///
/// const SHAKE: Setting<bool> = Setting::toggle("shake", "Screen shake", true);
/// const SPEED: Setting<u8> = Setting::slider("speed", "Game speed", 50..=100, 100).step(10).unit("%");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Setting<T> {
    pub(crate) spec: Spec,
    value: PhantomData<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spec {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// A heading over it and the rows that follow, with the tag of its icon in the theme's sheet.
    pub section: Option<(&'static str, &'static str)>,
    pub kind: Kind,
    pub usual: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Toggle,
    Slider { least: u8, most: u8, step: u8, unit: &'static str },
}

/// What a setting can hold: `bool` or `u8`.
pub trait SettingValue: Into<u8> {
    /// From the number that it is kept as.
    fn of(number: u8) -> Self;
}

impl SettingValue for bool {
    fn of(number: u8) -> Self {
        number != 0
    }
}

impl SettingValue for u8 {
    fn of(number: u8) -> Self {
        number
    }
}

impl Setting<bool> {
    /// One that is on or off, under this key in the file and this label on the screen.
    pub const fn toggle(key: &'static str, label: &'static str, usual: bool) -> Self {
        Self::new(key, label, Kind::Toggle, usual as u8)
    }
}

impl Setting<u8> {
    /// A number in a range.
    pub const fn slider(
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<u8>,
        usual: u8,
    ) -> Self {
        let (least, most) = (*range.start(), *range.end());
        assert!(least <= usual && usual <= most, "a setting's default must be in its range");
        Self::new(key, label, Kind::Slider { least, most, step: 1, unit: "" }, usual)
    }

    /// The same option with another range and default.
    #[must_use]
    pub const fn within(mut self, range: RangeInclusive<u8>, usual: u8) -> Self {
        if let Kind::Slider { least, most, .. } = &mut self.spec.kind {
            (*least, *most, self.spec.usual) = (*range.start(), *range.end(), usual);
        }
        self
    }

    /// Sets how far one press moves it.
    #[must_use]
    pub const fn step(mut self, by: u8) -> Self {
        if let Kind::Slider { step, .. } = &mut self.spec.kind {
            *step = by;
        }
        self
    }

    /// Sets what follows its number on the screen.
    #[must_use]
    pub const fn unit(mut self, sign: &'static str) -> Self {
        if let Kind::Slider { unit, .. } = &mut self.spec.kind {
            *unit = sign;
        }
        self
    }
}

impl<T> Setting<T> {
    const fn new(key: &'static str, label: &'static str, kind: Kind, usual: u8) -> Self {
        Self { spec: Spec { key, label, help: "", section: None, kind, usual }, value: PhantomData }
    }

    /// Sets the line that is shown while the cursor is on it.
    #[must_use]
    pub const fn help(mut self, help: &'static str) -> Self {
        self.spec.help = help;
        self
    }

    /// Starts a section of the options with it. `icon` is a tag of the theme's sheet, or empty.
    #[must_use]
    pub const fn under(mut self, heading: &'static str, icon: &'static str) -> Self {
        self.spec.section = Some((heading, icon));
        self
    }
}
