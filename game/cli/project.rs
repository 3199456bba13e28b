//! `hbf project`.

use std::path::PathBuf;

use bb_engine::files::FileError;

use super::Problem;
use crate::authoring;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds your maps. They keep working, but changes to the tilesets are lost
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The folder is the game's source tree: renew maps/, docs/kinds.md and the list of tile ids
    #[arg(long)]
    source: bool,
}

pub fn run(Args { folder, source }: &Args) -> Result<(), Problem> {
    if *source && !folder.join("game/authoring").is_dir() {
        return Err(
            FileError::whole(folder, "this is not the root of the game's source tree").into()
        );
    }
    let files = if *source { authoring::source_files() } else { authoring::project_files() };
    let written = authoring::update(folder, &files)?;
    written.iter().for_each(|file| eprintln!("Wrote {}.", file.display()));
    if written.is_empty() {
        eprintln!("Everything is up to date.");
    }
    Ok(())
}
