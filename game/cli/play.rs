//! `hbf` and `hbf play`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use super::{MAP, Problem, output};
use crate::level::campaign;
use crate::screens::{self, Programme};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = MAP)]
    map: PathBuf,
    /// Write the run as a replay, when the level ends or you quit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn campaign() -> Result<(), Problem> {
    let levels = (1..=campaign::files().len()).map(|number| campaign::level(&number.to_string()));
    Ok(screens::open(Programme {
        levels: levels.collect::<Result<_, _>>()?,
        ..Programme::default()
    })?)
}

pub fn run(Args { map, record }: Args) -> Result<(), Problem> {
    let level = super::open(&map)?;
    if let Some(file) = &record {
        output::check(file, &level, &[])?;
    }
    let programme = Programme {
        reloads: level.file == map,
        levels: [level].into(),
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
