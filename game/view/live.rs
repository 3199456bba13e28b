//! A run as it is played, seen and heard, in the game or in the editor.

use bb_engine::app::Context;
use bb_engine::draw::{Depth, DrawList, TextStyle};
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::ui::slide;

use super::lettering::{THEME, WHITE};
use super::wording::Wording;
use super::{SIZE, View};
use crate::play::{Outcome, Reprieve, Run};
use crate::settings;

const OFFER: &str = "Stuck? Press {retry} to go back and try again.";
/// Over the HUD and the signs.
const OFFER_DEPTH: Depth = Depth(520);
/// From its words to its frame, and from there to the top of the view, in pixels.
const PADDING: IVec2 = ivec2(8, 7);
const OFFER_TOP: i32 = 50;

/// A run with its picture. It does what a scene's [`Gameplay`](bb_engine::app::Gameplay) asks.
pub(crate) struct LiveRun {
    pub run: Run,
    pub view: View,
    /// It has the level's own sheets.
    pub list: DrawList,
    reprieve: Reprieve,
}

impl LiveRun {
    /// It fails only on an author's own art.
    pub(crate) fn new(run: Run) -> Result<Self, FileError> {
        let mut list = super::draw_list_for(&run.level);
        let view = View::new(&run.level, run.play(), &mut list.sheets)?;
        Ok(Self { run, view, list, reprieve: Reprieve::default() })
    }

    /// Runs a tick of the player's buttons and `more`, with the assists that are on.
    pub(crate) fn play(&mut self, input: TickInput, more: Buttons, context: &mut Context) {
        let options = context.settings();
        self.run.assisted |= settings::is_assisted(options) && !self.run.is_over();
        let own = input.of(Player::FIRST).unwrap_or_default().buttons;
        let held = own | more | settings::assists(options);
        self.reprieve.tick(self.run.play(), held);
        self.step(held, context);
    }

    /// Runs a tick of just these buttons.
    pub(crate) fn step(&mut self, held: Buttons, context: &mut Context) {
        self.run.step(held);
        self.view.show_as(context.settings());
        self.view.tick(self.run.play());
        super::sound(self.run.play(), &mut context.audio);
    }

    /// Goes a tick back, and returns how much of the past is left. A win is not taken back.
    pub(crate) fn step_back(&mut self) -> Option<Ticks> {
        if self.run.play().outcome() == Outcome::Won {
            return None;
        }
        if self.run.step_back() {
            self.view.tick_back(self.run.play());
            self.reprieve = Reprieve::default();
        }
        Some(self.run.timeline().past())
    }

    /// It is being held, to be run a tick at a time, which is a help.
    pub(crate) fn held(&mut self) {
        self.run.assisted |= !self.run.is_over();
        self.view.skip_opening();
    }

    pub(crate) fn inspect(&self, list: &mut DrawList) -> String {
        super::inspector::inspect(&self.run.level, &self.run.play().world, list)
    }

    /// Fills its list with a frame.
    pub(crate) fn draw(&mut self, context: &Context) {
        self.view.show_as(context.settings());
        self.view.draw(self.run.play(), context.controls(), &mut self.list);
        if let Some(age) = self.reprieve.stuck_for() {
            self.offer_retry(Wording::new(OFFER, context.controls()), age);
        }
    }

    fn offer_retry(&mut self, wording: Wording, age: Ticks) {
        let (font, style) = (self.list.font.clone(), TextStyle::new(WHITE));
        let size = ivec2(font.measure(&wording.text, style).x, 7) + 2 * PADDING;
        // It keeps to the half of the view that he is not in.
        let is_high = self.run.hero().y - self.view.corner().y < OFFER_TOP + 3 * size.y;
        let top = if is_high { SIZE.y - OFFER_TOP } else { OFFER_TOP } - slide(age, 12);
        let area = Rect::new((SIZE.x - size.x) / 2, top, size.x, size.y);
        let pen = &mut self.list.screen(OFFER_DEPTH);
        THEME.frame(pen, area);
        wording.draw_line(&wording.text, area.min() + PADDING, style, &font, pen);
    }
}
