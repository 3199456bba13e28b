//! Timing contenders, and the results.

use std::fmt;

use cpu_time::ThreadTime;

/// Nanoseconds of this thread's CPU time spent in `work`. Other programs add little to that.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

/// The least time of each piece of work, over rounds in which they take turns.
pub fn least<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        best.iter_mut().zip(&mut works).for_each(|(best, work)| *best = best.min(time(work)));
    }
    best
}

/// The first target up to 10,000 sprites, and the second for more.
pub fn by_size(n: usize, [few, many]: [f64; 2]) -> f64 {
    if n <= 10_000 { few } else { many }
}

/// How a run is made.
pub struct Plan {
    /// Does just enough to compare the answers.
    pub check: bool,
    /// Only contenders whose names contain this take part in the index workloads.
    pub only: String,
    /// How many times the usual number of rounds are run.
    pub patience: usize,
}

impl Plan {
    pub fn rounds(&self, usual: usize) -> usize {
        if self.check { 1 } else { usual * self.patience }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The engine.
    Ours,
    /// What the target is set against.
    Peer,
    /// The textbook grid, which the engine must never lose to.
    Plain,
    /// A physics engine, which has slopes and lifts where the peer has not.
    Physics,
    /// The engine doing more than the workload asks, or set up otherwise.
    Step,
}

/// One workload at one size: each contender's least time for one item.
pub struct Race {
    pub workload: &'static str,
    pub n: usize,
    /// How many times as fast as the best peer the engine is to be.
    pub target: f64,
    pub note: String,
    times: Vec<(Role, String, f64)>,
}

impl Race {
    pub fn new(workload: &'static str, n: usize, target: f64) -> Self {
        Self { workload, n, target, note: String::new(), times: Vec::new() }
    }

    pub fn record(&mut self, role: Role, name: &str, ns: f64) {
        match self.times.iter_mut().find(|time| time.1 == name) {
            Some(time) => time.2 = time.2.min(ns),
            None => self.times.push((role, name.into(), ns)),
        }
    }

    /// The name and time of the fastest in a role.
    pub fn best(&self, role: Role) -> Option<(&str, f64)> {
        let times = self.times.iter().filter(|time| time.0 == role);
        times.map(|time| (&*time.1, time.2)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How many times as fast as the fastest in a role the engine is.
    pub fn lead_over(&self, role: Role) -> Option<f64> {
        Some(self.best(role)?.1 / self.best(Role::Ours)?.1)
    }

    pub fn to_json(&self) -> Option<serde_json::Value> {
        let ((peer, peer_ns), (_, ours_ns)) = (self.best(Role::Peer)?, self.best(Role::Ours)?);
        let [peer_ns, ours_ns] = [peer_ns, ours_ns].map(|ns| (ns * 100.0).round() / 100.0);
        Some(serde_json::json!({
            "workload": self.workload, "n": self.n, "peer": peer, "peer_ns": peer_ns, "ours_ns": ours_ns
        }))
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.workload, self.n)?;
        if let Some(lead) = self.lead_over(Role::Peer) {
            write!(f, ": {lead:.2}x the best peer (target {}x)", self.target)?;
        }
        if let Some(lead) = self.lead_over(Role::Plain) {
            write!(f, ", {lead:.2}x the HashMap grid")?;
        }
        if let Some(lead) = self.lead_over(Role::Physics) {
            write!(f, ", {lead:.1}x rapier2d")?;
        }
        writeln!(f, "\n    {}", self.note)?;
        self.times.iter().try_for_each(|(_, name, ns)| {
            writeln!(f, "    {name:40}{ns:9.*} ns", if *ns < 10.0 { 2 } else { 1 })
        })
    }
}
