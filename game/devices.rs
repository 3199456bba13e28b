//! The page `?devices`, which shows what the browser reports of keys, mice, fingers and pads.

use std::collections::VecDeque;

use bb_engine::backend::report;
use bb_engine::backend::window::{self, Config, Frame, WindowError};
use bb_engine::draw::{Colour, Depth, DrawList, TextStyle};
use bb_engine::input::{DeviceEvent, Mouse, Pad, TouchPhase};
use bb_engine::prelude::*;

const VIEW: IVec2 = ivec2(480, 270);
const LINES: usize = 18;
const BUTTONS: [(Pad, &str); 3] = [(Pad::South, "Jump"), (Pad::West, "Shoot"), (Pad::East, "<b>")];
/// A click or a tap on each turns it on or off.
const SWITCHES: [(&str, Rect); 2] =
    [("Touch controls", Rect::new(120, 4, 116, 28)), ("Text field", Rect::new(244, 4, 116, 28))];

/// Lists each event in the view and on the console.
pub fn show() -> Result<(), WindowError> {
    let mut list = DrawList::new(VIEW, Default::default()).expect("the view is within the limits");
    let (mut lines, mut pointer, mut on) = (VecDeque::new(), IVec2::ZERO, [false; 2]);
    let app = move |frame: &mut Frame| {
        for &event in frame.events {
            report(format_args!("{event:?}"));
            lines.push_front(event);
            lines.truncate(LINES);
            if let DeviceEvent::Pointer(at) | DeviceEvent::Touch(_, _, at) = event {
                pointer = at;
            }
            let is_tap = matches!(event, DeviceEvent::Touch(_, TouchPhase::Began, _));
            if is_tap || event == DeviceEvent::Down(Mouse::Left.into()) {
                (0..2).for_each(|at| on[at] ^= SWITCHES[at].1.contains(pointer));
            }
        }
        frame.show_touch_controls(if on[0] { &BUTTONS } else { &[] });
        frame.show_keyboard(on[1]);

        list.begin(IVec2::ZERO, Colour::hex(0x203050));
        let pen = &mut list.screen(Depth(0));
        for ((name, area), on) in SWITCHES.into_iter().zip(on) {
            pen.rect(area, Colour::hex(if on { 0x2f8060 } else { 0x454263 }));
            pen.text(name, area.min() + 10, TextStyle::PLAIN);
        }
        for (row, event) in (0..).zip(&lines) {
            pen.text(format_args!("{event:?}"), ivec2(120, 40 + 12 * row), TextStyle::PLAIN);
        }
        pen.circle_outline(pointer, 4, Colour::WHITE);
        frame.show(&mut list);
    };
    window::run(Config::new("Devices", VIEW), app).map(drop)
}
