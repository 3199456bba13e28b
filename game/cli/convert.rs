//! `hbf convert`.

use std::path::{Path, PathBuf};

use bb_engine::backend::report;
use bb_engine::files::FileError;

use super::output::Outputs;
use super::{Map, Problem};
use crate::authoring::{self, Overwrite};
use crate::level::Level;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The sketch (.txt)
    sketch: PathBuf,
    /// The Tiled map (.tmx) or LDtk project (.ldtk) to write. Tilesets that are missing are written beside it
    #[arg(short, long, value_name = "FILE.tmx")]
    output: PathBuf,
    /// Replace the map if it is already there
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&Map { path: args.sketch.clone(), level: None })?;
    if level.source.is_some() {
        return Err(FileError::whole(
            &args.sketch,
            "this is a map already; give a sketch ending in .txt",
        )
        .into());
    }
    if !["tmx", "ldtk"].iter().any(|ending| authoring::ends_in(&args.output, ending)) {
        return Err(FileError::whole(
            &args.output,
            "give the map a name that ends in .tmx or .ldtk",
        )
        .into());
    }
    claim(&args.output, args.force, Some(&args.sketch))?;
    save(&level, &args.output, args.force)
}

/// Fails if a level may not be written to `file`. By a link, it could be a file that the level is made from.
pub(crate) fn claim(file: &Path, force: bool, sketch: Option<&Path>) -> Result<(), FileError> {
    authoring::check_name(file, Overwrite::if_forced(force))?;
    let tilesets = authoring::TILESET_FILES.map(|name| file.with_file_name(name));
    Outputs::new(force).reading(sketch).reading(tilesets).claim_apart(file).map(drop)
}

/// Writes a level, and tells its author what else was written or could not be used.
pub(crate) fn save(level: &Level, file: &Path, force: bool) -> Result<(), Problem> {
    let saved = authoring::save(level, file, Overwrite::if_forced(force))?;
    match saved.beside.len() {
        0 => report(format_args!("Wrote {}.", file.display())),
        1 => report(format_args!("Wrote {} and {}.", file.display(), saved.beside[0].display())),
        count => report(format_args!(
            "Wrote {}, and beside it {count} missing files of the Tiled project.",
            file.display()
        )),
    }
    if !saved.without_picture.is_empty() {
        let kinds = Vec::from_iter(saved.without_picture).join(", ");
        report(format_args!(
            "The tileset beside it has no picture for: {kinds}. They are plain boxes, and play the same. \
             Run `hbf project --force` in that folder to bring the tilesets up to date."
        ));
    }
    Ok(())
}
