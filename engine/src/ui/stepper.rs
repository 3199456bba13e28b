//! Rows whose value goes back and on by steps.

use std::fmt::Display;

use super::{Response, Ui, UiEvent, baseline};
use crate::draw::Align;
use crate::geom::ivec2;

/// From the right of a row to the middle of its value, and from there to each arrow, in pixels.
const VALUE: i32 = 52;
const ARROW: i32 = 41;
/// A click this far from the middle of the value is on an arrow.
const ON_ARROW: std::ops::Range<i32> = 24..62;

impl Ui<'_> {
    /// A row with a value between two arrows. Returns it, and -1 or 1 if an arrow has just been pressed
    /// or clicked. It counts as chosen when the value itself is, as for typing one.
    pub fn stepper(&mut self, label: impl Display, value: impl Display) -> (Response, Option<i32>) {
        let event = self.event;
        let ((mut item, style), theme) = (self.labelled(label), self.theme());
        let middle = ivec2(item.rect.right() - VALUE, baseline(item.rect).y);
        let clicked = match event {
            Some(UiEvent::Click { at, .. }) if item.chosen => Some(at.x - middle.x),
            _ => None,
        };
        let way = clicked.filter(|off| ON_ARROW.contains(&off.abs())).map(i32::signum);
        let way = way.or_else(|| self.sideways(item));
        item.chosen &= way.is_none();
        if let Some(way) = way {
            self.play(theme.sounds.moved.pitch(1.0 + 0.2 * way as f32));
        }
        let style = style.aligned(Align::Centre);
        self.text(self.fitted(&value.to_string(), 2 * ARROW - 12), middle, style);
        for (arrow, offset) in [("◀", -ARROW), ("▶", ARROW)] {
            let colour = if item.focused { theme.accent } else { theme.quiet };
            self.text(arrow, middle + ivec2(offset, 0), style.coloured(colour));
        }
        (item, way)
    }

    /// A row with one of some names, which go round. It counts as chosen when that changes.
    pub fn choice(
        &mut self,
        label: impl Display,
        place: &mut usize,
        names: &[impl AsRef<str>],
    ) -> Response {
        let (mut item, way) = self.stepper(label, names.get(*place).map_or("", AsRef::as_ref));
        let way = way.or(item.chosen.then_some(1)).filter(|_| !names.is_empty());
        item.chosen = way.is_some();
        if let Some(way) = way {
            *place = (*place as i32 + way).rem_euclid(names.len() as i32) as usize;
        }
        item
    }
}
