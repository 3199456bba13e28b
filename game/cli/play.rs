//! `hbf` and `hbf play`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use bb_engine::files::FileError;

use super::output::{Content, Outputs};
use super::{Map, Problem};
use crate::level::{Level, Pack, pack};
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

/// The pack that is to be played, if it is one, and the place in it to start at.
fn in_pack(map: &Map) -> Result<Option<(Pack, usize)>, FileError> {
    let (files, path) = Level::locate(&map.path)?;
    if !pack::is_pack(&*files, &path) && !pack::is_folder(&*files, &path) {
        return Ok(None);
    }
    let pack = Pack::open(files, &path)?;
    Ok(Some((pack.clone(), pack.find(map.level.as_deref())?)))
}

pub(crate) fn run(Args { map, record, force }: Args) -> Result<(), Problem> {
    let (listed, level) = (in_pack(&map)?, super::open(&map)?);
    let mut outputs = Outputs::new(force).reading_level(&map.path, &level).reading_saves();
    outputs.claim_if(record.as_deref(), Content::Replay)?;
    let programme = Programme {
        reloads: level.file.is_file() && (listed.is_some() || level.file == map.path),
        listed,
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
