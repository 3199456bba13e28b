//! Owns the clipboard, as the ICCCM says. miniquad's owner does not list its formats, without which
//! browsers will not paste.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Atoms;
use crate::backend::report;

/// Hands `text` to whoever asks, until another program copies. It has a thread of its own, so that
/// it also answers while the game waits for a paste.
pub(super) fn offer(text: String) {
    std::thread::spawn(move || {
        serve(&text).unwrap_or_else(|why| report(format_args!("cannot copy: {why}")))
    });
}

fn serve(text: &str) -> Result<(), Box<dyn Error>> {
    let (connection, screen) = x11rb::connect(None)?;
    let (atoms, window) = (Atoms::new(&connection)?.reply()?, connection.generate_id()?);
    let (root, class) = (connection.setup().roots[screen].root, WindowClass::INPUT_ONLY);
    connection.create_window(0, window, root, 0, 0, 1, 1, 0, class, 0, &CreateWindowAux::new())?;
    connection.set_selection_owner(window, atoms.CLIPBOARD, x11rb::CURRENT_TIME)?;
    let mut targets = vec![atoms.TARGETS, atoms.UTF8_STRING];
    targets.extend(text.is_ascii().then_some(u32::from(AtomEnum::STRING)));
    loop {
        connection.flush()?;
        let request = match connection.wait_for_event()? {
            Event::SelectionRequest(request) => request,
            Event::SelectionClear(_) => return Ok(()),
            _ => continue,
        };
        let (requestor, target, mode) = (request.requestor, request.target, PropMode::REPLACE);
        let mut property = if request.property == x11rb::NONE { target } else { request.property };
        if target == atoms.TARGETS {
            connection.change_property32(mode, requestor, property, AtomEnum::ATOM, &targets)?;
        } else if targets.contains(&target) {
            connection.change_property8(mode, requestor, property, target, text.as_bytes())?;
        } else {
            property = x11rb::NONE;
        }
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: request.time,
            requestor,
            selection: request.selection,
            target,
            property,
        };
        connection.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
    }
}
