//! The workloads of the spatial index.
//!
//! Each round makes fresh ticks, which the contenders then play in turn, so no tick is timed twice.
//! The first and last tick of every round are compared answer for answer.

pub mod ours;
pub mod peers;
mod plain;
pub mod scene;
pub mod work;

use parry2d::partitioning::BvhBuildStrategy::{Binned, Ploc};

use self::peers::{Broccoli, FlatSpatial, Parry, RStar};
use self::plain::HashGrid;
use self::scene::{Frame, Scene};
use self::work::{Answers, Tick, batch, live};
use crate::race::{Plan, Race, Role, time};

/// Timed ticks in a round. Every period of rebuilding divides it, so no round dodges a rebuild.
const TICKS: usize = 24;
/// The same for queries among 100,000 boxes, where the peers are slow and none has a longer period.
const SLOW_TICKS: usize = 8;
/// Where few move, one box in this many does.
const MOVER_EVERY: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// All move, and then all pairs are found.
    Pairs,
    /// A tenth move, and then their pairs are found.
    FewMove,
    /// As `Pairs`, with 90% of the boxes in 5% of the area.
    Crowded,
    /// As `Pairs`, with 1% of the boxes 500 px wide.
    Wide,
    /// As many queries of 48 x 48 px as there are boxes.
    Queries,
    /// Each box in turn moves, or for 1% dies and comes back elsewhere, and looks round itself.
    MidTick,
}

/// Each workload with its name and target.
pub const WORKLOADS: [(Kind, &str, f64); 6] = [
    (Kind::Pairs, "pairs", 3.0),
    (Kind::FewMove, "pairs-few-move", 2.5),
    (Kind::Crowded, "pairs-crowded", 2.5),
    (Kind::Wide, "pairs-wide", 3.0),
    (Kind::Queries, "queries", 4.0),
    (Kind::MidTick, "mid-tick", 4.0),
];

impl Kind {
    fn finds_pairs(self) -> bool {
        !matches!(self, Self::Queries | Self::MidTick)
    }
}

fn contenders(kind: Kind, start: &Frame, plan: &Plan) -> Vec<(Role, String, Tick)> {
    let mut all = Vec::new();
    let mut add = |role, name: &str, make: &dyn Fn() -> Tick| {
        if name.contains(&plan.only) {
            all.push((role, name.into(), make()));
        }
    };
    add(Role::Ours, "bb-engine", &|| live(ours::Engine::default(), kind, start));
    if kind.finds_pairs() {
        add(Role::Step, "World::step", &|| ours::stepping(kind, start));
    }
    for cell in if kind == Kind::Crowded { [32, 64, 128] } else { [64, 128, 192] } {
        let name = format!("HashMap grid, {cell} px");
        add(Role::Plain, &name, &|| live(HashGrid::new(cell as f32), kind, start));
    }
    let cell = if kind == Kind::Crowded { 32 } else { 128 };
    add(Role::Peer, "flat_spatial", &|| live(FlatSpatial::new(cell), kind, start));
    if kind == Kind::MidTick {
        add(Role::Peer, "rstar", &|| live(RStar::default(), kind, start));
        add(Role::Peer, "parry2d", &|| live(Parry::default(), kind, start));
        add(Role::Peer, "parry2d, Binned every 8", &|| {
            live(Parry::rebuilt(Binned, 8), kind, start)
        });
        return all;
    }
    add(Role::Peer, "rstar", &|| batch(RStar::default, kind, start));
    add(Role::Peer, "broccoli", &|| batch(Broccoli::default, kind, start));
    add(Role::Peer, "parry2d", &|| batch(Parry::default, kind, start));
    if kind.finds_pairs() {
        for (strategy, period) in [(Binned, 8), (Binned, 12), (Binned, 24), (Ploc, 12)] {
            let name = format!("parry2d, {strategy:?} every {period}");
            add(Role::Peer, &name, &|| batch(|| Parry::rebuilt(strategy, period), kind, start));
        }
    }
    all
}

/// Answers in one order, whatever order they came in.
pub fn sorted(mut answers: Answers, pairs: bool) -> Answers {
    answers.iter_mut().filter(|(a, b)| pairs && a > b).for_each(|(a, b)| std::mem::swap(a, b));
    answers.sort_unstable();
    answers
}

pub fn run((kind, workload, target): (Kind, &'static str, f64), n: usize, plan: &Plan) -> Race {
    let (mut race, mut scene) = (Race::new(workload, n, target), Scene::new(kind, n));
    let mut contenders = contenders(kind, &scene.now(), plan);
    let large = n >= 100_000;
    let ticks = if plan.check || large && !kind.finds_pairs() { SLOW_TICKS } else { TICKS };
    let mut out = Answers::new();
    for round in 0..=plan.rounds(if large { 3 } else { 7 }) {
        let frames: Vec<_> = (0..=ticks).map(|_| scene.tick()).collect();
        let mut expected = None;
        for (role, name, tick) in &mut contenders {
            let mut play = |frames: &[Frame], out: &mut Answers| {
                for frame in frames {
                    out.clear();
                    tick(frame, out);
                }
            };
            // The first tick is not timed: it fills the caches again after the last contender.
            play(&frames[..1], &mut out);
            let first = out.clone();
            let ns = time(|| play(&frames[1..], &mut out));
            // Nor is the first round, which would flatter trees that are still freshly built.
            if round > 0 {
                race.record(*role, name, ns / (ticks * n) as f64);
            }
            let answers = [first, out.clone()].map(|answers| sorted(answers, kind.finds_pairs()));
            assert!(!out.is_empty(), "{name} finds nothing on {workload} at {n}");
            let agrees = *expected.get_or_insert_with(|| answers.clone()) == answers;
            assert!(agrees, "{name} disagrees on {workload} at {n}");
        }
    }
    let (answers, count) = (out.len() as f64 / n as f64, contenders.len());
    race.note = format!("{answers:.2} answers a sprite, equal among {count} contenders");
    race
}
