//! A state's survey and its changes, as the keys by which a search knows it.

use super::puzzle::{Move, Puzzle};
use crate::geom::IVec2;
use crate::hash;

pub(super) struct Sight {
    pub at: IVec2,
    pub distance: u32,
    pub chapter: u64,
    pub changes: Vec<u64>,
    /// The chapter with all the changes.
    pub arrangement: u64,
    /// The survey's region. Regions that share it are twins: they differ only in what has been moved.
    pub site: u64,
    /// The site in this arrangement. Each of these is read together with those before it.
    pub region: u64,
    pub pose: u64,
    pub scene: u64,
}

impl Sight {
    pub(crate) fn of<I: Move, P: Puzzle<I>>(puzzle: &P, state: &P::State) -> Self {
        let (survey, changes) = (puzzle.survey(state), puzzle.changes(state));
        let moved = changes.iter().fold(0_u64, |sum, change| sum.wrapping_add(join(0, *change)));
        let region = join(survey.region, moved);
        let pose = join(region, survey.pose);
        Self {
            at: puzzle.position(state),
            distance: survey.distance,
            chapter: survey.chapter,
            changes,
            arrangement: join(survey.chapter, moved),
            site: survey.region,
            region,
            pose,
            scene: join(pose, survey.scene),
        }
    }
}

pub(super) fn join(first: u64, second: u64) -> u64 {
    hash::of(&(first, second)).0
}
