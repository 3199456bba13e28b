//! `hbf replay`.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;

use bb_engine::files::{FileError, Folder};
use bb_engine::time::Ticks;

use super::film::Film;
use super::{MAP, Problem, output};
use crate::level::Level;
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
    /// Save the run as an animated picture
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Start the animated picture this many seconds into the run
    #[arg(long, value_name = "SECONDS", requires = "gif", default_value_t = 0)]
    from: u16,
    /// End it after this many seconds [default: with the run]
    #[arg(long = "for", value_name = "SECONDS", requires = "gif", value_parser = clap::value_parser!(u16).range(1..))]
    length: Option<u16>,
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
    if let Some(file) = &args.gif {
        output::check(file, &level, &[&args.file])?;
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
    if let Some(file) = &args.gif {
        let (from, end) = (Ticks::seconds(args.from.into()), play.ticks());
        if from >= end {
            let cause =
                format!("it ends after {:.1} s, before the picture would start", end.as_seconds());
            return Err(FileError::whole(&args.file, cause).into());
        }
        let length = args.length.map_or(end, |seconds| Ticks::seconds(seconds.into()));
        film(&level, &recording, from.0..from.0 + length.0, Film::create(file)?)?;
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

/// Draws these ticks of a run, counted from 0.
fn film(
    level: &Level,
    recording: &Recording,
    ticks: Range<u32>,
    mut film: Film<'_>,
) -> Result<(), FileError> {
    let (mut list, controls) = (view::draw_list_for(level), buttons::controls());
    let mut view = View::new(level, &Play::new(level, recording.seed), &mut list.sheets)?;
    recording.run(level, |play| {
        view.tick(play);
        let tick = play.ticks().0 - 1;
        if ticks.contains(&tick) && Film::shows(Ticks(tick - ticks.start)) {
            view.draw(play, &controls, &mut list);
            film.add(list.to_image())?;
        }
        Ok(())
    })?;
    film.finish()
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
            Some(Err(why)) => return Err(Problem::unprinted(why)),
            _ => {}
        }
        Ok(())
    }
}
