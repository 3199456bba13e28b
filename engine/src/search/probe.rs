//! One try: play on from a state, and note where that leads. It changes nothing, so many run at once.

use super::Search;
use super::frontier::Manner;
use super::puzzle::{Hold, Move, Puzzle, Standing, Survey};
use super::tree::{NodeId, price};
use crate::geom::IVec2;
use crate::random::Kiss;

/// How many strides a fan follows its best choice while that gets nearer the goal.
const DIVE: u32 = 12;
/// The ticks that a wander lasts, not counting a wait.
const WANDER: u32 = 60;
/// The longest hold of a wander is one of these, in ticks: a tap, a step or a whole jump.
const HOLDS: [i32; 3] = [6, 18, 48];
/// This share of wanders begins with a wait, whose longest is one of `WAITS`.
const WAIT_CHANCE: f32 = 0.25;
const WAITS: [i32; 4] = [30, 60, 150, 600];

/// A state that a try came to.
pub(super) struct Find<I> {
    /// The find that it follows, or `None` for the node that the try began at.
    pub after: Option<usize>,
    pub hold: Hold<I>,
    /// `None` if it is won.
    pub survey: Option<Survey>,
    pub at: IVec2,
    /// Whether the try went on to fan out from it.
    pub fanned: bool,
}

pub(super) struct Report<S, I> {
    pub from: NodeId,
    /// The state at `from`, if it took long to restore.
    pub snapshot: Option<S>,
    pub finds: Vec<Find<I>>,
    pub ticks: u64,
}

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    pub(super) fn probe(&self, from: NodeId, manner: Manner) -> Report<P::State, I> {
        let (state, ticks) = self.tree.restore(&self.puzzle, from);
        let has_room = self.settings.width as usize <= self.spare_states;
        let snapshot = (has_room && self.tree.wants_snapshot(ticks)).then(|| state.clone());
        let mut report = Report { from, snapshot, finds: Vec::new(), ticks: ticks.into() };
        match manner {
            Manner::Fan => self.fan(state, &mut report),
            Manner::Wander(seed) => self.wander(state, Kiss::new(seed.into()), &mut report),
        }
        report
    }

    /// Plays a hold and notes the find, unless it loses or is late. Returns its survey if play goes on.
    fn follow(
        &self,
        state: &mut P::State,
        after: Option<usize>,
        mut hold: Hold<I>,
        report: &mut Report<P::State, I>,
    ) -> Option<Survey> {
        if self.puzzle.is_late() {
            return None;
        }
        let standing = hold.play(&self.puzzle, state);
        report.ticks += u64::from(hold.ticks);
        let survey = (standing == Standing::Open).then(|| self.survey(state));
        if standing != Standing::Lost {
            report.finds.push(Find {
                after,
                hold,
                survey,
                at: self.puzzle.position(state),
                fanned: false,
            });
        }
        survey
    }

    fn fan(&self, mut state: P::State, report: &mut Report<P::State, I>) {
        let node = self.tree.node(report.from);
        let (mut after, mut before, mut cost) = (None::<usize>, node.hold.held, node.cost);
        let mut distance = self.survey(&state).distance;
        for _ in 0..DIVE {
            if let Some(find) = after {
                report.finds[find].fanned = true;
            }
            let mut best: Option<(u32, u32, usize, P::State)> = None;
            for held in self.puzzle.choices(&state) {
                let (mut next, hold) = (state.clone(), Hold { held, ticks: self.stride() });
                let Some(survey) = self.follow(&mut next, after, hold, report) else { continue };
                let price = price(before, hold);
                let rank = survey.distance.saturating_add(price);
                let gains = survey.distance < distance
                    && self.archive.novelty(&survey, cost + price).is_some();
                if gains && best.as_ref().is_none_or(|&(best, ..)| rank < best) {
                    best = Some((rank, survey.distance, report.finds.len() - 1, next));
                }
            }
            let Some((_, nearer, find, next)) = best else { break };
            let hold = report.finds[find].hold;
            cost += price(before, hold);
            (state, after, before, distance) = (next, Some(find), hold.held, nearer);
        }
    }

    fn wander(&self, mut state: P::State, mut random: Kiss, report: &mut Report<P::State, I>) {
        let (stride, shortest) = (self.stride(), self.settings.shortest_hold.0.max(1));
        let mut waits = random.chance(WAIT_CHANCE);
        let mut played = 0;
        while played < WANDER {
            let choices = self.puzzle.choices(&state);
            let (held, longest) = if waits {
                (I::of(choices[0].into().at_rest()), pick(&WAITS, &mut random))
            } else {
                (pick(&choices, &mut random), pick(&HOLDS, &mut random))
            };
            let mut left = shortest + random.range(0..longest) as u32;
            played += if std::mem::take(&mut waits) { 0 } else { left };
            while left > 0 {
                // Any find may be followed by other buttons, so none comes too soon after a change.
                let ticks = if left < stride + shortest { left } else { stride };
                let after = report.finds.len().checked_sub(1);
                if self.follow(&mut state, after, Hold { held, ticks }, report).is_none() {
                    return;
                }
                left -= ticks;
            }
        }
    }
}

fn pick<T: Copy>(options: &[T], random: &mut Kiss) -> T {
    options[random.range(0..options.len() as i32) as usize]
}
