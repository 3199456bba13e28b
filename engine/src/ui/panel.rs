//! The framed boxes that widgets are laid out in.

use super::theme::bevelled;
use super::{FOOTER, Ui, UiEvent};
use crate::draw::Align;
use crate::geom::{Dir, IVec2, Rect, ivec2};
use crate::time::Ticks;

/// The height of the band that holds a heading.
const BAND: i32 = 28;
/// Between a panel's edges and its rows, in pixels.
pub(super) const PADDING: IVec2 = ivec2(12, 6);
/// A panel has slid into place after this many ticks.
const SLIDE: u32 = 9;

/// How much of `distance` something that slides in still has to go at this age.
pub fn slide(age: Ticks, distance: i32) -> i32 {
    let left = SLIDE.saturating_sub(age.0) as i32;
    distance * left * left / (SLIDE * SLIDE) as i32
}

/// How a [`Ui::panel`] looks and where it lies. It is as tall as what it holds.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Panel<'a> {
    width: i32,
    heading: &'a str,
    /// The x of its middle and the y of its top, or those of the view's middle.
    x: Option<i32>,
    top: Option<i32>,
    dimming: f32,
    from: IVec2,
}

impl<'a> Panel<'a> {
    /// One in the middle of the view, with no heading. It is never wider than the view.
    pub fn new(width: i32) -> Self {
        Self { width, heading: "", x: None, top: None, dimming: 0.0, from: ivec2(0, 14) }
    }

    /// Gives it a heading.
    pub fn heading(self, heading: &'a str) -> Self {
        Self { heading, ..self }
    }

    /// Sets the x of its middle.
    pub fn centred_on(self, x: i32) -> Self {
        Self { x: Some(x), ..self }
    }

    /// Sets the y of its top.
    pub fn top(self, y: i32) -> Self {
        Self { top: Some(y), ..self }
    }

    /// Dims what is behind it, by from 0 to 1.
    pub fn dimming(self, dimming: f32) -> Self {
        Self { dimming, ..self }
    }

    /// Sets where it slides in from, as seen from its place.
    pub fn sliding(self, from: IVec2) -> Self {
        Self { from, ..self }
    }
}

impl Ui<'_> {
    /// A panel with a heading, in the middle of a dimmed view.
    pub fn card<R>(&mut self, heading: &str, width: i32, rows: impl FnOnce(&mut Self) -> R) -> R {
        self.panel(Panel::new(width).heading(heading).dimming(0.6), rows)
    }

    /// Lays `rows` out in a panel, and returns what that does.
    pub fn panel<R>(&mut self, panel: Panel<'_>, rows: impl FnOnce(&mut Self) -> R) -> R {
        let (area, own) = self.open_panel(panel);
        if let Some(UiEvent::Click { from, at }) = self.event {
            self.is_in_panel |= area.contains(from) || area.contains(at);
        }
        let band = if panel.heading.is_empty() { 0 } else { BAND - 2 };
        let inside = Rect::new(
            area.x + PADDING.x,
            area.y + band + PADDING.y,
            area.w - 2 * PADDING.x,
            panel.top.unwrap_or(0) + band + PADDING.y,
        );
        let outer = std::mem::replace(&mut self.column, inside);
        let answer = rows(self);
        // Drawing comes after a run that has measured this.
        if self.is_whole {
            *self.state.number(own) = self.column.h - panel.top.unwrap_or(0) + PADDING.y;
        }
        self.column = outer;
        answer
    }

    /// Whether the player has clicked or tapped beside every panel so far, and on no widget.
    pub fn clicked_outside(&mut self) -> bool {
        self.event.take_if(|it| matches!(it, UiEvent::Click { .. }) && !self.is_in_panel).is_some()
    }

    fn open_panel(&mut self, panel: Panel<'_>) -> (Rect, usize) {
        let (view, theme, font, age) = (self.view(), self.theme(), self.font(), self.age());
        let own = self.state.claim_number();
        let size = ivec2(panel.width.min(view.x - 4), *self.state.number(own));
        let x = panel.x.unwrap_or(view.x / 2) - size.x / 2;
        let y = panel.top.unwrap_or(((view.y - FOOTER - size.y) / 2).max(0));
        let area =
            Rect::new(x + slide(age, panel.from.x), y + slide(age, panel.from.y), size.x, size.y);
        self.paint(|pen| {
            if panel.dimming > 0.0 {
                pen.rect(pen.view(), theme.highlight[2].faded(panel.dimming));
            }
            pen.rect(area.moved(ivec2(2, 3)), theme.ink.faded(0.35));
            theme.frame(pen, area);
            if !panel.heading.is_empty() {
                let band = Rect { h: BAND - 3, ..area.grown(-2) };
                bevelled(pen, band, theme.band);
                pen.rect(band.beside(Dir::Down, 1), theme.ink);
                let style = theme.style(theme.accent).aligned(Align::Centre);
                let fits = font.measure(panel.heading, style.scaled(2)).x < band.w;
                let (scale, y) = if fits { (2, 7) } else { (1, 11) };
                pen.text(panel.heading, ivec2(area.centre().x, area.y + y), style.scaled(scale));
            }
        });
        (area, own)
    }
}
