//! What the solver works out about a level before it plays it, which any number of searches can share.

use std::sync::{Arc, OnceLock};

use bb_engine::files::FileError;
use bb_engine::search::Puzzle;

use super::heuristic::Heuristic;
use super::puzzle::{self, LevelPuzzle, Objective};
use super::tour::Tour;
use crate::elements::{door, gem, key};
use crate::level::Level;
use crate::play::Play;

/// The set-up of one level: its graph, and the floods that searches have asked for. A clone shares
/// it. No result depends on which searches came before.
#[derive(Clone)]
pub struct Guide(Arc<Shared>);

struct Shared {
    level: Level,
    start: Play,
    heuristic: Heuristic,
    /// Without the gems and with them.
    tours: [OnceLock<Arc<Tour>>; 2],
}

impl Guide {
    /// Reads a level. It fails if there is no way to start it or to finish it.
    pub fn new(level: &Level) -> Result<Self, FileError> {
        Self::until(level, || false)
    }

    /// As [`Self::new`], with an end. Once `is_late` holds it must go on holding, and the set-up and
    /// every search that shares it are cut short.
    pub fn until(
        level: &Level,
        is_late: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Self, FileError> {
        let start = Play::new(level, 0);
        if !start.world.is_alive(start.world.state.hero) {
            return Err(FileError::whole(&level.file, "there is no hero with room to start in"));
        } else if puzzle::exits(&start.world).next().is_none() {
            let cause = "there is no way to finish; add a door or a princess";
            return Err(FileError::whole(&level.file, cause));
        }
        let heuristic = Heuristic::new(&start.world, Arc::new(is_late));
        let tours = Default::default();
        Ok(Self(Arc::new(Shared { level: level.clone(), start, heuristic, tours })))
    }

    /// A guess at the ticks from a state of the level to a win. It is no bound either way.
    pub fn distance(&self, play: &Play) -> u32 {
        self.puzzle(false).survey(play).distance
    }

    /// To finish the level, with every gem or without.
    pub(crate) fn puzzle(&self, gems: bool) -> LevelPuzzle {
        self.puzzle_of(if gems { Objective::FinishWithGems } else { Objective::Finish })
    }

    pub(crate) fn puzzle_of(&self, objective: Objective) -> LevelPuzzle {
        let start = &self.0.start.world;
        let needs_keys = start.count_kind(door::KIND.name) > 0;
        let tour = |more: Vec<_>| {
            let keys = key::for_door(start).filter(|_| needs_keys);
            Arc::new(self.heuristic().tour(start, keys.chain(more).collect()))
        };
        let tour = match objective {
            Objective::Finish => self.0.tours[0].get_or_init(|| tour(Vec::new())).clone(),
            Objective::FinishWithGems => {
                let gems = || tour(start.find_all(gem::KIND.name).collect());
                self.0.tours[1].get_or_init(gems).clone()
            }
            // As a stop on the way to the finish, it comes after the keys that he could not go back for.
            Objective::Checkpoint(id) => tour(vec![id]),
        };
        LevelPuzzle::new(self.clone(), objective, tour)
    }

    pub(crate) fn level(&self) -> &Level {
        &self.0.level
    }

    pub(crate) fn start(&self) -> &Play {
        &self.0.start
    }

    pub(crate) fn heuristic(&self) -> &Heuristic {
        &self.0.heuristic
    }

    pub(crate) fn is_late(&self) -> bool {
        (self.heuristic().graph.is_late)()
    }
}
