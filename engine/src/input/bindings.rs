//! The bindings that a player can change, and the rules that keep every button usable.

use super::{Button, Controls, Device, Key, Pad, Source};

/// A button has room for at least this many bindings on each device.
const LEAST_SLOTS: usize = 2;
/// These pause, inspect and fill the screen, unless the game itself binds them.
const RESERVED: [Source; 6] = [
    Source::Key(Key::Escape),
    Source::Key(Key::F1),
    Source::Key(Key::F2),
    Source::Key(Key::F3),
    Source::Key(Key::F11),
    Source::Pad(Pad::Start),
];

/// Why a binding was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The key has a job that cannot be changed.
    Reserved,
    /// It would leave this button with nothing on that device.
    LastOf(Button),
}

/// A game's usual [`Controls`], as the player has changed them.
///
/// A button that the game binds on a device always keeps a binding there, and no key comes to work
/// two buttons that did not share it already.
///
/// ```
/// use bb_engine::input::{Bindings, Button, Controls, Device, Key};
///
/// const JUMP: Button = Button::new(0, "jump");
/// const FIRE: Button = Button::new(1, "fire");
/// let mut bindings = Bindings::new(Controls::default().bind(JUMP, [Key::Z]).bind(FIRE, [Key::X]));
/// bindings.bind(JUMP, 0, Key::X.into()).unwrap();
/// assert_eq!(bindings.of(FIRE, Device::Keys), [Key::Z.into()]);
/// ```
#[derive(Clone, Debug)]
pub struct Bindings {
    usual: Controls,
    /// Each button with its keys and its pad buttons, in the game's order.
    lists: Vec<(Button, [Vec<Source>; 2])>,
}

impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        self.lists == other.lists
    }
}

impl Bindings {
    /// Bindings that have not been changed.
    pub fn new(usual: Controls) -> Self {
        let on = |button, device| Vec::from_iter(usual.sources_on(button, device));
        let lists = usual.buttons().map(|it| (it, Device::ALL.map(|device| on(it, device))));
        Self { lists: lists.collect(), usual }
    }

    /// The game's buttons.
    pub fn buttons(&self) -> impl Iterator<Item = Button> + Clone {
        self.lists.iter().map(|list| list.0)
    }

    /// How many bindings a button can have on a device.
    pub fn slots(&self, device: Device) -> usize {
        let usual = self.buttons().map(|button| self.usual.sources_on(button, device).count());
        usual.fold(LEAST_SLOTS, usize::max)
    }

    /// What works a button on a device.
    pub fn of(&self, button: Button, device: Device) -> &[Source] {
        let found = self.lists.iter().find(|list| list.0 == button);
        found.map_or(&[], |list| &list.1[device as usize])
    }

    /// The first button that a key or pad button works.
    pub fn button(&self, source: Source) -> Option<Button> {
        self.buttons().find(|&button| self.of(button, source.device()).contains(&source))
    }

    /// Controls that answer to these bindings.
    pub fn controls(&self) -> Controls {
        let unbound = self.usual.only(|_| false);
        self.lists.iter().fold(unbound, |all, (button, lists)| all.bind(*button, lists.concat()))
    }

    /// Goes back to the game's own bindings.
    pub fn reset(&mut self) {
        *self = Self::new(self.usual.clone());
    }

    /// Puts `source` in one of a button's slots. A button that had it gets what that slot held.
    pub fn bind(&mut self, button: Button, slot: usize, source: Source) -> Result<(), Refusal> {
        if self.is_reserved(source) {
            return Err(Refusal::Reserved);
        }
        let device = source.device();
        let old = self.of(button, device).get(slot).copied();
        if let Some(at) = self.of(button, device).iter().position(|&it| it == source) {
            if old.is_some() {
                self.list(button, device).swap(at, slot);
            }
            return Ok(());
        }
        let owners = self.buttons().filter(|&it| self.of(it, device).contains(&source));
        let mut changed = self.clone();
        let mut spare = old;
        for owner in owners {
            let theirs = changed.list(owner, device);
            let at = theirs.iter().position(|&it| it == source).expect("it is theirs");
            match spare.take().filter(|old| !theirs.contains(old)) {
                Some(old) => theirs[at] = old,
                None => changed.clear(owner, device, at)?,
            }
        }
        let ours = changed.list(button, device);
        match ours.get_mut(slot) {
            Some(held) => *held = source,
            None => ours.push(source),
        }
        *self = changed;
        Ok(())
    }

    /// Empties one of a button's slots.
    pub fn clear(&mut self, button: Button, device: Device, slot: usize) -> Result<(), Refusal> {
        match self.of(button, device).len() {
            count if slot >= count => {}
            1 if self.is_needed(button, device) => return Err(Refusal::LastOf(button)),
            _ => _ = self.list(button, device).remove(slot),
        }
        Ok(())
    }

    pub(crate) fn is_reserved(&self, source: Source) -> bool {
        RESERVED.contains(&source) && !self.usual.is_bound(source)
    }

    /// Whether a button must have something on a device.
    pub(crate) fn is_needed(&self, button: Button, device: Device) -> bool {
        self.usual.sources_on(button, device).next().is_some()
    }

    /// Whether the game itself has one source work both buttons.
    pub(crate) fn may_share(&self, source: Source, buttons: [Button; 2]) -> bool {
        buttons[0] != buttons[1]
            && buttons.iter().all(|&it| self.usual.sources(it).contains(&source))
    }

    /// Gives some buttons these lists, in which no source clashes, and takes their sources from the
    /// rest. One that is left with nothing gets what the button that took its place has given up, as
    /// [`Self::bind`] would give it, or else whatever is free.
    pub(crate) fn lay_over(&mut self, device: Device, chosen: &[(Button, Vec<Source>)]) {
        let before = self.clone();
        for (button, lists) in &mut self.lists {
            let list = &mut lists[device as usize];
            let clashes = |source: Source| {
                let mut takers = chosen.iter().filter(|it| it.1.contains(&source));
                takers.any(|taker| !before.may_share(source, [taker.0, *button]))
            };
            match chosen.iter().find(|it| it.0 == *button) {
                Some((_, own)) => list.clone_from(own),
                None => list.retain(|&source| !clashes(source)),
            }
        }
        for bare in before.buttons().filter(|&button| before.is_needed(button, device)) {
            if !self.of(bare, device).is_empty() {
                continue;
            }
            let had = |button| before.of(button, device);
            let takers = self
                .buttons()
                .filter(|&it| had(bare).iter().any(|s| self.of(it, device).contains(s)));
            let free = (takers.flat_map(had).copied().chain(device.sources()))
                .find(|&it| !self.is_reserved(it) && self.button(it).is_none());
            // A pad has so few buttons that all can be in use.
            let found = free.or_else(|| {
                let mut lists = self.lists.iter_mut().rev().map(|it| &mut it.1[device as usize]);
                lists.find(|list| list.len() > 1)?.pop()
            });
            self.list(bare, device).extend(found);
        }
    }

    fn list(&mut self, button: Button, device: Device) -> &mut Vec<Source> {
        let at = self.lists.iter().position(|list| list.0 == button).unwrap_or_else(|| {
            self.lists.push((button, Default::default()));
            self.lists.len() - 1
        });
        &mut self.lists[at].1[device as usize]
    }
}
