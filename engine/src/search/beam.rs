//! One pass of beam search beside a route that wins.
//!
//! All the states of a beam are at the same tick. Half of them are those that the puzzle's guess likes
//! best, and half those that are furthest along the old route, which knows the detours that the guess
//! does not. The old route runs beside them, so a beam that dies out begins again from it.

use hashbrown::{HashMap, HashSet};

use super::Settings;
use super::puzzle::{Hold, Move, Puzzle, Standing};
use super::sight::Sight;
use super::threads::share;
use super::tree::{CHANGE, NodeId, ROOT, Tree, price};

/// The most states of one region that a half of the beam takes.
const A_REGION: u32 = 2;
/// Each time that a region is in the beam it seems this many ticks further, so a dead end is left.
const TEDIUM: u64 = 2;
/// A state that has the region but not the pose of one on the old route seems this many ticks behind.
const OFF_POSE: u32 = 3;
/// A beam is held up when it has gained nothing for so many ticks. That matters if it was so many ahead.
const HELD_UP: usize = 90;
const LEAD: usize = 40;
/// The way round what held it up is looked for from at least so many ticks before.
const RUN_UP: usize = 30;

pub(super) struct Beam<S, I> {
    /// The input of each tick of the old route, and the tick at which the beam left it.
    route: Vec<I>,
    began: usize,
    tree: Tree<S, I>,
    /// The ticks to go on the old route, from each of its poses and regions.
    chart: HashMap<u64, u32>,
    tick: usize,
    /// The old route's state comes first.
    runners: Vec<Runner<S>>,
    visits: HashMap<u64, u32>,
    front: Front,
}

/// The furthest that any runner has come along the old route.
#[derive(Clone, Copy)]
struct Front {
    node: NodeId,
    to_go: usize,
    lead: usize,
    /// The least guess of any runner, and the last tick at which either was bettered.
    guess: u32,
    gained_at: usize,
}

struct Runner<S> {
    state: S,
    node: NodeId,
    /// The ticks to go, by the puzzle's guess and by the old route.
    to_go: [u32; 2],
}

/// Where a choice leads one of the runners.
struct Step<I> {
    runner: usize,
    hold: Hold<I>,
    /// `None` if it is won.
    sight: Option<Sight>,
}

/// What a stride came to.
pub(super) enum Stride<I> {
    Onward,
    /// It was ahead, and is losing its lead. These ticks lead to just before the trouble.
    HeldUp(Vec<I>),
    /// The pass is over, with the ticks of the faster route.
    Won(Vec<I>),
}

impl<S: Clone + Send + Sync, I: Move> Beam<S, I> {
    /// `start` is the state after `began` ticks of the route.
    pub(crate) fn new<P>(puzzle: &P, start: S, route: Vec<I>, began: usize) -> Self
    where
        P: Puzzle<I, State = S>,
    {
        let (mut state, mut chart, left) = (start.clone(), HashMap::new(), route.len() - began);
        for (&held, left) in route[began..].iter().zip((0..left as u32).rev()) {
            if puzzle.is_late() || puzzle.step(&mut state, held) != Standing::Open {
                break;
            }
            let sight = Sight::of(puzzle, &state);
            chart.extend([(sight.pose, left), (sight.region, left + OFF_POSE)]);
        }
        let guess = puzzle.survey(&start).distance;
        let runners =
            vec![Runner { state: start.clone(), node: ROOT, to_go: [guess, left as u32] }];
        let front = Front { node: ROOT, to_go: left, lead: 0, guess, gained_at: began };
        let (tree, visits) = (Tree::new(start), HashMap::new());
        Self { route, began, tree, chart, tick: began, runners, visits, front }
    }

    /// Moves on by `ticks`, with up to `width` runners. It also returns the states that it looked at.
    pub(crate) fn stride<P: Puzzle<I, State = S>>(
        &mut self,
        puzzle: &P,
        settings: &Settings,
        (width, ticks): (usize, u32),
    ) -> (Stride<I>, usize) {
        let (steps, left) = (self.steps(puzzle, settings, ticks), self.route.len() - self.tick);
        let wins = steps.iter().filter(|step| step.sight.is_none());
        let stride = match wins.min_by_key(|step| step.hold.ticks) {
            Some(win) if (win.hold.ticks as usize) < left => {
                let mut holds = self.tree.path(self.runners[win.runner].node);
                holds.push(win.hold);
                Stride::Won(self.ticks_of(&holds))
            }
            _ if left <= ticks as usize => Stride::Won(self.route.clone()),
            _ => {
                self.move_on(puzzle, settings.threads, &steps, (width, ticks));
                self.held_up(settings).map_or(Stride::Onward, Stride::HeldUp)
            }
        };
        (stride, steps.len())
    }

    /// Every choice of every runner that does not lose.
    fn steps<P>(&self, puzzle: &P, settings: &Settings, ticks: u32) -> Vec<Step<I>>
    where
        P: Puzzle<I, State = S>,
    {
        let too_soon = short_hold(&self.route[..self.tick], settings) > 0;
        let free = Vec::from_iter(usize::from(too_soon)..self.runners.len());
        let steps = share(settings.threads, &free, |&runner| {
            let from = &self.runners[runner].state;
            let choices = puzzle.choices(from).into_iter();
            Vec::from_iter(choices.take_while(|_| !puzzle.is_late()).filter_map(|held| {
                let (mut state, mut hold) = (from.clone(), Hold { held, ticks });
                let sight = match hold.play(puzzle, &mut state) {
                    Standing::Open => Some(Sight::of(puzzle, &state)),
                    Standing::Won => None,
                    Standing::Lost => return None,
                };
                Some(Step { runner, hold, sight })
            }))
        });
        steps.into_iter().flatten().collect()
    }

    /// Makes the best steps the next runners. Their states are played again, which spares the memory
    /// for those of all the rest.
    fn move_on<P: Puzzle<I, State = S>>(
        &mut self,
        puzzle: &P,
        threads: usize,
        steps: &[Step<I>],
        (width, ticks): (usize, u32),
    ) {
        let chosen = self.choose(steps, width);
        let states = share(threads, &chosen, |&(step, _)| {
            let (mut state, mut hold) = (self.runners[step.runner].state.clone(), step.hold);
            hold.play(puzzle, &mut state);
            state
        });
        let parents = Vec::from_iter(self.runners.iter().map(|runner| runner.node));
        self.runners.truncate(1);
        let old = &mut self.runners[0];
        for mut hold in holds_of(&self.route[self.tick..][..ticks as usize]) {
            hold.play(puzzle, &mut old.state);
            old.node = self.tree.add(old.node, hold, 0);
        }
        self.tick += ticks as usize;
        let left = self.route.len() - self.tick;
        old.to_go = [puzzle.survey(&old.state).distance, left as u32];

        for ((step, to_go), state) in chosen.into_iter().zip(states) {
            let (node, front) =
                (self.tree.add(parents[step.runner], step.hold, 0), &mut self.front);
            self.runners.push(Runner { state, node, to_go });
            let is_charted =
                step.sight.as_ref().is_some_and(|it| self.chart.contains_key(&it.region));
            let (guess, to_go) = (to_go[0], to_go[1] as usize);
            if is_charted && to_go < front.to_go.min(left) {
                *front = Front { node, to_go, lead: left - to_go, gained_at: self.tick, ..*front };
            }
            if guess < front.guess {
                (front.guess, front.gained_at) = (guess, self.tick);
            }
        }
    }

    /// The ticks up to just before the front, once the beam has stuck there. It says so once.
    fn held_up(&mut self, settings: &Settings) -> Option<Vec<I>> {
        let Front { node, to_go, lead, gained_at, .. } = self.front;
        let is_caught = self.route.len() - self.tick <= to_go;
        if lead < LEAD || !is_caught && self.tick < gained_at + HELD_UP {
            return None;
        }
        self.front.lead = 0;
        let (mut holds, mut back) = (self.tree.path(node), 0);
        while let Some(hold) = holds.pop_if(|_| back < RUN_UP) {
            back += hold.ticks as usize;
        }
        let mut ticks = self.ticks_of(&holds);
        ticks.truncate(ticks.len() - short_hold(&ticks, settings));
        Some(ticks)
    }

    /// The whole route to the end of some holds from the beam's start.
    fn ticks_of(&self, holds: &[Hold<I>]) -> Vec<I> {
        let ticks = holds.iter().flat_map(|it| std::iter::repeat_n(it.held, it.ticks as usize));
        self.route[..self.began].iter().copied().chain(ticks).collect()
    }

    /// The steps that go on, each with its ticks to go.
    fn choose<'a>(&mut self, steps: &'a [Step<I>], width: usize) -> Vec<(&'a Step<I>, [u32; 2])> {
        let mut open = Vec::from_iter(steps.iter().filter_map(|step| {
            let (sight, runner) = (step.sight.as_ref()?, &self.runners[step.runner]);
            let (node, to_go) = (self.tree.node(runner.node), self.to_go(runner, step.hold, sight));
            let dither =
                node.cost + price(node.hold.held, step.hold) - (self.tick - self.began) as u32;
            let visits = self.visits.get(&sight.region).copied().unwrap_or(0);
            // In halves of a tick, of which a change of buttons costs one.
            let burden = 2 * TEDIUM * u64::from(visits) + u64::from(dither / CHANGE);
            Some((step, sight, to_go, to_go.map(|ticks| 2 * u64::from(ticks) + burden)))
        }));
        let (mut chosen, mut scenes) = (Vec::new(), HashSet::new());
        let mut regions = HashMap::<u64, u32>::new();
        for (half, most) in [width / 2, width].into_iter().enumerate() {
            open.sort_by_key(|(.., ranks)| ranks[half]);
            for &(step, sight, to_go, _) in &open {
                if chosen.len() == most {
                    break;
                }
                let taken = regions.entry(sight.region).or_insert(0);
                if *taken < A_REGION && scenes.insert(sight.scene) {
                    *self.visits.entry(sight.region).or_insert(0) += u32::from(*taken == 0);
                    *taken += 1;
                    chosen.push((step, to_go));
                }
            }
        }
        chosen
    }

    /// Off the old route, a runner is taken to gain what the puzzle's guess says, within reason.
    fn to_go(&self, from: &Runner<S>, hold: Hold<I>, sight: &Sight) -> [u32; 2] {
        let [guess, charted] = from.to_go;
        let loss = (i64::from(sight.distance) - i64::from(guess)).max(1 - i64::from(hold.ticks));
        let reckoned = charted.saturating_add_signed(loss.min(2 * i64::from(hold.ticks)) as i32);
        let known = [sight.pose, sight.region].into_iter().find_map(|key| self.chart.get(&key));
        [sight.distance, known.copied().unwrap_or(reckoned)]
    }
}

pub(super) fn holds_of<I: Move>(ticks: &[I]) -> impl Iterator<Item = Hold<I>> {
    ticks.chunk_by(PartialEq::eq).map(|run| Hold { held: run[0], ticks: run.len() as u32 })
}

/// The length of the last hold of some ticks if it is too short to end, and otherwise zero.
fn short_hold<I: Move>(ticks: &[I], settings: &Settings) -> usize {
    let last = ticks.chunk_by(PartialEq::eq).next_back().map_or(0, <[I]>::len);
    if last < settings.shortest_hold.0 as usize { last } else { 0 }
}
