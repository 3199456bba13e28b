//! `hbf replay`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use bb_engine::files::Folder;

use super::{MAP, Problem, output};
use crate::play::{Play, Recording, Summary, Trace, Verdict};
use crate::rules::buttons;
use crate::screens::{self, Programme};
use crate::view::{self, View};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = MAP)]
    map: PathBuf,
    /// The replay
    file: PathBuf,
    /// Run at full speed with no window or sound
    #[arg(long)]
    headless: bool,
    /// Print the state after each tick as a line of JSON
    #[arg(long)]
    trace: bool,
    /// Save the last frame as the player would see it
    #[arg(long, value_name = "PNG")]
    shot: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&args.map)?;
    let recording = Recording::load(&Folder::default(), &args.file)?;
    let mut list = view::draw_list_for(&level);
    let mut shot = None;
    if let Some(file) = &args.shot {
        output::check(file, &level, &[&args.file])?;
        shot =
            Some((file, View::new(&level, &Play::new(&level, recording.seed), &mut list.sheets)?));
    }
    if !args.headless {
        let (level, replay) = (Some(level.clone()), Some(recording.clone()));
        screens::open(Programme { level, replay, ..Programme::default() })?;
    }

    // Play is deterministic, so what is reported can come from a run of its own.
    let mut out = Lines(Some(BufWriter::new(io::stdout().lock())));
    let play = recording.run(&level, |play| {
        shot.iter_mut().for_each(|(_, view)| view.tick(play));
        if args.trace { out.print(|| Trace::of(play)) } else { Ok(()) }
    })?;
    if let Some((file, view)) = shot {
        view.draw(&play, &buttons::controls(), &mut list);
        list.save_png(file)?;
        list.sheets.take_errors().iter().for_each(|error| eprintln!("{error}"));
    }
    out.print(|| Summary::of(&play))?;
    out.attempt(Write::flush)?;

    match recording.verdict(&level, play.state_hash()) {
        Verdict::Matches => {}
        Verdict::Outdated(why) => eprintln!("{why}"),
        Verdict::Differs(why) => return Err(why.into()),
    }
    Ok(())
}

/// Lines of JSON, until their reader has had enough, as `head` does.
struct Lines<W>(Option<W>);

impl<W: Write> Lines<W> {
    fn print<T: serde::Serialize>(&mut self, line: impl FnOnce() -> T) -> Result<(), Problem> {
        self.attempt(|out| {
            serde_json::to_writer(&mut *out, &line())?;
            writeln!(out)
        })
    }

    fn attempt(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> Result<(), Problem> {
        match self.0.as_mut().map(write) {
            Some(Err(why)) if why.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            Some(Err(why)) => {
                return Err(Problem(format!("hbf: cannot write to standard output: {why}")));
            }
            _ => {}
        }
        Ok(())
    }
}
