//! X11, through a connection of our own. miniquad's tells a key only by its first symbol, unmaps the
//! window to go full screen, and can wait for the clipboard for ever.

mod clipboard;
mod drag_and_drop;
mod keymap;
mod keys;
mod selection;
mod watch;

use std::collections::VecDeque;

use macroquad::miniquad::{KeyCode, KeyMods};
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux, EventMask,
    KEY_PRESS_EVENT, KeyButMask, KeyPressEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::drag_and_drop::Drag;
use self::keymap::Keymap;
pub(crate) use self::watch::Watch;
use super::native::{Native, is_paste, is_shortcut};
use crate::backend::window::inbox::Inbox;
use crate::files::Dropped;
use crate::geom::IVec2;

type Result<T> = std::result::Result<T, ReplyOrIdError>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD, INCR, TARGETS, UTF8_STRING,
        _NET_WM_NAME, _NET_WM_ICON_NAME, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN,
        XdndActionCopy, XdndAware, XdndDrop, XdndEnter, XdndFinished, XdndPosition, XdndProxy,
        XdndSelection, XdndStatus, XdndTypeList, URI_LIST: b"text/uri-list",
    }
}

/// A request fails only once the server has gone, and miniquad's connection then ends the program.
struct X11 {
    connection: RustConnection,
    atoms: Atoms,
    root: Window,
    window: Window,
    keymap: Keymap,
    /// Whether the keymap is older than the server's, or its labels have yet to be told.
    is_stale: bool,
    /// Presses and releases wait here for miniquad to hear them too, which keeps them in order with
    /// the mouse and the focus.
    keys: VecDeque<KeyPressEvent>,
    /// How many of those have waited since the last frame. If miniquad has not heard them, it never will.
    overdue: usize,
    drag: Drag,
}

impl X11 {
    /// Takes in what the server has sent, up to an event that is not the keyboard's or a drag's.
    fn receive(&mut self) -> Result<Option<Event>> {
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::KeyPress(key) | Event::KeyRelease(key) => self.keys.push_back(key),
                Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => self.is_stale = true,
                Event::ClientMessage(message) => self.dragged(message)?,
                Event::SelectionNotify(handed) if handed.selection == self.atoms.XdndSelection => {
                    self.take_drop(handed)?
                }
                other => return Ok(Some(other)),
            }
        }
        Ok(None)
    }

    /// A window that is never shown, for other programs to send things to.
    fn hidden_window(&self, events: EventMask) -> Result<Window> {
        let (window, class) = (self.connection.generate_id()?, WindowClass::INPUT_ONLY);
        let attributes = CreateWindowAux::new().event_mask(events);
        self.connection.create_window(
            0,
            window,
            self.root,
            0,
            0,
            1,
            1,
            0,
            class,
            0,
            &attributes,
        )?;
        Ok(window)
    }

    fn catch_up(&mut self, inbox: &mut Inbox) -> Result<()> {
        while self.receive()?.is_some() {}
        inbox.dropped.extend(self.drag.dropped.drain(..).map(Dropped::on_disk));
        if std::mem::take(&mut self.is_stale) {
            self.keymap = Keymap::read(&self.connection)?;
            self.keymap.labels().for_each(|(key, label)| inbox.label(key, label));
        }
        Ok(())
    }

    fn tell_next_key(&mut self, inbox: &mut Inbox) {
        let Some(event) = self.keys.pop_front() else { return };
        self.overdue = self.overdue.saturating_sub(1);
        let (key, down) =
            (self.keymap.key(event.detail), event.response_type & 0x7f == KEY_PRESS_EVENT);
        let mods = KeyMods {
            shift: event.state.contains(KeyButMask::SHIFT),
            ctrl: event.state.contains(KeyButMask::CONTROL),
            alt: event.state.contains(KeyButMask::MOD1),
            logo: event.state.contains(KeyButMask::MOD4),
        };
        if down && !is_shortcut(mods) {
            let typed = self.keymap.typed(event.detail, event.state.into());
            typed.into_iter().for_each(|character| inbox.typed(character));
        }
        inbox.key(key, down);
        if down && key.is_some_and(|key| is_paste(inbox, key, mods)) {
            self.paste(inbox);
        }
    }

    fn fastest_display(&self) -> Result<f64> {
        let screen = self.connection.randr_get_screen_resources_current(self.root)?.reply()?;
        let mut fastest = 0.0_f64;
        for &crtc in &screen.crtcs {
            let crtc =
                self.connection.randr_get_crtc_info(crtc, screen.config_timestamp)?.reply()?;
            for mode in screen.modes.iter().filter(|mode| mode.id == crtc.mode) {
                let dots = f64::from(mode.htotal) * f64::from(mode.vtotal);
                fastest = fastest.max(f64::from(mode.dot_clock) / dots.max(1.0));
            }
        }
        Ok(fastest)
    }
}

impl Native for X11 {
    fn begin_frame(&mut self, inbox: &mut Inbox) {
        self.overdue = self.keys.len();
        _ = self.catch_up(inbox);
    }

    fn end_frame(&mut self, inbox: &mut Inbox) {
        (0..self.overdue).for_each(|_| self.tell_next_key(inbox));
    }

    fn key(&mut self, inbox: &mut Inbox, _: KeyCode, _: KeyMods, _: bool) {
        if self.keys.is_empty() && self.connection.sync().is_ok() {
            _ = self.catch_up(inbox);
        }
        self.tell_next_key(inbox);
    }

    fn character(&mut self, _: &mut Inbox, _: char, _: KeyMods) {}

    fn copy(&mut self, text: &str) {
        selection::offer(text.into());
    }

    fn paste(&mut self, inbox: &mut Inbox) {
        inbox.pasted(&self.clipboard().unwrap_or_default());
    }

    /// Asks the window manager, as EWMH says. It remembers the window's size.
    fn set_fullscreen(&mut self, fullscreen: bool) {
        const FROM_APPLICATION: u32 = 1;
        let data = [fullscreen.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        _ = self.connection.send_event(false, self.root, manager, message);
        _ = self.connection.flush();
    }

    fn resize(&mut self, size: IVec2) {
        let size = ConfigureWindowAux::new().width(size.x as u32).height(size.y as u32);
        _ = self.connection.configure_window(self.window, &size);
        _ = self.connection.flush();
    }

    /// A server with no real display has no rate, and no vertical sync.
    fn refresh_rate(&mut self) -> Option<f64> {
        Some(self.fastest_display().unwrap_or_default())
    }
}
