//! `hbf difficulty`.

use std::path::PathBuf;

use bb_engine::files::Folder;

use super::stdout::Stdout;
use super::{Map, Problem};
use crate::play::Recording;
use crate::solver::difficulty::perils;

/// So many of a run's deadliest presses are named.
const NAMED: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// Runs that win it without a death. Several give a steadier figure
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&args.map)?;
    let (mut text, mut sum) = (String::new(), 0.0);
    for file in &args.replays {
        let mut perils = perils(&level, &Recording::load(&Folder::default(), file)?)?;
        let risk = perils.iter().fold(0.0, |sum, peril| sum + peril.risk);
        sum += risk;
        text += &format!("{}: {risk:.1} deaths to expect\n", file.display());
        perils.sort_by(|a, b| b.risk.total_cmp(&a.risk));
        for peril in perils.iter().take(NAMED) {
            let (share, place) = (peril.risk * 100.0, level.place(peril.hero));
            text += &format!("  {share:.0}% of slips kill at {place}, {} into the run\n", peril.at);
        }
    }
    let mean = sum / args.replays.len() as f32;
    text += &format!("{}: difficulty {mean:.1}\n", level.file.display());
    Stdout::print_all(text.as_bytes())
}
