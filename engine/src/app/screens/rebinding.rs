//! The table of bindings, in which any cell can be given another key or pad button.

use crate::app::{Context, Go, Scene};
use crate::draw::Align;
use crate::geom::{Rect, ivec2};
use crate::input::{Button, Device, DeviceEvent, Key, Pad, Refusal, Source, TouchPhase};
use crate::time::{TICKS_PER_SECOND, Ticks};
use crate::ui::{Command, ROW, Ui, baseline};

/// It stops listening after this long, for a player who has no such device to press.
const PATIENCE: Ticks = Ticks::seconds(5.0);
/// The width of the column of names and of each other column, at most.
const NAMES: i32 = 54;
const COLUMN: i32 = 70;
/// The height of the rule and the help under the table.
const HELP_ROOM: i32 = 21;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    button: Button,
    device: Device,
    place: usize,
}

/// The scene in which a player changes the bindings. The [`Options`](super::Options) lead to it.
#[derive(Default)]
pub struct Rebinding {
    /// What a press is awaited for, and for how much longer.
    listening: Option<(Slot, Ticks)>,
    /// What came of the last change, and the cell that the cursor was on then.
    said: Option<(String, Option<Slot>)>,
}

impl Rebinding {
    fn report(&mut self, outcome: Result<(), Refusal>, slot: Slot, context: &mut Context) {
        let sounds = context.theme().sounds;
        context.play_if_present(if outcome.is_ok() { sounds.confirm } else { sounds.refuse });
        let words = outcome.err().map(|refusal| match refusal {
            Refusal::Reserved => "That key has a job of its own.".into(),
            Refusal::LastOf(button) => format!("That would leave {} with nothing.", button.title()),
        });
        self.said = words.map(|words| (words, Some(slot)));
    }

    fn help(&self) -> Option<String> {
        let Some((slot, left)) = self.listening else {
            return self.said.clone().map(|said| said.0);
        };
        let what = if slot.device == Device::Keys { "key" } else { "pad button" };
        Some(format!(
            "Press a {what} for {} ({})",
            slot.button.title(),
            left.0.div_ceil(TICKS_PER_SECOND)
        ))
    }

    /// Returns whether the cursor is on it.
    fn cell(&mut self, ui: &mut Ui<'_>, slot: Slot, area: Rect, context: &mut Context) -> bool {
        let (item, theme) = (ui.item(area), ui.theme());
        let style = ui.highlight(item).aligned(Align::Centre);
        let middle = ivec2(area.centre().x, baseline(area).y);
        match context.settings().bindings.of(slot.button, slot.device).get(slot.place) {
            _ if self.listening.is_some_and(|it| it.0 == slot) => ui.text("Press…", middle, style),
            Some(&source) => ui.keycap(source, middle - ivec2(ui.keycap_width(source) / 2, 3)),
            None => ui.text("–", middle, style.coloured(theme.faint)),
        }
        if item.chosen {
            (self.listening, self.said) = (Some((slot, PATIENCE)), None);
            ui.play(theme.sounds.confirm);
        }
        if item.focused && !ui.is_repeat() && (ui.take(Command::Erase) || ui.take(Command::Delete))
        {
            let outcome =
                context.settings_mut().bindings.clear(slot.button, slot.device, slot.place);
            self.report(outcome, slot, context);
        }
        item.focused
    }

    /// Returns the cell that the cursor is on.
    fn table(
        &mut self,
        ui: &mut Ui<'_>,
        columns: &[(Device, usize)],
        context: &mut Context,
    ) -> Option<Slot> {
        let (theme, mut cursor) = (ui.theme(), None);
        let cell = |row: Rect, column: usize| {
            let w = (row.w + 8 - NAMES) / columns.len() as i32;
            Rect { x: row.x + NAMES - 6 + column as i32 * w, w, ..row }
        };
        let heading = ui.row(ROW);
        for (device, name) in Device::ALL.into_iter().zip(["Keyboard", "Pad"]) {
            let own = columns.iter().enumerate().filter(|column| column.1.0 == device);
            let area =
                own.map(|column| cell(heading, column.0)).reduce(Rect::union).unwrap_or(heading);
            let style = theme.style(theme.gauge).aligned(Align::Centre);
            ui.text(name, ivec2(area.centre().x, baseline(heading).y - 1), style);
        }
        ui.scroll(HELP_ROOM, |ui| {
            for (number, button) in
                Vec::from_iter(context.settings().bindings.buttons()).into_iter().enumerate()
            {
                let row = ui.row(ui.row_height() + 2);
                let stripe = theme.faint.faded(if number % 2 == 0 { 0.15 } else { 0.0 });
                ui.paint(|pen| pen.rect(Rect { x: row.x - 10, w: row.w + 13, ..row }, stripe));
                for (column, &(device, place)) in columns.iter().enumerate() {
                    if ui.is_new() && (number, device, place) == (0, ui.controls().device(), 0) {
                        ui.focus_next();
                    }
                    let slot = Slot { button, device, place };
                    cursor =
                        cursor.or(self.cell(ui, slot, cell(row, column), context).then_some(slot));
                }
                let is_here = cursor.is_some_and(|slot| slot.button == button);
                let style = theme.style(if is_here { theme.accent } else { theme.text });
                ui.text(ui.fitted(&button.title(), NAMES - 4), baseline(row) - ivec2(4, 0), style);
            }
            if ui.button("Reset them all") {
                context.settings_mut().bindings.reset();
                self.said = Some(("The usual bindings are back.".into(), None));
            }
        });
        cursor
    }
}

impl Scene for Rebinding {
    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        let (slot, _) = self.listening?;
        let cancels = |source: Source| {
            matches!(source, Source::Key(Key::Escape) | Source::Pad(Pad::Start))
                || source.device() != slot.device
        };
        match event {
            DeviceEvent::Down(source) if !cancels(source) => {
                let bindings = &mut context.settings_mut().bindings;
                let owner = bindings.button(source).filter(|&owner| owner != slot.button);
                let outcome = bindings.bind(slot.button, slot.place, source);
                self.report(outcome, slot, context);
                if let (Some(owner), Ok(())) = (owner, outcome) {
                    self.said =
                        Some((format!("That was taken from {}.", owner.title()), Some(slot)));
                }
            }
            DeviceEvent::Down(_) | DeviceEvent::Touch(_, TouchPhase::Began, _) => {
                context.play_if_present(context.theme().sounds.back);
            }
            DeviceEvent::UnknownKey => {
                context.play_if_present(context.theme().sounds.refuse);
                self.said = Some(("That key cannot be bound.".into(), Some(slot)));
            }
            // The cursor stays on the cell that is listening.
            DeviceEvent::Pointer(_) | DeviceEvent::Wheel(_) => return Some(Go::Stay),
            _ => return None,
        }
        self.listening = None;
        Some(Go::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        self.listening.take_if(|(_, left)| left.count_down());
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let slots = |device| {
            (0..context.settings().bindings.slots(device)).map(move |place| (device, place))
        };
        let (columns, theme) =
            (Vec::from_iter(Device::ALL.into_iter().flat_map(slots)), ui.theme());
        ui.card("Controls", NAMES + columns.len() as i32 * COLUMN + 16, |ui| {
            let cursor = self.table(ui, &columns, context);
            self.said.take_if(|said| said.1 != cursor);
            ui.rule();
            match self.help() {
                Some(help) => ui.styled(help, theme.style(theme.accent)),
                None => ui.styled(
                    "Arrows, Enter, Esc and the D-pad always work in menus.",
                    theme.style(theme.quiet),
                ),
            }
        });
        if self.listening.is_some() {
            let has_pad = ui.controls().device() == Device::Pad;
            ui.prompts(&[(if has_pad { Pad::Start.into() } else { Key::Escape.into() }, "Cancel")]);
        } else {
            let prompts =
                [(Command::Confirm, "Change"), (Command::Erase, "Clear"), (Command::Back, "Back")];
            ui.prompts(&prompts.map(|(command, what)| (command.into(), what)));
        }
        if ui.back() { Go::Back } else { Go::Stay }
    }
}
