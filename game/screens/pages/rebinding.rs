//! The table of bindings, in which any cell can be given another key or pad button.

use bb_engine::draw::{Align, DrawList};
use bb_engine::input::{Key, Pad, Source};
use bb_engine::prelude::*;
use bb_engine::time::TICKS_PER_SECOND;

use super::{Go, Page, Screen};
use crate::rules::buttons::BOUND;
use crate::screens::commands::Command;
use crate::screens::context::{BACK, CONFIRM, Context, REFUSE};
use crate::screens::paint::{self, BASELINE, PAGE, PLAIN, QUIET, SKY, STONE};
use crate::store::{Bindings, Device, Refusal, SLOTS};
use crate::view::lettering::GOLD;

/// It stops listening after this long, for a player who has no such device to press.
const PATIENCE: Ticks = Ticks::seconds(5.0);
/// The width of the column of names and of each other column, and the height of a row.
const NAMES: i32 = 62;
const COLUMN: i32 = 70;
const LINE: i32 = 16;
const COLUMNS: usize = 2 * SLOTS;
/// The row after the buttons.
const RESET: usize = BOUND.len();

#[derive(Default)]
pub struct Rebinding {
    row: usize,
    column: usize,
    /// How much longer it waits for a press.
    listening: Ticks,
    /// What came of the last change.
    said: Option<String>,
}

fn device_of(column: usize) -> Device {
    if column < SLOTS { Device::Keys } else { Device::Pad }
}

fn name(button: Button) -> String {
    button.name()[..1].to_uppercase() + &button.name()[1..]
}

impl Rebinding {
    fn report(&mut self, outcome: Result<(), Refusal>, context: &mut Context) {
        context.audio.play(if outcome.is_ok() { CONFIRM } else { REFUSE });
        self.said = outcome.err().map(|refusal| match refusal {
            Refusal::Reserved => "That key has a job of its own.".into(),
            Refusal::LastOf(button) => format!("That would leave {} with nothing.", name(button)),
        });
    }

    fn help(&self) -> String {
        let seconds = self.listening.0.div_ceil(TICKS_PER_SECOND);
        let what = if device_of(self.column) == Device::Keys { "key" } else { "pad button" };
        match &self.said {
            _ if seconds > 0 => format!("Press a {what} for {} ({seconds})", name(BOUND[self.row])),
            Some(said) => said.clone(),
            None => "Arrows, Enter, Esc and the D-pad always work in menus.".into(),
        }
    }
}

impl Page for Rebinding {
    fn screen(&self) -> Screen {
        Screen::Controls
    }

    fn shown(&mut self, context: &mut Context) {
        self.column = if context.device == Device::Pad { SLOTS } else { 0 };
    }

    fn press(&mut self, source: Source, context: &mut Context) -> Option<Go> {
        if !std::mem::take(&mut self.listening).is_running() {
            return None;
        }
        let cancels = matches!(source, Source::Key(Key::Escape) | Source::Pad(Pad::Start));
        if cancels || Device::of(source) != device_of(self.column) {
            context.audio.play(BACK);
            return Some(Go::Stay);
        }
        let (bindings, button) = (&mut context.store.settings.bindings, BOUND[self.row]);
        let owner = bindings.button(source).filter(|&owner| owner != button);
        let outcome = bindings.bind(button, self.column % SLOTS, source);
        self.report(outcome, context);
        if let (Some(owner), Ok(())) = (owner, outcome) {
            self.said = Some(format!("That was taken from {}.", name(owner)));
        }
        Some(Go::Stay)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        self.said = None;
        let bindings = &mut context.store.settings.bindings;
        match (command, BOUND.get(self.row)) {
            (Command::Back, _) => return Go::Back,
            (Command::Move(way @ (Dir::Up | Dir::Down)), _) => {
                context.step(&mut self.row, RESET + 1, way);
            }
            (Command::Move(way), Some(_)) => context.step(&mut self.column, COLUMNS, way),
            (Command::Confirm, Some(_)) => {
                self.listening = PATIENCE;
                context.audio.play(CONFIRM);
            }
            (Command::Confirm, None) => {
                *bindings = Bindings::default();
                self.report(Ok(()), context);
                self.said = Some("The usual bindings are back.".into());
            }
            (Command::Erase, Some(&button)) if !context.repeating => {
                let outcome = bindings.clear(button, device_of(self.column), self.column % SLOTS);
                self.report(outcome, context);
            }
            _ => {}
        }
        Go::Stay
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        self.listening.count_down();
        Go::Stay
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let (font, pen) = (list.font.clone(), &mut list.screen(PAGE));
        let size = ivec2(NAMES + COLUMNS as i32 * COLUMN + 12, (RESET as i32 + 2) * LINE + 34);
        let room = paint::card(pen, "Controls", size, context.age);
        let cell = |row: usize, column: usize| {
            let corner =
                room.min() + ivec2(NAMES + column as i32 * COLUMN, (row as i32 + 1) * LINE + 4);
            Rect::new(corner.x, corner.y, COLUMN, LINE)
        };
        for (column, device) in [(1, "Keyboard"), (SLOTS + 1, "Pad")] {
            let at = ivec2(cell(0, column).x, room.y + 7);
            pen.text(device, at, QUIET.coloured(SKY).aligned(Align::Centre));
        }
        for (row, button) in BOUND.into_iter().enumerate() {
            if row % 2 == 0 {
                let stripe = Rect::new(room.x + 2, cell(row, 0).y, room.w - 4, LINE);
                pen.rect(stripe, STONE.faded(0.15));
            }
            let style = if row == self.row { PLAIN.coloured(GOLD) } else { PLAIN };
            pen.text(name(button), ivec2(room.x + 14, cell(row, 0).y + 1 + BASELINE), style);
            for column in 0..COLUMNS {
                let (area, chosen) = (cell(row, column), (row, column) == (self.row, self.column));
                let style = paint::row(pen, area, chosen, context.age).aligned(Align::Centre);
                let middle = ivec2(area.centre().x, area.y + 1);
                let bound = context.store.settings.bindings.of(button, device_of(column));
                match bound.get(column % SLOTS) {
                    _ if chosen && self.listening.is_running() => {
                        pen.text("Press…", middle + ivec2(0, BASELINE), style);
                    }
                    Some(&source) => {
                        let half = paint::keycap_width(&font, source) / 2;
                        paint::keycap(pen, &font, source, middle - ivec2(half, 0));
                    }
                    None => pen.text("–", middle + ivec2(0, BASELINE), style.coloured(STONE)),
                }
            }
        }
        let reset =
            Rect::around(ivec2(room.centre().x, cell(RESET, 0).centre().y + 2), ivec2(130, LINE));
        let style = paint::row(pen, reset, self.row == RESET, context.age).aligned(Align::Centre);
        pen.text("Reset them all", ivec2(reset.centre().x, reset.y + 1 + BASELINE), style);
        paint::rule(pen, room, reset.bottom() + 3);
        let urgent = self.listening.is_running() || self.said.is_some();
        let style = if urgent { PLAIN.coloured(GOLD) } else { QUIET }.aligned(Align::Centre);
        pen.text(self.help(), ivec2(room.centre().x, reset.bottom() + 11), style);

        let [yes, erase, no] =
            [Command::Confirm, Command::Erase, Command::Back].map(|c| context.source_of(c));
        if self.listening.is_running() {
            let cancel = if context.device == Device::Pad { Pad::Start.into() } else { no };
            paint::prompts(list, &[(cancel, "Cancel")]);
        } else {
            paint::prompts(list, &[(yes, "Change"), (erase, "Clear"), (no, "Back")]);
        }
    }
}
