//! The command line.

mod check;
mod convert;
mod difficulty;
mod edit;
mod effort;
mod film;
mod generate;
mod new;
mod output;
mod pack;
mod play;
mod project;
mod render;
mod replay;
mod share;
mod solve;
mod stdout;
mod traps;

use std::path::PathBuf;
use std::process::ExitCode;

use bb_engine::app::Failure;
use bb_engine::backend::report;
use bb_engine::backend::window::WindowError;
use bb_engine::files::FileError;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::stdout::Stdout;
use crate::level::Level;

const EXAMPLES: &str = "\
Examples:
  hbf                                    Play from the title
  hbf play 3 --record run.replay         Play the campaign's 03-tomb, and keep the run
  hbf replay 3 run.replay                Watch that run
  hbf edit hill.txt                      Make a level in the editor
  hbf new cave.tmx                       Start a level for Tiled
  hbf play cave.tmx                      Try it, and see each save at once
  hbf check cave.tmx                     List its problems
  hbf solve cave.tmx -o cave.replay      Show that it can be won
  hbf share cave.tmx                     Print a code that a friend can play
  hbf traps cave.tmx                     Look for places to get stuck in
  hbf pack hills -o hills.zip            Make a folder of levels into one file to send
  hbf generate \"a deep sea\" -o sea.txt   Spell a level";

/// Hero of Bubble Falls. With no command it starts at the title.
#[derive(Parser)]
#[command(name = "hbf", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level or a pack
    Play(play::Args),
    /// Play a replay, in the window or with no display
    Replay(replay::Args),
    /// Draw a whole level as a picture, with no display
    Render(render::Args),
    /// Report every problem in levels and packs, and how to mend it
    Check(check::Args),
    /// Check a pack, and write it as one zip to send
    Pack(pack::Args),
    /// Open the level editor, on a level or a new one
    Edit(edit::Args),
    /// Write a starter level that is ready to edit and play
    New(new::Args),
    /// Write a sketch as a Tiled map or an LDtk project that plays the same
    Convert(convert::Args),
    /// Write the Tiled project and tilesets into a folder, or bring them up to date
    Project(project::Args),
    /// Search for a way to finish a level without dying, and write it as a replay
    Solve(solve::Args),
    /// Print a code that holds a level, and a run that wins it, to send as a message
    Share(share::Args),
    /// Search for places where the hero lives on and can no longer win
    Traps(traps::Args),
    /// Measure how hard a level is, by how many presses of a winning run kill if mistimed
    Difficulty(difficulty::Args),
    /// Write the level that a sentence spells
    Generate(generate::Args),
    /// Print the script that completes these commands in a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// The level that a command works on.
#[derive(clap::Args)]
struct Map {
    /// A Tiled map (.tmx, .tmj), an LDtk project (.ldtk), a sketch (.txt), a pack, a code, or the number of a campaign level's file (3 for 03-tomb)
    #[arg(value_name = "MAP")]
    path: PathBuf,
    /// The level of a pack, an LDtk project or a Tiled world [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

/// What ends a command with status 1: the sentence to print.
struct Problem(String);

impl From<Vec<FileError>> for Problem {
    fn from(errors: Vec<FileError>) -> Self {
        Self(Vec::from_iter(errors.iter().map(FileError::to_string)).join("\n"))
    }
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        Self(error.to_string())
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self(match failure.downcast::<WindowError>() {
            Ok(error) => format!(
                "hbf: {error}. With no display, use `hbf replay MAP FILE --headless` to play a replay, \
                 or `hbf render MAP -o PNG` to see a level."
            ),
            Err(other) => format!("{other:?}"),
        })
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let done = match Cli::parse().command {
        None => play::title(),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Pack(args)) => pack::run(&args),
        Some(Command::Edit(args)) => edit::run(&args),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Project(args)) => project::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Share(args)) => share::run(&args),
        Some(Command::Traps(args)) => traps::run(&args),
        Some(Command::Difficulty(args)) => difficulty::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Problem(sentence)) => {
            report(sentence);
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: Shell) -> Result<(), Problem> {
    // The generator panics on a failed write, so it is given one that cannot fail.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hbf", &mut script);
    Stdout::print_all(&script)
}

/// Opens a level, and tells its author of anything that was left out of it.
fn open(map: &Map) -> Result<Level, FileError> {
    let level = Level::open_named(&map.path, map.level.as_deref())?;
    level.source.iter().flat_map(|source| &source.warnings).for_each(report);
    level.warnings().iter().for_each(report);
    Ok(level)
}
