//! Pixel-art widgets for menus, worked alike by keys, a pad, the mouse and touch.
//!
//! It is an immediate-mode interface. A [`Scene`](crate::app::Scene) describes its widgets in one
//! function, which is run once for each thing that the player does and again to draw. A widget
//! answers only in the run for the press that works it, so no press is lost or doubled.
//!
//! ```
//! use bb_engine::{app::Go, ui::Ui};
//!
//! fn shop(ui: &mut Ui, coins: &mut u32, wrapped: &mut bool) -> Go {
//!     ui.card("Shop", 160, |ui| {
//!         ui.label(format_args!("You have {coins} coins."));
//!         ui.toggle("Gift wrap", wrapped);
//!         if ui.button("Buy a hat") && *coins >= 5 {
//!             *coins -= 5;
//!         }
//!     });
//!     ui.footer("Choose", "Leave");
//!     if ui.back() { Go::Back } else { Go::Stay }
//! }
//! ```

mod command;
mod dialogue;
mod event;
mod focus;
mod gestures;
mod history;
mod keyboard;
mod pan_zoom;
mod panel;
mod prompts;
mod scroll;
mod stepper;
mod text_field;
mod theme;
mod tools;
mod widgets;

use std::fmt::Display;

pub use self::command::Command;
pub use self::dialogue::Speech;
pub(crate) use self::event::{Interpreter, UiEvent};
pub(crate) use self::focus::UiState;
pub use self::gestures::{Gesture, Gestures};
pub use self::history::History;
pub use self::pan_zoom::PanZoom;
pub use self::panel::{Panel, slide};
pub use self::prompts::{FOOTER, Prompt};
pub use self::text_field::TextField;
pub use self::theme::{MenuSounds, Theme};
pub use self::tools::ToolState;
pub use self::widgets::{Listed, baseline};
use crate::audio::Sound;
use crate::draw::{Depth, DrawList, Font, Pen, TextStyle};
use crate::geom::{Dir, IVec2, Rect};
use crate::input::Controls;
use crate::time::Ticks;

/// The depth at which widgets are drawn, over any game.
pub const DEPTH: Depth = Depth(10_000);
/// The height of a row, in pixels, and of one that is to be hit by a finger.
pub const ROW: i32 = 14;
const TOUCH_ROW: i32 = 19;
/// From the top of a [`ROW`] to the top of its text.
pub const BASELINE: i32 = 3;

/// What all the widgets of an app share.
pub(crate) struct Shared<'a> {
    pub theme: &'a Theme,
    pub font: &'a Font,
    pub controls: &'a Controls,
    pub view: IVec2,
    pub is_roomy: bool,
}

/// One run through a scene's widgets. They are laid out from the top down, in a [`Panel`].
pub struct Ui<'a> {
    shared: Shared<'a>,
    state: &'a mut UiState,
    /// What this run is for, until a widget takes it.
    event: Option<UiEvent>,
    /// Whether it is for none, so that no widget can cut it short.
    is_whole: bool,
    /// Only in the run that draws.
    list: Option<&'a mut DrawList>,
    /// Where the next row starts, and its width. Its height is how much of the view's is spoken for.
    column: Rect,
    /// The window of the scrolling area that is being filled, and whether the last row is in it.
    clip: Option<Rect>,
    is_shown: bool,
    /// The pixels that scrolling has taken out above here.
    folded: i32,
    /// Whether a button with a picture shows that the cursor is on it.
    has_cursor: bool,
    /// Whether this run's click has been in a panel.
    is_in_panel: bool,
}

/// What became of something that the cursor can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Response {
    /// Where it is.
    pub rect: Rect,
    /// Whether the cursor is on it.
    pub focused: bool,
    /// Whether it has just been confirmed, clicked or tapped.
    pub chosen: bool,
}

impl<'a> Ui<'a> {
    /// Runs `widgets`, and then moves the cursor if none of them has taken the event.
    pub(crate) fn run<R>(
        shared: Shared<'a>,
        state: &'a mut UiState,
        event: Option<UiEvent>,
        list: Option<&'a mut DrawList>,
        widgets: impl FnOnce(&mut Self) -> R,
    ) -> R {
        state.begin(event);
        let column = Rect::new(0, 0, shared.view.x, 0);
        let mut ui = Self {
            shared,
            state,
            event,
            is_whole: event.is_none(),
            list,
            column,
            clip: None,
            is_shown: true,
            folded: 0,
            has_cursor: true,
            is_in_panel: false,
        };
        let answer = widgets(&mut ui);
        if let Some(UiEvent::Command(Command::Move(way), repeats)) = ui.event
            && ui.state.move_focus(way, !repeats)
        {
            ui.play(ui.theme().sounds.moved);
        }
        ui.state.end(ui.is_whole);
        answer
    }

    /// The colours and sounds.
    pub fn theme(&self) -> &'a Theme {
        self.shared.theme
    }

    /// The font, to measure text with.
    pub fn font(&self) -> &'a Font {
        self.shared.font
    }

    /// The player's bindings and devices.
    pub fn controls(&self) -> &'a Controls {
        self.shared.controls
    }

    /// The size of the view.
    pub fn view(&self) -> IVec2 {
        self.shared.view
    }

    /// The time since this scene came to the top.
    pub fn age(&self) -> Ticks {
        self.state.age
    }

    /// Whether this is the scene's first run, which is the time to [place the cursor](Self::focus_next).
    pub fn is_new(&self) -> bool {
        !self.state.has_run
    }

    /// The height of a row of a menu, which is greater on a touch screen.
    pub fn row_height(&self) -> i32 {
        if self.shared.is_roomy { TOUCH_ROW } else { ROW }
    }

    /// Takes the next strip of the panel.
    pub fn row(&mut self, height: i32) -> Rect {
        let row = Rect { h: height, ..self.column };
        (self.column.y, self.column.h) = (row.bottom(), self.column.h + height);
        if let Some(clip) = self.clip {
            self.is_shown = row.y >= clip.y && row.bottom() <= clip.bottom();
            self.state.row_tops.push(row.y);
        }
        row
    }

    /// Draws anything, on the screen. It does nothing in a run that does not draw, or while the last
    /// row is scrolled out of sight.
    pub fn paint(&mut self, draw: impl FnOnce(&mut Pen<'_>)) {
        if let Some(list) = self.list.as_mut().filter(|_| self.is_shown) {
            draw(&mut list.screen(DEPTH));
        }
    }

    /// Draws text at a point of the screen.
    pub fn text(&mut self, text: impl Display, at: IVec2, style: TextStyle) {
        self.paint(|pen| pen.text(text, at, style));
    }

    /// Plays a sound, if the game has its file. Call it only in answer to a widget.
    pub fn play(&mut self, sound: Sound<'static>) {
        self.state.sounds.push(sound);
    }

    /// Makes an area something that the cursor can be on, and draws nothing. The arrows go from one
    /// to the next by where they lie, so a grid needs no more than a column does.
    pub fn item(&mut self, rect: Rect) -> Response {
        let (place, is_shown) = (self.state.items.len(), self.is_shown);
        self.state.items.push(rect.moved(IVec2::Y * self.folded));
        let is_hit = |at| is_shown && rect.contains(at);
        let (is_pointed_at, chosen) = match self.event {
            Some(UiEvent::Hover(at) | UiEvent::Drag { from: at, .. }) => (is_hit(at), false),
            Some(UiEvent::Click { from, at }) => (is_hit(from), is_hit(from) && is_hit(at)),
            Some(UiEvent::Command(Command::Confirm, _)) => (false, self.state.focus == place),
            _ => (false, false),
        };
        if is_pointed_at && self.state.point_at(place) {
            self.play(self.theme().sounds.moved);
        }
        self.event.take_if(|_| chosen);
        Response { rect, focused: self.state.focus == place, chosen }
    }

    /// Puts the cursor on the next item that is added.
    pub fn focus_next(&mut self) {
        self.state.focus_on(self.state.items.len());
    }

    /// Puts the cursor on the last item that has been added.
    pub fn focus_last(&mut self) {
        self.state.focus_on(self.state.items.len().saturating_sub(1));
    }

    /// Takes this run's command if it is that one, so that nothing else answers to it.
    pub fn take(&mut self, command: Command) -> bool {
        self.event
            .take_if(|event| matches!(event, UiEvent::Command(it, _) if *it == command))
            .is_some()
    }

    /// Whether this run's command comes from a key that is being held.
    pub fn is_repeat(&self) -> bool {
        matches!(self.event, Some(UiEvent::Command(_, true)))
    }

    /// Whether the player wants to go back: by Escape, the east button, a right click or its prompt.
    pub fn back(&mut self) -> bool {
        let goes = self.take(Command::Back);
        self.state.sounds.extend(goes.then_some(self.shared.theme.sounds.back));
        goes
    }

    /// Whether the player has confirmed, or clicked anywhere, and no widget before this has taken it.
    pub fn confirmed(&mut self) -> bool {
        self.event.take_if(|event| matches!(event, UiEvent::Click { .. })).is_some()
            || self.take(Command::Confirm)
    }

    /// -1 or 1 for a press to the left or right while the cursor is on an item.
    fn sideways(&mut self, item: Response) -> Option<i32> {
        let ways = [Dir::Left, Dir::Right].into_iter().filter(|_| item.focused);
        ways.into_iter().find(|&way| self.take(Command::Move(way))).map(|way| way.vec().x)
    }
}
