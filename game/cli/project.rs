//! `hbf project`.

use std::path::PathBuf;

use bb_engine::files::FileError;

use super::Problem;
use crate::authoring::{self, Overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds your maps
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Replace files that differ. Maps keep working, but your own changes to these files are lost
    #[arg(long)]
    force: bool,
    /// The folder is the game's source tree: renew maps/, docs/kinds.md and the list of tile ids
    #[arg(long)]
    source: bool,
}

pub fn run(Args { folder, force, source }: &Args) -> Result<(), Problem> {
    if *source && !folder.join("game/authoring").is_dir() {
        return Err(
            FileError::whole(folder, "this is not the root of the game's source tree").into()
        );
    }
    let files = if *source { authoring::source_files() } else { authoring::project_files() };
    let stale = authoring::stale(folder, files);
    if let Some((file, _)) = stale.iter().find(|(file, _)| !force && !source && file.exists()) {
        let cause =
            "it is from another version of the game, or was changed; give --force to replace it";
        return Err(FileError::whole(file, cause).into());
    }
    stale.iter().try_for_each(|(file, bytes)| authoring::write(file, bytes, Overwrite::Yes))?;
    match stale.len() {
        0 => eprintln!("Everything is up to date."),
        count => eprintln!("Wrote {count} files."),
    }
    Ok(())
}
