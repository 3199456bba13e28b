//! The options screen.

use super::{IN_BROWSER, Rebinding};
use crate::app::{Context, Go, Scene};
use crate::geom::ivec2;
use crate::store::{Kind, Setting, Settings, Spec};
use crate::time::Ticks;
use crate::ui::{ROW, Ui, baseline};

const WIDTH: i32 = 290;
/// The height of the rule and the help under the rows.
const HELP_ROOM: i32 = 21;

/// A row for the bindings, and one for each of the [`Settings`], the game's own among them.
#[derive(Default)]
pub struct Options {
    /// The key of the option that the cursor starts on.
    start: Option<&'static str>,
}

impl Options {
    /// With the cursor on an option.
    pub fn at<T>(setting: Setting<T>) -> Self {
        Self { start: Some(setting.spec.key) }
    }

    /// Returns whether the cursor is on it.
    fn option(&self, ui: &mut Ui<'_>, spec: Spec, number: u8, context: &mut Context) -> bool {
        if let Some((heading, icon)) = spec.section {
            ui.rule();
            let (row, theme) = (ui.row(ROW), ui.theme());
            ui.paint(|pen| {
                if let Some(icon) = theme.icon(pen, icon, Ticks::ZERO) {
                    pen.picture(icon, row.min() - ivec2(4, 1));
                }
            });
            ui.text(heading, baseline(row) + ivec2(12, -1), theme.style(theme.gauge));
        }
        if ui.is_new() && self.start == Some(spec.key) {
            ui.focus_next();
        }
        let (mut on, mut value) = (number != 0, i32::from(number));
        let item = match spec.kind {
            Kind::Toggle => ui.toggle(spec.label, &mut on),
            Kind::Slider { least, most, step, unit } => {
                ui.slider(spec.label, &mut value, least.into()..=most.into(), step.into(), unit)
            }
        };
        if item.chosen {
            let number = if spec.kind == Kind::Toggle { on.into() } else { value as u8 };
            context.settings_mut().set_number(spec.key, number);
        }
        item.focused
    }
}

impl Scene for Options {
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let (mut help, mut confirm, mut go) = ("", "Change", Go::Stay);
        let of_window = [Settings::FULLSCREEN.spec.key, Settings::SCALE.spec.key];
        ui.card("Options", WIDTH, |ui| {
            ui.scroll(HELP_ROOM, |ui| {
                let controls = ui.link("Controls");
                if controls.focused {
                    (help, confirm) = ("Choose your own keys and pad buttons.", "Open");
                }
                if controls.chosen {
                    go = Go::open(Rebinding::default());
                }
                for (spec, number) in context.settings().options().to_vec() {
                    if !(IN_BROWSER && of_window.contains(&spec.key))
                        && self.option(ui, spec, number, context)
                    {
                        help = spec.help;
                    }
                }
            });
            ui.rule();
            ui.styled(ui.fitted(help, WIDTH - 16), ui.theme().style(ui.theme().quiet));
        });
        ui.footer(confirm, "Back");
        if ui.back() { Go::Back } else { go }
    }
}
