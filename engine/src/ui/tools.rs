//! Buttons with pictures, for toolbars and palettes.

use super::theme::bevelled;
use super::{BASELINE, ROW, Response, Ui};
use crate::draw::{Pen, TextStyle};
use crate::geom::{Dir, Rect, ivec2};
use crate::input::Device;

/// How a [`Ui::tool_button`] stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolState {
    /// It can be chosen.
    #[default]
    Ready,
    /// It is the tool in hand, or is switched on.
    On,
    /// It is dimmed, and cannot be chosen.
    Unavailable,
}

impl Ui<'_> {
    /// A button anywhere on the screen. `face` draws its picture in the box that it is given.
    ///
    /// It counts as focused only while the mouse is over it, or the keys or a pad have brought the
    /// cursor there.
    pub fn tool_button(
        &mut self,
        area: Rect,
        state: ToolState,
        face: impl FnOnce(&mut Pen<'_>, Rect),
    ) -> Response {
        let (mut item, theme, controls) = (self.item(area), self.theme(), self.controls());
        item.focused = match self.state.pointer.filter(|_| controls.device() == Device::Keys) {
            Some(pointer) => self.is_shown && area.contains(pointer),
            None => item.focused && self.has_cursor && !controls.is_touch(),
        };
        if item.chosen && state == ToolState::Unavailable {
            item.chosen = false;
            self.play(theme.sounds.refuse);
        }
        self.paint(|pen| {
            let cap = area.grown(-1);
            let rest = [theme.faint, theme.line, theme.ink];
            bevelled(pen, cap, if state == ToolState::On { theme.highlight } else { rest });
            face(pen, cap);
            if state == ToolState::Unavailable {
                pen.rect(cap, theme.fill.faded(0.7));
            }
            if item.focused || state == ToolState::On {
                pen.rect_outline(area, if item.focused { theme.text } else { theme.accent });
            }
        });
        item
    }

    /// Leaves the cursor off every [`Self::tool_button`] in this run, while the keys work something else.
    pub fn hide_cursor(&mut self) {
        self.has_cursor = false;
    }

    /// Names a button and its key, on the side of it that faces `side`. Call it after all other widgets.
    pub fn tooltip(&mut self, button: Rect, side: Dir, name: &str, key: &str) {
        let (theme, view) = (self.theme(), self.view());
        let width = |text| self.font().measure(text, TextStyle::PLAIN).x;
        let key_at = width(name) + 6;
        let size =
            ivec2(if key.is_empty() { key_at + 2 } else { key_at + width(key) + 8 }, ROW + 1);
        let middle = button.centre() + side.vec() * ((button.size() + size) / 2 + 2);
        let corner = (middle - size / 2).min(view - size).max(ivec2(0, 0));
        self.paint(|pen| {
            let (area, text) = (Rect::between(corner, corner + size), corner + ivec2(4, BASELINE));
            pen.rect(area, theme.ink);
            pen.rect_outline(area, theme.faint);
            pen.text(name, text, theme.style(theme.text));
            pen.text(key, text + ivec2(key_at, 0), theme.style(theme.accent));
        });
    }
}
