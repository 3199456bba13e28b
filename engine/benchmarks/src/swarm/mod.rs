//! `swarm` and `swarm-cores`: bullets of 4 x 4 px fly, bounce off tiles, and are spent on 200 moving
//! targets, each to start again.

mod arena;
mod ours;
mod peer;

use std::time::Instant;

use rayon::ThreadPoolBuilder;

use self::arena::Arena;
use self::ours::Engine;
use self::peer::Hecs;
use crate::race::{Plan, Race, Role, time};

type Run = fn(usize, &Plan) -> Race;

/// Each workload with its name.
pub const WORKLOADS: [(&str, Run); 2] = [("swarm", run), ("swarm-cores", run_on_cores)];
const TICKS: usize = 20;

/// `World::step` on one thread, against hecs with each size of cell.
pub fn run(n: usize, plan: &Plan) -> Race {
    let (mut race, arena) = (Race::new("swarm", n, 2.5), Arena::new(n));
    let mut ours = Engine::new(&arena);
    let mut peers = (Hecs::<8>::new(&arena), Hecs::<16>::new(&arena), Hecs::<32>::new(&arena));
    let one_thread = ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    one_thread.install(|| {
        for _ in 0..plan.rounds(10) {
            let mut timed = |role, name, tick: &mut dyn FnMut()| {
                let ns = time(|| (0..TICKS).for_each(|_| tick()));
                race.record(role, name, ns / (TICKS * n) as f64);
            };
            timed(Role::Ours, "bb-engine", &mut || ours.tick());
            timed(Role::Peer, "hecs, 8 px grid", &mut || peers.0.tick());
            timed(Role::Peer, "hecs, 16 px grid", &mut || peers.1.tick());
            timed(Role::Peer, "hecs, 32 px grid", &mut || peers.2.tick());
        }
    });
    let (answer, theirs) = (ours.answer(), [peers.0.answer(), peers.1.answer(), peers.2.answer()]);
    assert!(
        theirs.iter().all(|theirs| *theirs == answer),
        "the bullets of hecs have gone another way"
    );
    let hits: u32 = answer.hits.iter().sum();
    race.note = format!("{hits} hits; they and every place and speed equal those of hecs");
    race
}

/// `World::step` on two threads against the same on one, by the wall clock. It needs a quiet machine.
///
/// Each thread is pinned to a core. A scheduler may otherwise keep both on one core for a whole
/// round, so that case is timed too.
pub fn run_on_cores(n: usize, plan: &Plan) -> Race {
    let (mut race, engine) = (Race::new("swarm-cores", n, 1.6), Engine::new(&Arena::new(n)));
    let cores = core_affinity::get_core_ids().unwrap_or_default();
    let contenders = [
        (Role::Ours, "bb-engine, 2 threads", 2, cores.clone()),
        (Role::Step, "bb-engine, 2 threads, not pinned", 2, Vec::new()),
        (Role::Peer, "bb-engine, 1 thread", 1, cores),
    ];
    let mut contenders = contenders.map(|(role, name, threads, cores)| {
        let pin = move |nth: usize| _ = cores.get(nth).copied().map(core_affinity::set_for_current);
        let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(pin).build();
        (role, name, pool.expect("threads start"), engine.clone())
    });
    for _ in 0..plan.rounds(10) {
        for (role, name, pool, engine) in &mut contenders {
            let seconds = pool.install(|| {
                let start = Instant::now();
                (0..TICKS).for_each(|_| engine.tick());
                start.elapsed().as_secs_f64()
            });
            race.record(*role, name, seconds * 1e9 / (TICKS * n) as f64);
        }
    }
    let [two, unpinned, one] = contenders.map(|contender| contender.3.world.state_hash());
    assert_eq!([two, unpinned], [one; 2], "the number of threads has changed the state");
    race.note = "by the wall clock; the state hashes are equal".into();
    race
}
