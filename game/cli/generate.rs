//! `hbf generate`.

use std::path::PathBuf;

use bb_engine::backend::report;
use indicatif::ProgressBar;

use super::effort::Threads;
use super::{Problem, convert};
use crate::generator::{Generator, Step};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Any text, in quotes, such as "a short hard tower with bats and no spikes". The same one always gives the same level
    #[arg(allow_hyphen_values = true)]
    sentence: String,
    /// The level to write: a Tiled map (.tmx) or an LDtk project (.ldtk), with missing tilesets beside it, or a sketch (.txt)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the level if it is already there
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    convert::claim(&args.output, args.force, None)?;
    let blank = "hbf: the sentence is empty; give some words, as in `hbf generate \"over the hills\" -o hills.tmx`";
    let generator = Generator::new(&args.sentence).ok_or(Problem(blank.into()))?;
    let mut generator = generator.with_threads(Threads::default().count());
    let line = ProgressBar::new_spinner();
    let level = loop {
        match generator.advance() {
            Step::Working => line.set_message(format!("Playing draft {}", generator.drafts())),
            Step::Done(level) => break Some(level),
            Step::Failed => break None,
        }
    };
    line.finish_and_clear();
    let failed =
        "hbf: none of the levels that this sentence spells passed its checks; change a word";
    let level = level.ok_or(Problem(failed.into()))?;
    convert::save(&level, &args.output, args.force)?;
    if let Some(difficulty) = generator.missed_difficulty() {
        report(format_args!("No draft measured as {difficulty}, so this one is only built to be."));
    }
    for kind in generator.missing(&level) {
        report(format_args!("It has no {kind}, for which the rest of the sentence left no place."));
    }
    Ok(())
}
