//! Runs the workloads and prints their times.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use bb_benchmarks::race::{Plan, Race, Role};
use bb_benchmarks::{bodies, chart, figures, rays, spatial, swarm, terrain, upkeep};
use clap::Parser;

const WORKLOADS: [&str; 30] = [
    "pairs",
    "pairs-few-move",
    "pairs-crowded",
    "pairs-wide",
    "queries",
    "mid-tick",
    "bodies",
    "whole-tick",
    "step-slopes",
    "step-ledges",
    "step-24px",
    "step-upward",
    "step-sideways",
    "step-lifts",
    "step-dirt",
    "step-mixed",
    "bullets",
    "swarm",
    "swarm-cores",
    "idle",
    "respawn",
    "hash",
    "clone",
    "find",
    "cast-200",
    "cast-2000",
    "carve",
    "terrain-query",
    "submit",
    "figures",
];

/// Measures the engine side by side with its peers, and checks that their answers are equal.
#[derive(Parser)]
struct Options {
    /// What to run [default: all]
    #[arg(value_parser = WORKLOADS)]
    workloads: Vec<String>,
    /// Run with 10,000 sprites, or 100,000 members of a swarm, only
    #[arg(long)]
    quick: bool,
    /// Run with this many sprites only
    #[arg(short, conflicts_with = "quick", value_parser = clap::value_parser!(u32).range(1000..=1_000_000))]
    n: Option<u32>,
    /// Run this many times the usual rounds, for steadier figures on a busy machine
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    patience: u8,
    /// Print a line of JSON for each result against the fastest peer
    #[arg(long)]
    json: bool,
    /// Only compare the answers, and print no time
    #[arg(long, conflicts_with_all = ["json", "chart", "only"])]
    check: bool,
    /// Write a chart of the results to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// In the index workloads, run only the contenders with this in their names, as for a profile
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
}

impl Options {
    fn wants(&self, workload: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|wanted| wanted == workload)
    }

    fn sizes(&self) -> Vec<usize> {
        match self.n {
            Some(n) => vec![n as usize],
            None if self.quick => vec![10_000],
            None if self.check => vec![1000],
            None => vec![1000, 10_000, 100_000],
        }
    }

    fn swarm_sizes(&self) -> Vec<usize> {
        match self.n {
            Some(n) => vec![n as usize],
            None if self.quick || self.check => vec![100_000],
            None => vec![100_000, 1_000_000],
        }
    }

    fn print(&self, race: &Race) {
        if self.check {
            println!("{} at {}: {}", race.workload, race.n, race.note);
        } else if !self.json {
            println!("{race}");
        } else if let Some(line) = race.to_json() {
            println!("{line}");
        }
    }
}

#[cfg(feature = "window")]
use bb_benchmarks::submit::run as submit;

#[cfg(not(feature = "window"))]
fn submit(_: &[usize], _: &Plan) -> Result<Vec<Race>, &'static str> {
    Err("it needs `--features window`")
}

fn print_growth(races: &[Race]) {
    for large in races.iter().filter(|race| race.n == 100_000) {
        let small = races.iter().find(|race| race.workload == large.workload && race.n == 10_000);
        if let Some((small, ours)) =
            small.and_then(|race| race.best(Role::Ours)).zip(large.best(Role::Ours))
        {
            println!("{}: {:.2}x the time a sprite at 10,000", large.workload, ours.1 / small.1);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let only = options.only.clone().unwrap_or_default();
    let plan = Plan { check: options.check, only, patience: options.patience.into() };
    let (sizes, mut races) = (options.sizes(), Vec::new());
    let mut keep = |race: Race| {
        if options.wants(race.workload) {
            options.print(&race);
            races.push(race);
        }
    };
    for workload in spatial::WORKLOADS.into_iter().filter(|workload| options.wants(workload.1)) {
        sizes.iter().for_each(|&n| keep(spatial::run(workload, n, &plan)));
    }
    if options.wants("bodies") || options.wants("whole-tick") {
        sizes.iter().flat_map(|&n| bodies::run(n, &plan)).for_each(&mut keep);
    }
    for workload in bodies::steps::WORKLOADS.into_iter().filter(|(name, _)| options.wants(name)) {
        sizes.iter().for_each(|&n| keep(bodies::steps::run(workload, n, &plan)));
    }
    for (_, run) in upkeep::WORKLOADS.into_iter().filter(|(name, _)| options.wants(name)) {
        sizes.iter().for_each(|&n| keep(run(n, &plan)));
    }
    for workload in rays::WORKLOADS.into_iter().filter(|(name, _)| options.wants(name)) {
        sizes.iter().for_each(|&n| keep(rays::run(workload, n, &plan)));
    }
    for (_, run) in swarm::WORKLOADS.into_iter().filter(|(name, _)| options.wants(name)) {
        options.swarm_sizes().into_iter().for_each(|n| keep(run(n, &plan)));
    }
    if options.wants("carve") || options.wants("terrain-query") {
        terrain::run(&plan).into_iter().for_each(&mut keep);
    }
    if options.wants("submit") {
        // A check that was built with a window must not pass for want of a display.
        let optional = options.workloads.is_empty() && !(options.check && cfg!(feature = "window"));
        match submit(&sizes, &plan) {
            Ok(results) => results.into_iter().for_each(&mut keep),
            Err(why) if optional => eprintln!("submit is left out: {why}"),
            Err(why) => return Err(format!("cannot run submit: {why}").into()),
        }
    }
    if !options.json && !options.check {
        print_growth(&races);
        if options.wants("figures") {
            figures::run().iter().for_each(|line| println!("{line}"));
        }
    }
    if let Some(path) = &options.chart {
        // The targets are not set for fewer sprites.
        let mut shown: Vec<_> =
            races.iter().filter(|race| race.n >= 10_000 || race.workload == "carve").collect();
        shown.sort_by_key(|race| WORKLOADS.iter().position(|&name| name == race.workload));
        fs::write(path, chart::svg(&shown)?)?;
    }
    Ok(())
}
