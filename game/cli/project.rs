//! `hbf project`.

use std::path::PathBuf;

use bb_engine::backend::report;
use bb_engine::files::FileError;

use super::Problem;
use super::check::counted;
use super::output::Outputs;
use crate::authoring::{self, Renewal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that holds your maps
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Renew files that differ. What you added to the project is kept, but changes to the tilesets are lost
    #[arg(long)]
    force: bool,
    /// The folder is the game's source tree: renew maps/, docs/kinds.md and the list of tile ids
    #[arg(long)]
    source: bool,
}

pub(crate) fn run(Args { folder, force, source }: &Args) -> Result<(), Problem> {
    if *source && !folder.join("game/authoring").is_dir() {
        return Err(
            FileError::whole(folder, "this is not the root of the game's source tree").into()
        );
    }
    let Renewal { files: stale, copies } = match source {
        true => {
            Renewal { files: authoring::stale(folder, authoring::source_files()), copies: vec![] }
        }
        false => Renewal::of(folder),
    };
    if let Some((file, _)) = stale.iter().find(|(file, _)| !force && !source && file.exists()) {
        let cause =
            "it is from another version of the game, or was changed; give --force to renew it";
        return Err(FileError::whole(file, cause).into());
    }
    let mut outputs = Outputs::new(*force);
    let claims =
        copies.iter().chain(&stale).map(|(file, bytes)| Ok((outputs.claim_apart(file)?, bytes)));
    let claims: Vec<_> = claims.collect::<Result<_, FileError>>()?;
    claims.into_iter().try_for_each(|(output, bytes)| output.write(&**bytes))?;
    for (copy, _) in &copies {
        report(format_args!("A file that could not be read is kept as {}.", copy.display()));
    }
    match stale.len() {
        0 => report("Everything is up to date."),
        count => report(format_args!("Wrote {}.", counted(count, "file"))),
    }
    Ok(())
}
