//! `hbf new`.

use std::path::PathBuf;

use bb_engine::backend::report;

use super::{Problem, convert};
use crate::authoring;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx) or an LDtk project (.ldtk), with missing tilesets beside it, or a sketch (.txt)
    file: PathBuf,
    /// Replace the file if it is already there
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(Args { file, force }: &Args) -> Result<(), Problem> {
    convert::claim(file, *force, None)?;
    convert::save(&authoring::starter(file)?, file, *force)?;
    if authoring::ends_in(file, "tmx") {
        let project = file.with_file_name(authoring::PROJECT_FILE);
        report(format_args!("Edit it: open {} in Tiled.", project.display()));
    } else if authoring::ends_in(file, "ldtk") {
        report(format_args!("Edit it: open {} in LDtk.", file.display()));
    }
    report(format_args!("Play it: hbf play {file:?}"));
    Ok(())
}
