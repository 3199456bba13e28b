//! `hbf edit`.

use std::path::PathBuf;

use super::Problem;
use crate::editor::files;
use crate::screens::{self, Programme};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level's file, a code, or the number of a campaign level's file [default: a new level]
    file: Option<PathBuf>,
    /// The level of an LDtk project or a Tiled world [default: the first]
    #[arg(long, value_name = "NAME", requires = "file")]
    level: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let editor = files::open_path(args.file.as_deref(), args.level.as_deref())?;
    Ok(screens::open(Programme { editor: Some(editor), ..Programme::default() })?)
}
