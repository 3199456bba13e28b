//! Finds the window that miniquad opens, whose number it does not tell.

use macroquad::miniquad::conf::{Conf, LinuxBackend};
use macroquad::miniquad::window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, EventType, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::keymap::{KEYBOARD, Keymap};
use super::{Atoms, Native, Result, X11};
use crate::backend::window::Config;

/// Hears of each new window. Ours opens with a title that no other has, and then gets its own.
pub(crate) struct Watch {
    connection: RustConnection,
    root: Window,
    mark: String,
    title: String,
}

impl Watch {
    /// Call it before the window opens. With no X server, `conf` is left alone.
    pub(crate) fn start(conf: &mut Conf) -> Option<Self> {
        if !matches!(conf.platform.linux_backend, LinuxBackend::X11Only) {
            return None;
        }
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        listen(&connection, root, EventMask::SUBSTRUCTURE_NOTIFY).ok()?;
        connection.xkb_use_extension(1, 0).ok()?.reply().ok().filter(|xkb| xkb.supported)?;
        // The server gives each connection a range of numbers of its own.
        let mark = format!("{} {:x}", conf.window_title, connection.setup().resource_id_base);
        let title = std::mem::replace(&mut conf.window_title, mark.clone());
        conf.fullscreen = false;
        Some(Self { connection, root, mark, title })
    }

    /// Call it once the window is open.
    pub(crate) fn find(self, config: &Config) -> Option<Box<dyn Native>> {
        let atoms = Atoms::new(&self.connection).ok()?.reply().ok()?;
        listen(&self.connection, self.root, EventMask::NO_EVENT).ok()?;
        let is_ours = |&window: &Window| {
            let name = atoms._NET_WM_NAME;
            let title =
                self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 1 << 20);
            title
                .is_ok_and(|title| title.reply().is_ok_and(|got| got.value == self.mark.as_bytes()))
        };
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?);
        let mut created = events.filter_map(|event| match event {
            Event::CreateNotify(created) => Some(created.window),
            _ => None,
        });
        let window = created.find(is_ours)?;

        let mut x11 = self.adopt(window, atoms).ok()?;
        _ = x11.accept_drops();
        if window::dpi_scale() > 1.0 {
            x11.resize(config.size(window::dpi_scale()));
        }
        if config.fullscreen {
            x11.set_fullscreen(true);
        }
        Some(Box::new(x11))
    }

    fn adopt(self, window: Window, atoms: Atoms) -> Result<X11> {
        let Self { connection, root, title, .. } = self;
        listen(&connection, window, EventMask::KEY_PRESS | EventMask::KEY_RELEASE)?;
        // Without this, a key that repeats seems to come up each time.
        let (repeat, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        connection.xkb_per_client_flags(KEYBOARD, repeat, repeat, none, none, none)?.reply()?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let (parts, details) = (MapPart::KEY_TYPES | MapPart::KEY_SYMS, Default::default());
        connection.xkb_select_events(KEYBOARD, 0_u16.into(), changes, parts, parts, &details)?;

        let [name, icon_name] = [AtomEnum::WM_NAME, AtomEnum::WM_ICON_NAME].map(u32::from);
        let plain = if title.is_ascii() { AtomEnum::STRING.into() } else { atoms.UTF8_STRING };
        let old = [(name, plain), (icon_name, plain)];
        let new =
            [atoms._NET_WM_NAME, atoms._NET_WM_ICON_NAME].map(|name| (name, atoms.UTF8_STRING));
        for (name, kind) in old.into_iter().chain(new) {
            connection.change_property8(PropMode::REPLACE, window, name, kind, title.as_bytes())?;
        }
        connection.sync()?;
        let (keymap, keys, drag) = (Keymap::default(), Default::default(), Default::default());
        Ok(X11 { connection, atoms, root, window, keymap, is_stale: true, keys, overdue: 0, drag })
    }
}

fn listen(connection: &RustConnection, window: Window, events: EventMask) -> Result<()> {
    let attributes = ChangeWindowAttributesAux::new().event_mask(events);
    Ok(connection.change_window_attributes(window, &attributes)?.check()?)
}
