//! Which keys and pad buttons work each button, and the rules that keep them all usable.

use std::collections::BTreeMap;

use bb_engine::input::{Button, Controls, Key, Pad, Source};
use bb_engine::names;
use serde::{Deserialize, Serialize};

use crate::rules::buttons::{self, BOUND};

/// How many keys a button can have, and how many pad buttons.
pub const SLOTS: usize = 2;
/// These pause, inspect and fill the screen, whatever the bindings are.
const RESERVED: [Source; 6] = [
    Source::Key(Key::Escape),
    Source::Key(Key::F1),
    Source::Key(Key::F2),
    Source::Key(Key::F3),
    Source::Key(Key::F11),
    Source::Pad(Pad::Start),
];

/// What the player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    /// The keyboard.
    Keys,
    /// Any pad.
    Pad,
}

impl Device {
    /// The device that a key or button is on.
    pub fn of(source: Source) -> Self {
        match source {
            Source::Key(_) => Self::Keys,
            Source::Pad(_) => Self::Pad,
        }
    }

    fn named(self, name: &str) -> Result<Source, String> {
        let (what, all): (_, Vec<Source>) = match self {
            Self::Keys => ("key", Key::ALL.iter().map(|&key| key.into()).collect()),
            Self::Pad => ("pad button", Pad::ALL.iter().map(|&pad| pad.into()).collect()),
        };
        let known: Vec<_> = all.iter().map(|&source| name_of(source)).collect();
        let found = known.iter().position(|known| names::same(known, name));
        found
            .map(|at| all[at])
            .ok_or_else(|| names::unknown(what, name, known.iter().map(|n| &**n)))
    }
}

/// What a file of settings calls a key or a pad button.
pub fn name_of(source: Source) -> String {
    match source {
        Source::Key(_) => source.to_string(),
        Source::Pad(pad) => format!("{pad:?}"),
    }
}

/// Why a binding was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The key has a job that cannot be changed.
    Reserved,
    /// It would leave this button with nothing on that device.
    LastOf(Button),
}

/// The bindings. On each device every button has at least one, and no two buttons share one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Bindings([[Vec<Source>; BOUND.len()]; 2]);

type Written = BTreeMap<Device, BTreeMap<String, Vec<String>>>;
const DEVICES: [Device; 2] = [Device::Keys, Device::Pad];

fn place(button: Button) -> usize {
    BOUND.iter().position(|&bound| bound == button).expect("the button is one that can be bound")
}

impl Bindings {
    /// What works one of [`BOUND`] on a device.
    pub fn of(&self, button: Button, device: Device) -> &[Source] {
        &self.0[device as usize][place(button)]
    }

    /// The button that a key or pad button works.
    pub fn button(&self, source: Source) -> Option<Button> {
        BOUND.into_iter().find(|&button| self.of(button, Device::of(source)).contains(&source))
    }

    /// Controls that answer to these bindings.
    pub fn controls(&self) -> Controls {
        let all = self.0.iter().flat_map(|lists| BOUND.into_iter().zip(lists));
        all.fold(Controls::default(), |controls, (button, list)| {
            controls.bind(button, list.clone())
        })
    }

    /// Puts `source` in one of a button's [`SLOTS`]. A button that had it gets what that slot held.
    pub fn bind(&mut self, button: Button, slot: usize, source: Source) -> Result<(), Refusal> {
        if RESERVED.contains(&source) {
            return Err(Refusal::Reserved);
        }
        let (device, owner) = (Device::of(source), self.button(source));
        let old = self.of(button, device).get(slot).copied();
        let lists = &mut self.0[device as usize];
        if let Some(owner) = owner {
            let theirs = &mut lists[place(owner)];
            match old {
                Some(old) => theirs.iter_mut().filter(|s| **s == source).for_each(|s| *s = old),
                None if owner == button => return Ok(()),
                None if theirs.len() == 1 => return Err(Refusal::LastOf(owner)),
                None => theirs.retain(|&theirs| theirs != source),
            }
        }
        let ours = &mut lists[place(button)];
        match ours.get_mut(slot) {
            Some(held) => *held = source,
            None => ours.push(source),
        }
        Ok(())
    }

    /// Empties one of a button's slots.
    pub fn clear(&mut self, button: Button, device: Device, slot: usize) -> Result<(), Refusal> {
        let list = &mut self.0[device as usize][place(button)];
        match (slot < list.len(), list.len()) {
            (true, 1) => return Err(Refusal::LastOf(button)),
            (true, _) => _ = list.remove(slot),
            (false, _) => {}
        }
        Ok(())
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let usual = buttons::controls();
        Self(DEVICES.map(|device| {
            let on_device = |source: &Source| Device::of(*source) == device;
            BOUND.map(|button| usual.sources(button).iter().copied().filter(on_device).collect())
        }))
    }
}

impl From<Bindings> for Written {
    fn from(bindings: Bindings) -> Self {
        let table = |device| {
            let names = |button| bindings.of(button, device).iter().copied().map(name_of).collect();
            (device, BOUND.map(|button| (button.name().into(), names(button))).into())
        };
        DEVICES.map(table).into()
    }
}

impl TryFrom<Written> for Bindings {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (device, table) in written {
            for (name, list) in table {
                let at = BOUND.iter().position(|button| names::same(button.name(), &name));
                let at =
                    at.ok_or_else(|| names::unknown("button", &name, BOUND.map(Button::name)))?;
                if !(1..=SLOTS).contains(&list.len()) {
                    return Err(format!("`{name}` must have from 1 to {SLOTS} bindings"));
                }
                bindings.0[device as usize][at] =
                    list.iter().map(|name| device.named(name)).collect::<Result<_, _>>()?;
            }
        }
        let all = bindings.0.concat().concat();
        for (at, source) in all.iter().enumerate() {
            if RESERVED.contains(source) {
                return Err(format!("{source} cannot be bound"));
            } else if all[..at].contains(source) {
                return Err(format!("{source} is bound twice"));
            }
        }
        Ok(bindings)
    }
}
