//! `hbf pack`.

use std::path::PathBuf;
use std::sync::Arc;

use bb_engine::backend::report;
use bb_engine::files::{FileError, Folder, Memory};

use super::Problem;
use super::check::{counted, unlisted_levels};
use super::output::{Content, Outputs};
use crate::authoring;
use crate::level::Pack;
use crate::level::pack::{self, contents};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that has pack.toml
    folder: PathBuf,
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    /// Replace a file that is not a pack's zip
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(Args { folder, output, force }: &Args) -> Result<(), Problem> {
    let disk = Arc::new(Folder::default());
    let pack = Pack::open(disk.clone(), folder)?;
    if !pack.has_manifest() {
        let cause = "this is no folder with a pack.toml in it; name the folder of a pack";
        return Err(FileError::whole(folder, cause).into());
    }
    if !pack::is_zip(output) {
        let cause = "a pack is known by its ending; give a name that ends in .zip";
        return Err(FileError::whole(output, cause).into());
    }
    let inputs = contents(&*pack.files, &pack.root)?.into_iter().map(|it| pack.root.join(it));
    let mut outputs = Outputs::new(*force).reading(inputs).reading([folder]);
    let to = outputs.claim(output, Content::Pack)?;

    let (_, faults) = authoring::check_pack(disk, folder);
    if !faults.is_empty() {
        faults.iter().for_each(report);
        let problems = counted(faults.len(), "problem");
        return Err(Problem(format!("Nothing was written: the pack has {problems}.")));
    }
    let zip = pack.zipped()?;
    // A level may need a file that was left out, such as a hidden one.
    let sent = Pack::open(Arc::new(Memory::default().with(output, &*zip)), output)?;
    (0..sent.levels.len()).try_for_each(|place| sent.load(place).map(drop))?;
    to.write(&*zip)?;

    for file in unlisted_levels(&pack) {
        report(FileError::whole(
            file,
            "this level is not in `levels`, so nobody will be offered it",
        ));
    }
    let (levels, size) = (counted(pack.levels.len(), "level"), zip.len().div_ceil(1000));
    report(format_args!("Wrote {}: {levels}, {size} kB.", output.display()));
    Ok(())
}
