//! A scene of the story on the screen, between two black bars.

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::audio::Sound;
use bb_engine::draw::{Align, DrawList};
use bb_engine::input::{DeviceEvent, Key, Source, TouchPhase};
use bb_engine::prelude::*;
use bb_engine::ui::Ui;

use super::stage::Stage;
use super::{Chapter, Ending, Itinerary, When};
use crate::settings;
use crate::view::lettering::{CENTRED, INK, THEME};
use crate::view::{self, SIZE};

/// The height of each bar, in pixels.
const BAR: i32 = 26;
/// These are for the window, and skip nothing.
const NOT_PRESSES: [Key; 3] = [Key::F11, Key::LeftAlt, Key::RightAlt];

/// A scene of the story. Any press skips it.
pub struct Cutscene {
    chapter: &'static Chapter,
    stage: Stage,
    list: DrawList,
    /// Where it leads, until it has.
    onward: Option<Itinerary>,
}

impl Cutscene {
    pub(super) fn new(chapter: &'static Chapter, onward: Itinerary) -> Self {
        let (stage, list) = (Stage::new(chapter.script), view::draw_list());
        Self { chapter, stage, list, onward: Some(onward) }
    }

    /// What it is called in the list of scenes.
    pub fn title(&self) -> &'static str {
        self.chapter.title
    }

    fn end(&mut self) -> Go {
        let Some(onward) = self.onward.take() else { return Go::Stay };
        if self.chapter.when != When::Finale {
            return onward.follow();
        }
        let mut stage = std::mem::replace(&mut self.stage, Stage::new(&[]));
        while !stage.is_over() {
            stage.tick();
        }
        Go::replace(Ending::new(stage, onward))
    }
}

impl Scene for Cutscene {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.list)
    }

    fn music(&self) -> Music<'_> {
        self.stage.music()
    }

    fn event(&mut self, event: DeviceEvent, _: &mut Context) -> Option<Go> {
        match event {
            DeviceEvent::Down(Source::Key(key)) if NOT_PRESSES.contains(&key) => None,
            DeviceEvent::Down(_) | DeviceEvent::Touch(_, TouchPhase::Began, _) => Some(self.end()),
            _ => None,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.stage.tick();
        self.stage.sounds.dedup();
        for name in self.stage.sounds.drain(..) {
            context.audio.play(Sound::new(name).vary(0.01));
        }
        if self.stage.is_over() { self.end() } else { Go::Stay }
    }

    fn draw(&mut self, _: &mut DrawList, context: &Context) {
        self.stage.draw(&mut self.list, context.settings().get(settings::SHAKE));
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let view = Rect::between(IVec2::ZERO, SIZE);
        ui.paint(|pen| {
            [Dir::Up, Dir::Down]
                .map(|side| view.edge(side, BAR))
                .into_iter()
                .for_each(|bar| pen.rect(bar, INK))
        });
        let line = SIZE.y - BAR / 2 - 4;
        ui.text(self.stage.caption, ivec2(SIZE.x / 2, line), CENTRED);
        let skip = if ui.controls().is_touch() { "Tap to skip" } else { "Press to skip" };
        ui.text(skip, ivec2(SIZE.x - 8, line), THEME.style(THEME.faint).aligned(Align::Right));
        Go::Stay
    }
}
