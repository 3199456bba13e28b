//! Where a round starts: anew, after the last, at a save point, or where the player quit.

use super::any_world::AnyWorld;
use super::lineage::{Lineage, SavePoints};
use super::round::Round;
use super::{Arcade, Effect};
use crate::app::{Bookmark, Context, Go, Resuming};
use crate::simulation::{Simulation, Timeline};
use crate::store::{Document, Save, Store};
use crate::time::Ticks;
use crate::world::{Game, World};

impl<G: Game<Event = Effect> + Save> Arcade<G> {
    /// Gives it save points: [`Effect::Save`] stores `world.state`, and each round starts in the world
    /// that `build` makes of what was last stored, or of the default. It needs [`Self::menus`].
    pub fn save_points(self, build: impl Fn(G) -> World<G> + 'static) -> Self {
        let parse = |text: &str| G::default().read(text, &mut Vec::new()).ok();
        let points = SavePoints {
            read: |store| {
                Some(store.get::<G>()).filter(|&state| *state != G::default())?.write().ok()
            },
            write: |store, world| {
                *store.get_mut() = world.map(|it| it.get::<G>().state.clone()).unwrap_or_default()
            },
            build: Box::new(move |text| {
                AnyWorld::new(build(text.and_then(parse).unwrap_or_default()))
            }),
        };
        self.with_round(|round| round.save_points = Some(points))
    }
}

impl Round {
    pub(super) fn has_saved_state(&self, store: &Store) -> bool {
        self.save_points.as_ref().is_some_and(|points| (points.read)(store).is_some())
    }

    pub(super) fn has_saved_since_start(&self, store: &Store) -> bool {
        self.save_points.as_ref().is_some_and(|points| (points.read)(store) != self.lineage.saved)
    }

    pub(super) fn save_state(&self, store: &mut Store) {
        self.save_points
            .iter()
            .for_each(|points| (points.write)(store, Some(self.timeline.state())));
    }

    pub(super) fn has_bookmark(&self, store: &Store) -> bool {
        store.get::<Bookmark<Lineage>>().about().is_some()
    }

    pub(super) fn store_bookmark(&self, store: &mut Store) {
        if self.has_menus && !self.is_shared {
            let leads_on = self.hooks.restart.is_some() && self.lineage.has_won;
            let is_kept = (self.ending.is_none() || leads_on) && !self.lineage.is_broken;
            let mark = is_kept.then(|| Bookmark::of(&self.timeline, self.lineage.clone()));
            *store.get_mut() = mark.unwrap_or_default();
        }
    }

    fn start_from(&mut self, lineage: Lineage) {
        let loaded =
            self.save_points.as_ref().map(|points| (points.build)(lineage.saved.as_deref()));
        let mut world = loaded.unwrap_or_else(|| self.first.clone());
        if let Some(restart) = &mut self.hooks.restart {
            for round in &lineage.rounds {
                round.inputs().for_each(|input| world.step(input));
                world = restart(&world);
            }
        }
        self.lineage = lineage;
        self.begin(world);
    }

    /// Starts at the last save point, or at the beginning.
    pub(super) fn start_from_save(&mut self, store: &Store) {
        let saved = self.save_points.as_ref().and_then(|points| (points.read)(store));
        self.start_from(Lineage { saved, ..Lineage::default() });
    }

    pub(super) fn new_game(&mut self, context: &mut Context) -> Go {
        self.save_points.iter().for_each(|points| (points.write)(&mut context.store, None));
        self.start_from_save(&context.store);
        self.store_bookmark(&mut context.store);
        Go::Stay
    }

    pub(super) fn next_round(&mut self, context: &mut Context) -> Go {
        match &mut self.hooks.restart {
            None => self.start_from_save(&context.store),
            Some(restart) => {
                let world = restart(self.timeline.state());
                self.lineage.rounds.push(self.timeline.replay().clone());
                self.lineage.is_broken |= !self.timeline.is_replayable();
                self.begin(world);
            }
        }
        Go::Stay
    }

    /// Goes on where the player quit or, failing that, from the last save point.
    pub(super) fn resume(&mut self, context: &mut Context) -> Go {
        let bookmark = context.store.get::<Bookmark<Lineage>>().clone();
        let Some(lineage) = bookmark.about() else { return Go::Stay };
        self.start_from(lineage.clone());
        // Until it has arrived, the bookmark must not be replaced.
        self.is_at_title = true;
        let arrive = |timeline: Option<Timeline<AnyWorld>>, _: &mut Context| {
            Go::back_to(|round: &mut Self, context| {
                let Some(timeline) = timeline else {
                    round.start_from_save(&context.store);
                    return Go::Stay;
                };
                let mut effects = timeline.state().events().iter().copied();
                let ending = effects.find(|it| matches!(it, Effect::Win(_) | Effect::Lose(_)));
                round.go_on_with(timeline);
                (round.ending, round.owes_question) = (ending.map(|it| (it, Ticks::ZERO)), true);
                if ending.is_some() { Go::Stay } else { Go::open(round.pause_menu()) }
            })
        };
        Go::open(Resuming::new(&bookmark, self.timeline_of(self.start.clone()), arrive))
    }
}
