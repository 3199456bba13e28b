//! How much of a pack has been won. That takes reading all its levels, which is spread over frames.

use bb_engine::backend::Stopwatch;
use bb_engine::store::Store;

use crate::level::{Medal, Pack};
use crate::screens::records;
use crate::store::{Progress, Standing};

/// A frame starts no other level once it has spent this many seconds on them.
const A_FRAME: f64 = 0.004;

/// The sum of a pack's records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The levels that have been won.
    pub won: usize,
    /// The gems that have been brought home.
    pub gems: usize,
    /// The gems that its levels have.
    pub all_gems: u32,
    /// The best times of the levels that have been won, added up.
    pub ticks: u32,
    /// How many levels have each of [`Medal::ALL`] as their best, if the pack has medals.
    pub medals: Option<[usize; 3]>,
}

/// A tally that is under way.
pub(super) struct Counting {
    pack: Pack,
    /// Of the levels that have been read so far. A broken one has none.
    keys: Vec<Option<String>>,
    all_gems: u32,
}

impl Counting {
    pub(super) fn new(pack: Pack) -> Self {
        Self { pack, keys: Vec::new(), all_gems: 0 }
    }

    /// Does a frame's share, and says whether all the levels have been read.
    pub(super) fn work(&mut self) -> bool {
        let start = Stopwatch::start();
        while self.keys.len() < self.pack.levels.len() {
            let level = self.pack.load(self.keys.len()).ok();
            self.keys.push(level.as_ref().map(Progress::key));
            self.all_gems += level.as_ref().map_or(0, records::gems_in);
            if start.seconds() > A_FRAME {
                break;
            }
        }
        self.keys.len() == self.pack.levels.len()
    }

    pub(super) fn finish(self, store: &mut Store) -> (Tally, Standing) {
        let keys = Vec::from_iter(self.keys.iter().flatten().cloned());
        store.get_mut::<Progress>().follow_renames(&keys);
        let standing = Standing::in_pack(&self.pack, &self.keys, store);
        let has_medals = self.pack.levels.iter().any(|level| level.medals.all().next().is_some());
        let tally = Tally {
            won: standing.won(),
            gems: standing.gems() as usize,
            all_gems: self.all_gems,
            ticks: standing.ticks(),
            medals: has_medals.then(|| Medal::ALL.map(|medal| standing.medals(medal))),
        };
        (tally, standing)
    }
}
