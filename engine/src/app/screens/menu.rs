//! A column of things to choose from: a title, a pause, or any other menu.

use super::{IN_BROWSER, Options};
use crate::app::{Context, Go, Music, Scene};
use crate::draw::Align;
use crate::geom::ivec2;
use crate::input::{DeviceEvent, Source};
use crate::ui::{Command, Panel, Prompt, Ui, slide};

const WIDTH: i32 = 196;
const TITLE_WIDTH: i32 = 124;

type Action = Box<dyn FnMut(&mut Context) -> Go>;
type Widgets = Box<dyn FnMut(&mut Ui<'_>, &mut Context)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Title,
    Pause,
    Closable,
    /// Going back puts the cursor on the last row, which is the way out.
    Compulsory,
}

/// A scene with a heading and rows to choose from.
///
/// ```
/// use bb_engine::app::{Dialogue, Go, Menu};
///
/// let pause = Menu::pause().row("Hint", |_| Go::open(Dialogue::new("", "Look up."))).options().quit();
/// ```
#[must_use]
pub struct Menu {
    kind: Kind,
    heading: String,
    above: Vec<Widgets>,
    rows: Vec<(String, Action)>,
    shortcuts: Vec<(Source, &'static str, Action)>,
    tune: Option<String>,
    pauses: bool,
}

impl Menu {
    /// One that can be left by going back.
    pub fn new(heading: impl Into<String>) -> Self {
        let (above, rows, shortcuts) = Default::default();
        Self {
            kind: Kind::Closable,
            heading: heading.into(),
            above,
            rows,
            shortcuts,
            tune: None,
            pauses: true,
        }
    }

    /// One in which a choice must be made.
    pub fn compulsory(heading: impl Into<String>) -> Self {
        Self { kind: Kind::Compulsory, ..Self::new(heading) }
    }

    /// A title screen: the game's name in large letters, over whatever scene is below.
    pub fn title(name: impl Into<String>) -> Self {
        Self { kind: Kind::Title, ..Self::new(name) }
    }

    /// A pause, with a row to resume. It softens the music, and the keys that pause also end it.
    pub fn pause() -> Self {
        Self { kind: Kind::Pause, ..Self::new("Paused") }.row("Resume", |_| Go::Back)
    }

    /// Adds a row.
    pub fn row(
        mut self,
        label: impl Into<String>,
        action: impl FnMut(&mut Context) -> Go + 'static,
    ) -> Self {
        self.rows.push((label.into(), Box::new(action)));
        self
    }

    /// Adds a row that opens the [`Options`].
    pub fn options(self) -> Self {
        self.row("Options", |_| Go::open(Options::default()))
    }

    /// Adds a row that quits, except in a browser.
    pub fn quit(self) -> Self {
        if IN_BROWSER { self } else { self.row("Quit", |_| Go::Quit.with_transition()) }
    }

    /// Adds text above the rows.
    pub fn text(self, text: impl Into<String>) -> Self {
        let text = text.into();
        if text.is_empty() { self } else { self.above(move |ui, _| ui.label(&text)) }
    }

    /// Adds any widgets above the rows.
    pub fn above(mut self, widgets: impl FnMut(&mut Ui<'_>, &mut Context) + 'static) -> Self {
        self.above.push(Box::new(widgets));
        self
    }

    /// Adds a key or pad button with a prompt of its own, unless it already means something in a menu.
    pub fn shortcut(
        mut self,
        source: impl Into<Source>,
        label: &'static str,
        action: impl FnMut(&mut Context) -> Go + 'static,
    ) -> Self {
        self.shortcuts.push((source.into(), label, Box::new(action)));
        self
    }

    /// Lets the game under it go on, as behind an ending that can be rewound.
    pub fn over_play(self) -> Self {
        Self { pauses: false, ..self }
    }

    /// Plays this tune from `music/` with it.
    pub fn music(self, tune: impl Into<String>) -> Self {
        Self { tune: Some(tune.into()), ..self }
    }

    /// Draws the name and what goes under it, and returns the panel for the rows.
    fn title_panel(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Panel<'static> {
        let (view, theme, font) = (ui.view(), ui.theme(), ui.font());
        let style = theme.outlined(theme.accent).aligned(Align::Centre);
        let fits = |scale: &i32| font.measure(&self.heading, style.scaled(*scale)).x < view.x - 16;
        let style = style.scaled((2..=view.y / 60).rfind(fits).unwrap_or(1)).wrapped(view.x - 8);
        let (top, height) = (view.y / 12, font.measure(&self.heading, style).y);
        ui.paint(|pen| pen.rect(pen.view(), theme.ink.faded(0.45)));
        ui.text(&self.heading, ivec2(view.x / 2, top - slide(ui.age(), 20)), style);
        ui.row(top + height + 2);
        self.above.iter_mut().for_each(|widgets| widgets(ui, context));
        Panel::new(TITLE_WIDTH).top(ui.row(0).y + 6)
    }
}

impl Scene for Menu {
    fn pauses(&self) -> bool {
        self.pauses
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        let DeviceEvent::Down(source) = event else { return None };
        if self.kind == Kind::Pause && context.is_pause_key(source) {
            context.play_if_present(context.theme().sounds.back);
            return Some(Go::Back);
        }
        let is_free = Command::of(source, context.controls()).is_none();
        self.shortcuts.iter_mut().find(|it| is_free && it.0 == source).map(|it| it.2(context))
    }

    fn music(&self) -> Music<'_> {
        match (&self.tune, self.kind) {
            (Some(tune), _) => Music::Tune(tune),
            (None, Kind::Pause) => Music::Muffled,
            _ => Music::Unchanged,
        }
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let (heading, is_title, mut chosen) =
            (self.heading.clone(), self.kind == Kind::Title, None);
        let panel = if is_title {
            self.title_panel(ui, context)
        } else {
            Panel::new(WIDTH).heading(&heading).dimming(0.6)
        };
        ui.panel(panel, |ui| {
            if !is_title && !self.above.is_empty() {
                self.above.iter_mut().for_each(|widgets| widgets(ui, context));
                ui.rule();
            }
            ui.scroll(0, |ui| {
                for (place, (label, _)) in self.rows.iter().enumerate() {
                    chosen = chosen.or(ui.button(label).then_some(place));
                }
            });
        });

        let back = match self.kind {
            Kind::Pause => "Resume",
            Kind::Closable => "Back",
            Kind::Title | Kind::Compulsory => "",
        };
        let controls = ui.controls();
        let is_shown = |it: Source| {
            it.device() == controls.device()
                && !controls.is_touch()
                && Command::of(it, controls).is_none()
        };
        let own = self
            .shortcuts
            .iter()
            .map(|it| (Prompt::Source(it.0), if is_shown(it.0) { it.1 } else { "" }));
        let usual = [(Command::Confirm.into(), "Choose"), (Command::Back.into(), back)];
        let clicked = ui.prompts(&Vec::from_iter(usual.into_iter().chain(own)));
        match (chosen, clicked.and_then(|place| place.checked_sub(usual.len()))) {
            (Some(place), _) => return self.rows[place].1(context),
            (_, Some(place)) => return self.shortcuts[place].2(context),
            _ if !ui.back() => {}
            _ if back.is_empty() => ui.focus_last(),
            _ => return Go::Back,
        }
        Go::Stay
    }
}
