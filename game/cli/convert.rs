//! `hbf convert`.

use std::path::{Path, PathBuf};

use bb_engine::files::FileError;

use super::Problem;
use crate::authoring::{self, Overwrite};
use crate::level::Level;

#[derive(clap::Args)]
pub struct Args {
    /// The sketch (.txt)
    sketch: PathBuf,
    /// The map to write. Tilesets that are missing are written beside it
    #[arg(short, long, value_name = "FILE.tmx")]
    output: PathBuf,
    /// Replace the map if it is already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&args.sketch)?;
    if level.source.is_some() {
        return Err(FileError::whole(
            &args.sketch,
            "this is a Tiled map already; give a sketch ending in .txt",
        )
        .into());
    }
    if !authoring::ends_in(&args.output, "tmx") {
        return Err(FileError::whole(&args.output, "give the map a name that ends in .tmx").into());
    }
    save(&level, &args.output, args.force)
}

/// Writes a level, and tells its author what else was written or could not be used.
pub fn save(level: &Level, file: &Path, force: bool) -> Result<(), Problem> {
    let saved = authoring::save(level, file, Overwrite::if_forced(force))?;
    match saved.beside.len() {
        0 => eprintln!("Wrote {}.", file.display()),
        count => eprintln!(
            "Wrote {}, and beside it {count} missing files of the Tiled project.",
            file.display()
        ),
    }
    if !saved.without_picture.is_empty() {
        let kinds = Vec::from_iter(saved.without_picture).join(", ");
        eprintln!(
            "The tileset beside it has no picture for: {kinds}. They are plain boxes, and play the same. \
             Run `hbf project --force` in that folder to bring the tilesets up to date."
        );
    }
    Ok(())
}
