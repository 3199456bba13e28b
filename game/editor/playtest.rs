//! Playing the level that is being edited, and coming straight back.

use bb_engine::app::{Context, Gameplay, Go, PauseCause, Scene};
use bb_engine::draw::DrawList;
use bb_engine::input::{Device, DeviceEvent, Pad, Source};
use bb_engine::prelude::*;
use bb_engine::ui::{ToolState, Ui, baseline};

use super::action::Action;
use super::camera::BUTTON;
use super::cells::area_of;
use super::review::{clock, worded};
use super::trail::Trail;
use super::{Document, Editor, bars};
use crate::level::Faults;
use crate::play::{Outcome, Recording, Run};
use crate::settings;
use crate::view::lettering::THEME;
use crate::view::{LiveRun, SIZE};

/// It comes back by itself this long after a win, or the last life.
const LINGER: Ticks = Ticks(50);

/// The scene in which an author tries his level.
pub struct Playtest {
    live: LiveRun,
    trail: Trail,
    is_from_start: bool,
    /// The keys that have been down since it began, and may be repeating.
    held: Vec<Source>,
}

impl Playtest {
    /// A run with the hero in a cell, or where the level has him. The error is for the status line.
    pub(super) fn new(document: &Document, from: Option<Cell>) -> Result<Self, String> {
        let (mut things, mut faults) = (document.things.clone(), Faults::default());
        from.into_iter().for_each(|cell| things[document.hero()].area = area_of(cell));
        let level = document.level_of(things, &mut faults);
        if let Some(fault) = faults.into_iter().next() {
            return Err(worded(&fault.cause));
        }
        let mut live = LiveRun::new(Run::new(level, 0)).map_err(|why| why.to_string())?;
        live.view.skip_opening();
        let mut trail = Trail::default();
        trail.follow(live.run.play());
        Ok(Self { live, trail, is_from_start: from.is_none(), held: Vec::new() })
    }

    /// The run that is being played.
    pub fn run(&self) -> &Run {
        &self.live.run
    }

    fn leave(&mut self) -> Go {
        let (trail, play) = (std::mem::take(&mut self.trail), self.run().play());
        let counts = self.is_from_start && self.run().is_unaided();
        let recording = Recording::of(0, self.run().timeline().replay().clone());
        let won = (play.outcome() == Outcome::Won).then(|| counts.then_some(recording));
        Go::back_to(move |editor: &mut Editor, _| {
            editor.come_back(trail, won);
            Go::Stay
        })
    }
}

impl Editor {
    /// `won` is there after a win, and has the run if it is one that a player could be shown.
    fn come_back(&mut self, trail: Trail, won: Option<Option<Recording>>) {
        trail.end().into_iter().for_each(|end| self.camera.reveal(end));
        self.camera.stay_on(self.edits.document().tiles.bounds());
        self.trail = trail;
        match won {
            Some(Some(run)) => {
                let (time, best) = (
                    run.replay.duration(),
                    self.document().winning_run().map(|it| it.replay.duration()),
                );
                match best.filter(|&best| best <= time) {
                    Some(best) => {
                        self.say(format!("Won in {}. Your best is {}.", clock(time), clock(best)))
                    }
                    None => {
                        self.edits.amend(true).run = Some(run);
                        self.say(format!(
                            "Won in {}! Share it, and that is the time to beat.",
                            clock(time)
                        ));
                    }
                }
            }
            Some(None) => self
                .say("Won! A win from the start, with no rewind or assist, sets the time to beat."),
            None => {}
        }
    }
}

impl Scene for Playtest {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.live.list)
    }

    fn draw(&mut self, _: &mut DrawList, context: &Context) {
        self.live.draw(context);
    }

    fn tick(&mut self, _: &mut Context) -> Go {
        if self.run().over_for().is_some_and(|time| time > LINGER) {
            self.leave()
        } else {
            Go::Stay
        }
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        self.held.retain(|&source| context.controls().is_down(source));
        let DeviceEvent::Down(source) = event else { return None };
        let is_repeat = self.held.contains(&source);
        let action = match source {
            _ if context.controls().is_bound(source) || is_repeat => None,
            Source::Key(key) => Action::of_key(key, context.controls()),
            Source::Pad(Pad::LeftThumb) => Some(Action::PlayHere),
            _ => None,
        };
        matches!(action, Some(Action::Play | Action::PlayHere)).then(|| self.leave())
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let key = match ui.controls().device() {
            _ if ui.controls().is_touch() => "",
            Device::Keys if self.is_from_start => "P",
            Device::Keys => "Tab",
            Device::Pad => "Start",
        };
        let width = BUTTON + 26 + if key.is_empty() { 0 } else { 6 * key.len() as i32 + 4 };
        ui.hide_cursor();
        let button = ui.tool_button(
            Rect::new((SIZE.x - width) / 2, 1, width, BUTTON),
            ToolState::Ready,
            |pen, area| {
                bars::draw_icon(pen, "brush", Rect { w: area.h, ..area }.centre());
                pen.text("Edit", baseline(area) + ivec2(area.h, 0), THEME.style(THEME.text));
                pen.text(key, baseline(area) + ivec2(area.h + 24, 0), THEME.style(THEME.accent));
            },
        );
        if button.chosen { self.leave() } else { Go::Stay }
    }

    fn shown(&mut self, context: &mut Context) {
        self.held = Device::Keys.sources().filter(|&key| context.controls().is_down(key)).collect();
    }

    fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
        Some(self)
    }
}

impl Gameplay for Playtest {
    fn step(&mut self, input: TickInput, context: &mut Context) -> Go {
        self.live.play(input, Buttons::NONE, context);
        self.trail.follow(self.live.run.play());
        Go::Stay
    }

    fn step_back(&mut self) -> Option<Ticks> {
        let before = self.run().play().ticks();
        let past = self.live.step_back();
        if self.run().play().ticks() != before {
            self.trail.follow(self.live.run.play());
        }
        past
    }

    fn hit_stop(&mut self) -> bool {
        self.live.view.hit_stop()
    }

    fn speed(&self, context: &Context) -> f64 {
        settings::speed(context.settings())
    }

    fn pause(&mut self, _: PauseCause, _: &mut Context) -> Go {
        self.leave()
    }

    fn inspect(&mut self, list: &mut DrawList) -> String {
        self.live.inspect(list)
    }

    fn held(&mut self) {
        self.live.held();
    }
}
