//! Reads the clipboard from the program that owns it, as the ICCCM says.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, EventMask, Property, Window};

use super::{Result, X11};
use crate::limits;

/// An owner that has hung holds the game up for no longer than this.
const PATIENCE: Duration = Duration::from_secs(1);
/// The longest that a paste can be in UTF-8, in words of 4 bytes.
const MOST_WORDS: usize = limits::PASTE;

impl X11 {
    pub(super) fn clipboard(&mut self) -> Result<String> {
        // With a window for each paste, an owner that answers late is not taken for the next.
        let window = self.hidden_window(EventMask::PROPERTY_CHANGE)?;
        let bytes = self.transfer(window);
        self.connection.destroy_window(window)?;
        self.connection.flush()?;
        Ok(String::from_utf8_lossy(&bytes?).into())
    }

    fn transfer(&mut self, window: Window) -> Result<Vec<u8>> {
        let (clipboard, text) = (self.atoms.CLIPBOARD, self.atoms.UTF8_STRING);
        self.connection.convert_selection(
            window,
            clipboard,
            text,
            clipboard,
            x11rb::CURRENT_TIME,
        )?;
        self.connection.flush()?;
        let (start, mut bytes, mut in_pieces) = (Instant::now(), Vec::new(), false);
        while start.elapsed() < PATIENCE {
            let is_ready = match self.receive()? {
                Some(Event::SelectionNotify(answer)) => answer.requestor == window,
                Some(Event::PropertyNotify(change)) => {
                    in_pieces && change.window == window && change.state == Property::NEW_VALUE
                }
                Some(_) => false,
                None => {
                    std::thread::sleep(Duration::from_millis(1));
                    false
                }
            };
            if !is_ready {
                continue;
            }
            let room = MOST_WORDS.saturating_sub(bytes.len() / 4) as u32;
            let piece =
                self.connection.get_property(false, window, clipboard, AtomEnum::ANY, 0, room);
            let piece = piece?.reply()?;
            // This asks for the next piece. All are asked for, since some owners wait for that.
            self.connection.delete_property(window, clipboard)?;
            self.connection.flush()?;
            if piece.type_ == self.atoms.INCR {
                in_pieces = true;
                continue;
            }
            bytes.extend(&piece.value);
            if !in_pieces || (piece.value.is_empty() && piece.bytes_after == 0) {
                break;
            }
        }
        Ok(bytes)
    }
}
