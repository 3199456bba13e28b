//! The keyboard's layouts, as the XKB extension has them.

use x11rb::protocol::xkb::{self, ConnectionExt as _, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::Keycode;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::{Result, keys};
use crate::backend::window::inbox::is_latin;
use crate::input::Key;

pub(crate) const KEYBOARD: xkb::DeviceSpec = 0x100;
/// A keymap holds up to this many layouts, which XKB calls groups.
const GROUPS: usize = 4;

#[derive(Default)]
pub(crate) struct Keymap {
    first: Keycode,
    symbols: Vec<KeySymMap>,
    /// How modifiers choose among a key's symbols.
    types: Vec<KeyType>,
}

impl Keymap {
    pub(crate) fn read(connection: &RustConnection) -> Result<Self> {
        let (parts, none) = (MapPart::KEY_TYPES | MapPart::KEY_SYMS, 0_u16);
        // The zeros are the ranges of parts that are wanted only in part.
        #[rustfmt::skip]
        let reply = connection
            .xkb_get_map(KEYBOARD, parts, none.into(), 0, 0, 0, 0, 0, 0, 0, 0, none.into(), 0, 0, 0, 0, 0, 0)?
            .reply()?;
        Ok(Self {
            first: reply.first_key_sym,
            symbols: reply.map.syms_rtrn.unwrap_or_default(),
            types: reply.map.types_rtrn.unwrap_or_default(),
        })
    }

    /// A key that types goes by its place. Any other goes by its symbol, so that a Caps Lock which the
    /// player has made into Escape is Escape.
    pub(crate) fn key(&self, code: Keycode) -> Option<Key> {
        let by_symbol = self.symbol(code, 0, 0).and_then(keys::named);
        by_symbol.or_else(|| keys::placed(code))
    }

    /// What a key types, given the modifiers and the layout that are in its event's state.
    pub(crate) fn typed(&self, code: Keycode, state: u16) -> Option<char> {
        self.symbol(code, usize::from(state >> 13) % GROUPS, state)?.key_char()
    }

    /// What each key types with no modifier, in the first Latin layout or else the first of all.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (Key, char)> {
        let label = |code, group| keys::mark(self.symbol(code, group, 0)?);
        let is_latin = |&group: &usize| label(keys::A_LETTER, group).is_some_and(is_latin);
        let group = (0..GROUPS).find(is_latin).unwrap_or(0);
        (0..=Keycode::MAX).filter_map(move |code| Some((keys::placed(code)?, label(code, group)?)))
    }

    fn symbol(&self, code: Keycode, group: usize, modifiers: u16) -> Option<Keysym> {
        let key = self.symbols.get(usize::from(code.checked_sub(self.first)?))?;
        let group = group.checked_rem(usize::from(key.group_info & 0xf))?;
        let kind = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let heeded = modifiers & u16::from(kind.mods_mask);
        let entry =
            kind.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == heeded);
        let level = entry.map_or(0, |entry| usize::from(entry.level));
        key.syms.get(group * usize::from(key.width) + level).copied().map(Keysym::new)
    }
}
