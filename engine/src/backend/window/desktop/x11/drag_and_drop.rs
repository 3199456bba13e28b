//! Takes files that are dropped on the window, as XDND says.
//!
//! miniquad takes only plain text, which most file managers do not offer, and passes over folders. So
//! the window names one of our own as its proxy, to which the source then sends its messages.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SelectionNotifyEvent,
    Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Result, X11};

const VERSION: u32 = 5;
/// The longest list of types or of files that is read, in words of 4 bytes.
const MOST_WORDS: u32 = 1 << 20;

#[derive(Default)]
pub(super) struct Drag {
    proxy: Window,
    /// The window that is dragging files over ours, if one is.
    source: Option<Window>,
    pub dropped: Vec<PathBuf>,
}

impl X11 {
    pub(super) fn accept_drops(&mut self) -> Result<()> {
        let (proxy, atoms) = (self.hidden_window(EventMask::NO_EVENT)?, self.atoms);
        self.drag.proxy = proxy;
        for (window, name, kind, value) in [
            (proxy, atoms.XdndAware, AtomEnum::ATOM, VERSION),
            (proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
            (self.window, atoms.XdndProxy, AtomEnum::WINDOW, proxy),
        ] {
            self.connection.change_property32(PropMode::REPLACE, window, name, kind, &[value])?;
        }
        Ok(self.connection.flush()?)
    }

    /// Answers a message from the source.
    pub(super) fn dragged(&mut self, message: ClientMessageEvent) -> Result<()> {
        let (atoms, [source, flags, rest @ ..]) = (self.atoms, message.data.as_data32());
        let has_files = self.drag.source == Some(source);
        if message.type_ == atoms.XdndEnter {
            let mut types = rest.to_vec();
            if flags & 1 == 1 {
                let (name, kind) = (atoms.XdndTypeList, AtomEnum::ATOM);
                let list =
                    self.connection.get_property(false, source, name, kind, 0, MOST_WORDS)?;
                types.extend(list.reply()?.value32().into_iter().flatten());
            }
            self.drag.source = types.contains(&atoms.URI_LIST).then_some(source);
        } else if message.type_ == atoms.XdndPosition {
            let action = if has_files { atoms.XdndActionCopy } else { 0 };
            self.answer(source, atoms.XdndStatus, [has_files.into(), 0, 0, action])?;
        } else if message.type_ == atoms.XdndDrop && has_files {
            let (proxy, name, time) = (self.drag.proxy, atoms.XdndSelection, rest[0]);
            self.connection.convert_selection(proxy, name, atoms.URI_LIST, name, time)?;
            self.connection.flush()?;
        } else if message.type_ == atoms.XdndDrop {
            self.answer(source, atoms.XdndFinished, [0; 4])?;
        }
        Ok(())
    }

    /// Takes the list of files that the source has handed over.
    pub(super) fn take_drop(&mut self, handed: SelectionNotifyEvent) -> Result<()> {
        let Some(source) = self.drag.source.take() else { return Ok(()) };
        let (proxy, name) = (self.drag.proxy, handed.selection);
        let list = self.connection.get_property(true, proxy, name, AtomEnum::ANY, 0, MOST_WORDS)?;
        let list = list.reply()?.value;
        self.drag.dropped.extend(String::from_utf8_lossy(&list).lines().filter_map(path_of));
        self.answer(source, self.atoms.XdndFinished, [1, self.atoms.XdndActionCopy, 0, 0])
    }

    fn answer(&self, source: Window, kind: u32, [a, b, c, d]: [u32; 4]) -> Result<()> {
        let message = ClientMessageEvent::new(32, source, kind, [self.window, a, b, c, d]);
        self.connection.send_event(false, source, EventMask::NO_EVENT, message)?;
        Ok(self.connection.flush()?)
    }
}

/// The path in `file:///path`, `file://host/path` or `file:/path`.
fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.trim_end_matches('\0').strip_prefix("file:")?;
    let path = match rest.strip_prefix("//") {
        Some(hosted) => &hosted[hosted.find('/')?..],
        None => rest,
    };
    Some(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uri_of_a_file_is_read_as_each_file_manager_spells_it() {
        for uri in ["file:///a/b%20%C3%A9", "file://desk/a/b%20é", "file:/a/b é\0"] {
            assert_eq!(path_of(uri), Some("/a/b é".into()), "{uri}");
        }
        assert_eq!([path_of("# a comment"), path_of("https://example.org/a")], [None, None]);
    }
}
