//! What the cards of a level that has been won or lost share.

use bb_engine::app::{Context, Go};
use bb_engine::input::{DeviceEvent, Key, Pad, Source};
use bb_engine::ui::{Command, Panel, Ui};

use super::level::{LevelScene, Origin};
use crate::view::SIZE;

const WIDTH: i32 = 196;
/// From the card to the edge of the view, in pixels.
const MARGIN: i32 = 14;

#[derive(Clone, Copy)]
pub(crate) struct EndCard {
    pub origin: Origin,
    /// The x of its middle, in the half of the view that the hero is not in.
    x: i32,
}

impl EndCard {
    pub(crate) fn over(level: &LevelScene) -> Self {
        let from_edge = WIDTH / 2 + MARGIN;
        let x = if level.hero_x() < SIZE.x / 2 { SIZE.x - from_edge } else { from_edge };
        Self { origin: level.origin, x }
    }

    /// Shows `about`, then `rows`, and last the way out.
    pub(crate) fn show(
        self,
        ui: &mut Ui<'_>,
        heading: &str,
        about: impl FnOnce(&mut Ui<'_>),
        rows: &[(&str, &dyn Fn() -> Go)],
    ) -> Go {
        let dimming = 0.3 * (ui.age().0 as f32 / 9.0).min(1.0);
        let panel = Panel::new(WIDTH).heading(heading).centred_on(self.x).dimming(dimming);
        let (leave, mut go) = (|| self.origin.leave(), Go::Stay);
        ui.panel(panel, |ui| {
            about(ui);
            ui.rule();
            let rows = rows.iter().copied().chain([(self.origin.way_out(), &leave as _)]);
            ui.scroll(0, |ui| {
                for (label, action) in rows {
                    if ui.button(label) {
                        go = action();
                    }
                }
            });
        });
        ui.footer("Choose", "");
        if ui.back() {
            ui.focus_last();
        }
        go
    }

    /// The quick ways out of a level that was started from the command line.
    pub(crate) fn quit(self, event: DeviceEvent, context: &Context) -> Option<Go> {
        let quits = match event {
            DeviceEvent::Down(Source::Key(Key::Escape)) => true,
            DeviceEvent::Down(source @ (Source::Key(Key::Q) | Source::Pad(Pad::Select))) => {
                Command::of(source, context.controls()).is_none()
            }
            _ => false,
        };
        (quits && self.origin == Origin::CommandLine).then_some(Go::Quit)
    }
}
