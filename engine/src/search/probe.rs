//! One try: play on from a state, and note where that leads. It changes nothing, so many run at once.

use super::frontier::Manner;
use super::puzzle::{Hold, Move, Puzzle, Standing};
use super::sight::Sight;
use super::tree::{CHANGE, NodeId};
use super::{STRIDE, Search};
use crate::random::Kiss;

/// How many strides a fan follows its best choice while that gets nearer the goal, and about the
/// most ticks that it plays, so that long strides make no long try.
const DIVE: u32 = 24;
const DIVE_TICKS: usize = 1800;
/// Buttons keep up the pace if they gain this much of what the last stride did, in percent.
const PACE: u64 = 80;
/// A dive keeps a state at most once in so many strides.
const BETWEEN_SNAPSHOTS: u32 = 4;
/// Buttons that moved something are held for up to this many ticks, and for so many that move nothing.
const PERSISTENCE: u32 = 600;
const UNMOVED: u32 = 24;
/// The ticks that a wander lasts, not counting a wait.
const WANDER: u32 = 60;
/// The longest hold of a wander is one of these, in ticks: a tap, a step or a whole jump.
const HOLDS: [i32; 3] = [6, 18, 48];
/// This share of wanders begins with a wait, whose longest is one of `WAITS`.
const WAIT_CHANCE: f32 = 0.25;
const WAITS: [i32; 4] = [30, 60, 150, 600];

/// The place of a find in its report, or `None` for the node that the try began at.
pub(super) type Origin = Option<usize>;

/// A state that a try came to.
pub(super) struct Find<I> {
    pub after: Origin,
    pub hold: Hold<I>,
    /// `None` if it is won.
    pub sight: Option<Sight>,
    /// Whether the try went on to fan out from it.
    pub fanned: bool,
}

pub(super) struct Report<S, I> {
    pub from: NodeId,
    /// States that would take long to restore.
    pub snapshots: Vec<(Origin, S)>,
    pub finds: Vec<Find<I>>,
    pub ticks: u64,
}

impl<S, I> Report<S, I> {
    fn last(&self) -> Origin {
        self.finds.len().checked_sub(1)
    }
}

/// A stride that came nearer the goal.
struct Gain<S> {
    find: Origin,
    state: S,
    distance: u32,
}

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    pub(super) fn probe(&self, from: NodeId, manner: Manner) -> Report<P::State, I> {
        let (state, ticks) = self.tree.restore(&self.puzzle, from);
        let snapshots =
            Vec::from_iter(self.wants_snapshot(ticks, 0).then(|| (None, state.clone())));
        let mut report = Report { from, snapshots, finds: Vec::new(), ticks: ticks.into() };
        match manner {
            Manner::Fan => self.fan(state, &mut report),
            Manner::Wander(seed) => self.wander(state, Kiss::new(seed.into()), &mut report),
            Manner::Persist => self.persist(state, &mut report),
        }
        report
    }

    /// Whether a try that has `kept` so many states is to keep one that took so many ticks. The tries of
    /// a round share its room.
    fn wants_snapshot(&self, ticks: u32, kept: usize) -> bool {
        (kept + 1) * self.round.len() <= self.spare_states && self.tree.wants_snapshot(ticks)
    }

    fn stride(&self) -> u32 {
        self.settings.hold_of(STRIDE, self.puzzle.beat())
    }

    /// Plays a hold and notes the find, unless it loses or is late. Returns its sight if play goes on.
    fn follow<'a>(
        &self,
        state: &mut P::State,
        after: Origin,
        mut hold: Hold<I>,
        report: &'a mut Report<P::State, I>,
    ) -> Option<&'a Sight> {
        if self.puzzle.is_late() {
            return None;
        }
        let standing = hold.play(&self.puzzle, state);
        report.ticks += u64::from(hold.ticks);
        if standing == Standing::Lost {
            return None;
        }
        let sight = (standing == Standing::Open).then(|| Sight::of(&self.puzzle, state));
        report.finds.push(Find { after, hold, sight, fanned: false });
        report.finds.last()?.sight.as_ref()
    }

    /// Tries each choice, and dives on by the best. While the same buttons keep up the pace, the other
    /// choices are left for later.
    fn fan(&self, state: P::State, report: &mut Report<P::State, I>) {
        let mut held = self.tree.node(report.from).hold.held;
        let mut here = Gain { find: None, distance: self.puzzle.survey(&state).distance, state };
        let (stride, mut pace, mut unkept) = (self.stride(), None::<u32>, 0);
        for depth in 1..=DIVE {
            let mut choices = self.puzzle.choices(&here.state);
            let same = choices.iter().position(|&choice| choice == held).filter(|_| pace.is_some());
            let tried = same.map(|at| choices.remove(at));
            let mut best = tried.and_then(|held| self.gain(&here, held, report));
            let gained = best.as_ref().map_or(0, |next| here.distance - next.distance);
            if pace.is_none_or(|pace| 100 * u64::from(gained) < u64::from(pace.min(stride)) * PACE)
            {
                let rank = |next: &Gain<_>, choice| {
                    next.distance.saturating_add(if choice == held { 0 } else { CHANGE })
                };
                let mut least = best.as_ref().map(|next| rank(next, held));
                for choice in choices {
                    let Some(next) = self.gain(&here, choice, report) else { continue };
                    if least.is_none_or(|least| rank(&next, choice) < least) {
                        (least, best) = (Some(rank(&next, choice)), Some(next));
                    }
                }
                here.find.into_iter().for_each(|find| report.finds[find].fanned = true);
            }
            let has_time = report.finds.len() * (stride as usize) < DIVE_TICKS;
            let Some(next) = best.filter(|_| has_time) else { break };
            held = next.find.map_or(held, |find| report.finds[find].hold.held);
            pace = Some(here.distance - next.distance);
            let left = std::mem::replace(&mut here, next);
            if depth.is_multiple_of(BETWEEN_SNAPSHOTS)
                && self.wants_snapshot(unkept, report.snapshots.len())
            {
                report.snapshots.push((left.find, left.state));
                unkept = 0;
            }
            unkept += stride;
        }
    }

    /// Holds some buttons for a stride, and returns where they lead if that is new and nearer the goal.
    fn gain(
        &self,
        from: &Gain<P::State>,
        held: I,
        report: &mut Report<P::State, I>,
    ) -> Option<Gain<P::State>> {
        let (mut state, hold) = (from.state.clone(), Hold { held, ticks: self.stride() });
        let sight = self.follow(&mut state, from.find, hold, report)?;
        let distance = sight.distance;
        let gains = distance < from.distance && self.archive.novelty(sight).is_some();
        gains.then(|| Gain { find: report.last(), state, distance })
    }

    fn persist(&self, mut state: P::State, report: &mut Report<P::State, I>) {
        let hold = Hold { ticks: self.stride(), ..self.tree.node(report.from).hold };
        let (mut arrangement, mut unmoved) = (Sight::of(&self.puzzle, &state).arrangement, 0);
        for _ in 0..PERSISTENCE / hold.ticks {
            let Some(sight) = self.follow(&mut state, report.last(), hold, report) else { break };
            let before = std::mem::replace(&mut arrangement, sight.arrangement);
            unmoved = if arrangement == before { unmoved + hold.ticks } else { 0 };
            if unmoved >= UNMOVED || self.archive.novelty(sight).is_none() {
                break;
            }
        }
    }

    fn wander(&self, mut state: P::State, mut random: Kiss, report: &mut Report<P::State, I>) {
        let beat = self.puzzle.beat();
        let (stride, shortest) = (self.stride(), self.settings.hold_of(1, beat));
        let mut waits = random.chance(WAIT_CHANCE);
        let mut played = 0;
        while played < WANDER {
            let choices = self.puzzle.choices(&state);
            let (held, longest) = if waits {
                (I::of(choices[0].into().at_rest()), pick(&WAITS, &mut random))
            } else {
                (pick(&choices, &mut random), pick(&HOLDS, &mut random))
            };
            let spare = random.range(0..longest) as u32;
            let mut left = shortest + spare - spare % beat.0.max(1);
            played += if std::mem::take(&mut waits) { 0 } else { left };
            while left > 0 {
                // Any find may be followed by other buttons, so none comes too soon after a change.
                let ticks = if left < stride + shortest { left } else { stride };
                if self.follow(&mut state, report.last(), Hold { held, ticks }, report).is_none() {
                    return;
                }
                left -= ticks;
            }
        }
    }
}

pub(super) fn pick<T: Copy>(options: &[T], random: &mut Kiss) -> T {
    options[random.range(0..options.len() as i32) as usize]
}
