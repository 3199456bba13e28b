//! How much of a pack has been won. That takes reading all its levels, which is spread over frames.

use bb_engine::backend::Stopwatch;

use crate::level::Pack;
use crate::screens::records;
use crate::store::Progress;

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
}

/// A tally that is under way.
pub(super) struct Counting {
    pack: Pack,
    next: usize,
    /// Of the levels before that.
    keys: Vec<String>,
    all_gems: u32,
}

impl Counting {
    pub(super) fn new(pack: Pack) -> Self {
        Self { pack, next: 0, keys: Vec::new(), all_gems: 0 }
    }

    /// Does a frame's share, and says whether all the levels have been read.
    pub(super) fn work(&mut self) -> bool {
        let start = Stopwatch::start();
        while self.next < self.pack.levels.len() {
            if let Ok(level) = self.pack.load(self.next) {
                self.keys.push(Progress::key(&level));
                self.all_gems += records::gems_in(&level);
            }
            self.next += 1;
            if start.seconds() > A_FRAME {
                break;
            }
        }
        self.next == self.pack.levels.len()
    }

    pub(super) fn finish(self, progress: &mut Progress) -> Tally {
        progress.follow_renames(&self.keys);
        let won = || self.keys.iter().filter_map(|key| progress.of(key));
        Tally {
            won: won().count(),
            gems: won().map(|record| record.gems.len()).sum(),
            all_gems: self.all_gems,
            ticks: won().fold(0, |sum, record| sum.saturating_add(record.best.ticks)),
        }
    }
}
