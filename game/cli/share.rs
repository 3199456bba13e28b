//! `hbf share`.

use std::path::PathBuf;

use bb_engine::backend::report;
use bb_engine::files::{FileError, Folder};
use bb_engine::input::Replay;
use bb_engine::store::{Folders, Store};

use super::stdout::Stdout;
use super::{Map, Problem};
use crate::authoring;
use crate::level::Level;
use crate::level::code::IN_LINK;
use crate::play::Recording;
use crate::store::{self, Wins};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// A replay that wins it [default: your fastest win, or else its stored solution]
    #[arg(long, value_name = "REPLAY")]
    run: Option<PathBuf>,
    /// Put no run in the code
    #[arg(long, conflicts_with = "run")]
    no_run: bool,
    /// Print a link to the game at this address
    #[arg(long, value_name = "URL")]
    link: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&args.map)?;
    let runs = match &args.run {
        Some(file) => vec![Recording::load(&Folder::default(), file)?.replay],
        None if args.no_run => Vec::new(),
        None => known_runs(&args.map, &level),
    };
    let shared = authoring::to_code(&level, runs)?;
    match (shared.time, &args.run) {
        (Some(time), _) => report(format_args!("The code holds a run that wins in {time}.")),
        (None, Some(file)) => {
            let cause = "it does not win the level from seed 0, with no assist and within an hour";
            return Err(FileError::whole(file, cause).into());
        }
        (None, None) if args.no_run => {}
        (None, None) => report("The code holds no run. Win the level with `hbf play` to add one."),
    }
    if shared.lacks_art {
        report("A code holds no art or sound of your own. `hbf pack` makes a file that does.");
    }
    let page = args.link.as_deref().and_then(|url| url.split('#').next());
    let start = page.map(|page| format!("{page}{IN_LINK}")).unwrap_or_default();
    Stdout::print_all(format!("{start}{}\n", shared.code).as_bytes())
}

fn known_runs(map: &Map, level: &Level) -> Vec<Replay> {
    let own = Store::open(Folders::find(store::NAME)).get::<Wins>().of(level);
    let stored = Level::locate(&map.path).and_then(|(files, _)| {
        Recording::load(&*files, &authoring::solution_file(level, "replay"))
    });
    let others = [level.authors_run.as_deref().cloned(), stored.ok().map(|it| it.replay)];
    own.into_iter().chain(others.into_iter().flatten()).collect()
}
