//! Going on where the player quit.
//!
//! A world holds closures and a game's own types, so it cannot be written out. Its input can, and
//! playing that again gives the very same state.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Context, Go, Scene};
use crate::backend::Stopwatch;
use crate::hash::StateHash;
use crate::input::{Replay, TickInput};
use crate::simulation::{Simulation, Timeline};
use crate::store::Save;
use crate::ui::Ui;

/// The seconds of each frame that go to playing a bookmark's input again.
const SLICE: f64 = 0.04;
/// The ticks between two looks at the clock.
const BATCH: usize = 16;

/// A run that was left part of the way through, as the save `bookmark.ron`. It holds one or none.
///
/// Store one in [`Scene::suspended`], and open [`Resuming`] to go on from it. `T` is whatever else the
/// game needs for that, such as which level it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark<T = ()>(Option<Mark<T>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Mark<T> {
    about: T,
    start: StateHash,
    end: StateHash,
    replay: Replay,
}

impl<T> Default for Bookmark<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + 'static> Save for Bookmark<T> {
    const NAME: &str = "bookmark";
}

impl<T> Bookmark<T> {
    /// Marks the present. It is empty if no tick has been run, or the timeline is not
    /// [replayable](Timeline::is_replayable).
    pub fn of<S: Simulation>(timeline: &Timeline<S>, about: T) -> Self {
        let (start, replay) = (timeline.start_hash(), timeline.replay());
        let mark =
            || Mark { about, start, end: timeline.state().state_hash(), replay: replay.clone() };
        Self((replay.duration().is_running() && timeline.is_replayable()).then(mark))
    }

    /// What the game noted with it, unless it is empty.
    pub fn about(&self) -> Option<&T> {
        self.0.as_ref().map(|mark| &mark.about)
    }

    fn fits<S: Simulation>(&self, timeline: &Timeline<S>) -> bool {
        self.0.as_ref().is_some_and(|mark| mark.start == timeline.start_hash())
    }
}

type Then<S> = Box<dyn FnOnce(Option<Timeline<S>>, &mut Context) -> Go>;

/// A scene that plays a [`Bookmark`] again, behind a progress bar if that takes more than a frame.
pub struct Resuming<S> {
    job: Option<(Timeline<S>, Then<S>)>,
    inputs: Box<dyn Iterator<Item = TickInput>>,
    length: u32,
    end: Option<StateHash>,
}

impl<S: Simulation + 'static> Resuming<S> {
    /// `timeline` is at the run's start, and `then` is given it in exactly the state that was left. If the
    /// game or its level has changed so that this cannot be had, the player is told and `then` gets nothing.
    pub fn new<T>(
        bookmark: &Bookmark<T>,
        timeline: Timeline<S>,
        then: impl FnOnce(Option<Timeline<S>>, &mut Context) -> Go + 'static,
    ) -> Self {
        let (replay, end) = bookmark.0.as_ref().map(|mark| (mark.replay.clone(), mark.end)).unzip();
        let replay = replay.filter(|_| bookmark.fits(&timeline)).unwrap_or_default();
        let (inputs, length) = (Box::new(replay.inputs()), replay.duration().0);
        Self { job: Some((timeline, Box::new(then))), inputs, length, end }
    }
}

impl<S: Simulation + 'static> Scene for Resuming<S> {
    fn fills_view(&self) -> bool {
        true
    }

    fn draw(&mut self, list: &mut crate::draw::DrawList, context: &Context) {
        list.begin(Default::default(), context.theme().ink);
    }

    fn shown(&mut self, context: &mut Context) {
        context.cut();
    }

    fn work(&mut self, context: &mut Context) -> Go {
        let start = Stopwatch::start();
        let Some((timeline, _)) = &mut self.job else { return Go::Back };
        while timeline.replay().duration().0 < self.length {
            if start.seconds() > SLICE {
                return Go::Stay;
            }
            self.inputs.by_ref().take(BATCH).for_each(|input| timeline.step(input));
        }
        let is_exact = self.end == Some(timeline.state().state_hash());
        if !is_exact {
            context.notify("The game has changed since you left it, so you go back a little way.");
        }
        context.reveal();
        self.job
            .take()
            .map_or(Go::Back, |(timeline, then)| then(is_exact.then_some(timeline), context))
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let done = self.job.as_ref().map_or(0, |job| job.0.replay().duration().0);
        ui.card("", 160, |ui| {
            ui.label("Finding your place");
            ui.progress(done as f32 / self.length.max(1) as f32);
        });
        Go::Stay
    }
}
