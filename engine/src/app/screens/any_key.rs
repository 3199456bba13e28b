//! A scene that waits for any press.

use crate::app::{Context, Go, Scene};
use crate::input::{DeviceEvent, Source, TouchPhase};
use crate::ui::Ui;

/// Holds a game until any key, button or finger comes down. A key or a pad's button then also
/// reaches the game, so a player can start by moving.
pub struct PressAnyKey {
    draw: Box<dyn FnMut(&mut Ui<'_>)>,
    press: Option<DeviceEvent>,
}

impl PressAnyKey {
    /// One that shows what `draw` does.
    pub fn new(draw: impl FnMut(&mut Ui<'_>) + 'static) -> Self {
        Self { draw: Box::new(draw), press: None }
    }
}

impl Scene for PressAnyKey {
    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        match event {
            DeviceEvent::Down(Source::Mouse(_)) | DeviceEvent::Touch(_, TouchPhase::Began, _) => {
                Some(Go::Back)
            }
            DeviceEvent::Down(_) => {
                self.press = Some(event);
                Some(Go::Back)
            }
            _ => None,
        }
    }

    fn closed(&mut self, context: &mut Context) {
        context.handed_on = self.press;
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        (self.draw)(ui);
        Go::Stay
    }
}
