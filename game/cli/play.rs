//! `hbf` and `hbf play`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use super::output::{Content, Outputs};
use super::{Map, Problem};
use crate::screens::{self, Programme};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// Write the run as a replay, when the level ends or you quit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let the recording replace a file that is not a replay
    #[arg(long)]
    force: bool,
}

pub(crate) fn title() -> Result<(), Problem> {
    Ok(screens::open(Programme::default())?)
}

pub(crate) fn run(Args { map, record, force }: Args) -> Result<(), Problem> {
    let level = super::open(&map)?;
    let mut outputs = Outputs::new(force).reading_level(&map.path, &level).reading_saves();
    outputs.claim_if(record.as_deref(), Content::Replay)?;
    let programme = Programme {
        reloads: level.file == map.path,
        level: Some(level),
        record,
        ..Programme::default()
    };
    if programme.record.is_some() {
        // Ctrl-C is a way to quit too, and must not lose the recording.
        let stop = programme.stop.clone();
        ctrlc::set_handler(move || stop.store(true, Ordering::Relaxed))
            .map_err(|why| Problem(format!("hbf: {why}")))?;
    }
    Ok(screens::open(programme)?)
}
