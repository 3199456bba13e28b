//! Which keys and pad buttons work each button, and the rules that keep them all usable.

use std::collections::BTreeMap;

use bb_engine::input::{Button, Controls, Key, Pad, Source};
use bb_engine::names;
use serde::Serialize;
use toml::Value;

use super::entries::{Entry, Faults, key};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
            Source::Key(_) | Source::Mouse(_) => Self::Keys,
            Source::Pad(_) => Self::Pad,
        }
    }

    fn sources(self) -> Vec<Source> {
        match self {
            Self::Keys => Key::ALL.iter().map(|&key| key.into()).collect(),
            Self::Pad => Pad::ALL.iter().map(|&pad| pad.into()).collect(),
        }
    }

    fn named(self, name: &str) -> Result<Source, String> {
        let (what, all) = (if self == Self::Keys { "key" } else { "pad button" }, self.sources());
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
        Source::Key(_) | Source::Mouse(_) => source.to_string(),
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "Written")]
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

    /// The lists in which these differ from what they were.
    pub(super) fn changes_from(&self, before: &Self) -> Typed {
        Typed(DEVICES.map(|device| {
            BOUND.map(|button| {
                let list = self.of(button, device);
                (list != before.of(button, device)).then(|| list.to_vec())
            })
        }))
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

/// The bindings that a player has chosen for some of the buttons. No two of them share one.
#[derive(Default)]
pub(super) struct Typed([[Option<Vec<Source>>; BOUND.len()]; 2]);

impl Typed {
    /// Takes what is sound in an entry, which is at `path` among the bindings.
    pub fn take(
        &mut self,
        path: &[String],
        entry: &Entry,
        faults: &mut Faults,
    ) -> Result<(), String> {
        let [device, button] = path else {
            return Err(format!("{} is not a button under `keys` or `pad`", entry.name()));
        };
        let is_pad = key("device", device, ["keys", "pad"])? == "pad";
        let name = key("button", button, BOUND.map(Button::name))?;
        let (device, lists) = (DEVICES[usize::from(is_pad)], &mut self.0[usize::from(is_pad)]);
        let at = BOUND.iter().position(|button| button.name() == name).expect("it is one of them");
        entry.fill(&mut lists[at].clone(), Vec::new())?;
        if entry.items().is_empty() {
            return Err(format!("`{name}` must have from 1 to {SLOTS} bindings"));
        }
        for item in entry.items() {
            let source = match item {
                Value::String(name) => device.named(name),
                Value::Integer(digit) => device.named(&digit.to_string()),
                _ => Err(entry.must_be("a name in quotes, or a list of them", item)),
            };
            let is_full = lists[at].as_ref().is_some_and(|list| list.len() == SLOTS);
            let cause = match source {
                Err(cause) => cause,
                Ok(source) if RESERVED.contains(&source) => format!("{source} cannot be bound"),
                Ok(source) if lists.iter().flatten().any(|list| list.contains(&source)) => {
                    format!("{source} is bound twice, the second time to `{name}`")
                }
                Ok(source) if is_full => {
                    format!("{source} is more than the {SLOTS} that `{name}` can have")
                }
                Ok(source) => {
                    lists[at].get_or_insert_default().push(source);
                    continue;
                }
            };
            faults.push((entry.line, cause));
        }
        Ok(())
    }

    /// These, and for the other buttons what is left of `usual`. One that is left with nothing gets
    /// what the button that took its place has given up, as in the menu, or else whatever is free.
    pub fn over(self, usual: Bindings) -> Bindings {
        let mut bindings = usual.clone();
        for ((device, typed), lists) in DEVICES.into_iter().zip(self.0).zip(&mut bindings.0) {
            let taken = Vec::from_iter(typed.iter().flatten().flatten().copied());
            for (list, typed) in lists.iter_mut().zip(typed) {
                list.retain(|source| !taken.contains(source));
                *list = typed.unwrap_or(std::mem::take(list));
            }
            while let Some(at) = lists.iter().position(Vec::is_empty) {
                let had = |at: usize| usual.of(BOUND[at], device);
                let takers =
                    (0..BOUND.len()).filter(|&it| lists[it].iter().any(|s| had(at).contains(s)));
                let mut spare = takers.flat_map(had).copied().chain(device.sources());
                let free = spare.find(|s| !RESERVED.contains(s) && !lists.concat().contains(s));
                match free {
                    Some(free) => lists[at].push(free),
                    // A pad has so few buttons that all can be in use.
                    None => {
                        let second = lists.iter_mut().rev().find(|list| list.len() > 1);
                        let second = second.and_then(Vec::pop);
                        lists[at].push(
                            second.expect("a device has more sources than the game has buttons"),
                        );
                    }
                }
            }
        }
        bindings
    }
}
