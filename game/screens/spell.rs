//! "Spell a level": a sentence is typed, with keys, a pad or a finger, and made into a level.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::backend::Stopwatch;
use bb_engine::draw::Pen;
use bb_engine::input::{Device, DeviceEvent, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{Command, TextField, Ui};

use super::level::{LevelScene, Origin};
use crate::generator::{Generator, Step};
use crate::view::lettering::THEME;

const SUGGESTIONS: [&str; 8] = [
    "Islands in the sky, with springs and bubbles",
    "A deep sea full of jellyfish",
    "A hard tower with bats and trap doors",
    "An easy stroll over the hills",
    "Upside down in the robot factory",
    "A locked tomb with no mummies",
    "A dark flooded cave",
    "A short, brutal level with black holes",
];
/// The most characters in a sentence.
const LONGEST: usize = 100;
/// The least and the most of a frame that goes to making the level, in seconds.
const SLICE: (f64, f64) = (0.01, 0.05);
const WIDTH: i32 = 304;
const HELP: &str = "Name a place, some things, and how hard or long.";

/// The scene in which a sentence is typed, and its level is waited for.
pub struct Spell {
    sentence: TextField,
    suggested: usize,
    making: Option<Box<Generator>>,
    /// Since the last slice of work ended.
    rest: Stopwatch,
    /// What is wrong with the sentence, and the sentence that this was said of.
    complaint: Option<(&'static str, String)>,
}

impl Spell {
    pub(super) fn new() -> Self {
        let sentence = TextField::new(LONGEST).lines(3).hint("Write any sentence").with_keyboard();
        Self { sentence, suggested: 0, making: None, rest: Stopwatch::start(), complaint: None }
    }

    fn complain(&mut self, words: &'static str) {
        (self.making, self.complaint) = (None, Some((words, self.sentence.text().into())));
    }

    fn spell(&mut self, context: &mut Context) {
        self.making = Generator::new(self.sentence.text()).map(Box::new);
        context.audio.play(if self.making.is_some() {
            THEME.sounds.confirm
        } else {
            THEME.sounds.refuse
        });
        if self.making.is_none() {
            self.complain("Write something first, or take a suggestion.");
        }
    }

    /// Returns whether the sentence is to be spelled.
    fn typing(&mut self, ui: &mut Ui<'_>) -> bool {
        let is_confirmed = ui.text_field(&mut self.sentence);
        let key = ui.keys(&["Suggest", "Spell it!"]);
        if key == Some(0) {
            self.sentence.set(SUGGESTIONS[self.suggested]);
            self.suggested = (self.suggested + 1) % SUGGESTIONS.len();
            ui.play(THEME.sounds.confirm);
        }
        match self.complaint.as_ref().filter(|complaint| complaint.1 == self.sentence.text()) {
            Some((words, _)) => ui.styled(words, THEME.style(THEME.accent)),
            None => ui.styled(HELP, THEME.style(THEME.quiet)),
        }
        is_confirmed || key == Some(1)
    }

    fn waiting(&self, ui: &mut Ui<'_>, drafts: usize) {
        ui.label(self.sentence.text());
        let (row, age) = (ui.row(64), ui.age());
        ui.paint(|pen| draw_runner(pen, ivec2(row.centre().x, row.y + 44), age));
        let words = format_args!("Making sure that it can be won (draft {drafts})");
        ui.styled(words, THEME.style(THEME.quiet));
    }
}

/// The hero, on a path that is laid under his feet.
fn draw_runner(pen: &mut Pen<'_>, feet: IVec2, age: Ticks) {
    let hero = pen.sheets().picture("hero", "run", age);
    pen.picture(hero, feet);
    for block in -5..=5 {
        let x = feet.x + block * 16 - (age.0 as i32 * 2) % 16;
        let rise = (x - feet.x).abs().max(40) - 40;
        pen.rect(
            Rect::new(x, feet.y + rise / 6, 15, 6),
            THEME.faint.faded(1.0 - rise as f32 / 44.0),
        );
    }
}

impl Scene for Spell {
    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        (event == DeviceEvent::Down(Pad::Start.into()) && self.making.is_none()).then(|| {
            self.spell(context);
            Go::Stay
        })
    }

    fn work(&mut self, _: &mut Context) -> Go {
        // Where drawing is slow, a slice of fixed length would get a small share of the time.
        let (start, slice) = (Stopwatch::start(), self.rest.seconds().clamp(SLICE.0, SLICE.1));
        while let Some(generator) = self.making.as_mut().filter(|_| start.seconds() < slice) {
            match generator.advance() {
                Step::Working => {}
                Step::Done(level) => {
                    return LevelScene::open(|| LevelScene::new(*level, Origin::Sentence));
                }
                Step::Failed => {
                    self.complain("That spells no level that can be won. Change a word.")
                }
            }
        }
        self.rest = Stopwatch::start();
        Go::Stay
    }

    fn shown(&mut self, _: &mut Context) {
        self.making = None;
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        if let Some(drafts) = self.making.as_ref().map(|generator| generator.drafts()) {
            ui.card("Spell a level", WIDTH, |ui| self.waiting(ui, drafts as usize));
            ui.footer("", "Cancel");
            self.making.take_if(|_| ui.back());
            return Go::Stay;
        }
        if ui.card("Spell a level", WIDTH, |ui| self.typing(ui)) {
            self.spell(context);
        }
        let has_pad = ui.controls().device() == Device::Pad && !ui.controls().is_touch();
        ui.prompts(&[
            (Command::Confirm.into(), "Choose"),
            (Command::Erase.into(), "Erase"),
            (Pad::Start.into(), if has_pad { "Spell it" } else { "" }),
            (Command::Back.into(), "Back"),
        ]);
        if ui.back() { Go::Back } else { Go::Stay }
    }
}
