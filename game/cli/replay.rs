//! `hbf replay`.

use std::ops::Range;
use std::path::PathBuf;

use bb_engine::backend::report;
use bb_engine::files::{FileError, Folder};
use bb_engine::time::Ticks;

use super::film::Film;
use super::output::{Content, Output, Outputs};
use super::stdout::Stdout;
use super::{Map, Problem};
use crate::level::Level;
use crate::play::{Play, Recording, Summary, Trace, Verdict};
use crate::rules::buttons;
use crate::screens::{self, Programme};
use crate::view::{self, View};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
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
    /// Let a picture replace a file that is not one
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let level = super::open(&args.map)?;
    let recording = Recording::load(&Folder::default(), &args.file)?;
    let outputs =
        Outputs::new(args.force).reading_level(&args.map.path, &level).reading([&args.file]);
    let mut outputs = if args.headless { outputs } else { outputs.reading_saves() }.printing();
    let shot = outputs.claim_if(args.shot.as_deref(), Content::Picture)?;
    let gif = outputs.claim_if(args.gif.as_deref(), Content::Picture)?;
    let mut list = view::draw_list_for(&level);
    let view = |_| View::new(&level, &Play::new(&level, recording.seed), &mut list.sheets);
    let mut view = shot.as_ref().map(view).transpose()?;
    if !args.headless {
        let (level, replay) = (Some(level.clone()), Some(recording.clone()));
        screens::open(Programme { level, replay, ..Programme::default() })?;
    }

    // Play is deterministic, so what is reported can come from a run of its own.
    let mut out = Stdout::new();
    let play = recording.run(&level, |play| {
        view.iter_mut().for_each(|view| view.tick(play));
        if args.trace { out.print_json(|| Trace::of(play)) } else { Ok(()) }
    })?;
    // A picture may go to the same stream.
    out.flush()?;
    if let Some((shot, view)) = shot.zip(view) {
        view.draw(&play, &buttons::controls(), &mut list);
        shot.draw(&mut list, |list, out| list.write_png(out))?;
    }
    if let Some(gif) = gif {
        let (from, end) = (Ticks::seconds(args.from.into()), play.ticks());
        if from >= end {
            let cause =
                format!("it ends after {:.1} s, before the picture would start", end.as_seconds());
            return Err(FileError::whole(&args.file, cause).into());
        }
        let length = args.length.map_or(end, |seconds| Ticks::seconds(seconds.into()));
        film(&level, &recording, from.0..from.0 + length.0, &gif)?;
    }
    out.print_json(|| Summary::of(&play))?;
    out.flush()?;

    match recording.verdict(&level, play.state_hash()) {
        Verdict::Matches => {}
        Verdict::Outdated(why) => report(why),
        Verdict::Differs(why) => return Err(why.into()),
    }
    Ok(())
}

/// Draws these ticks of a run, counted from 0.
fn film(
    level: &Level,
    recording: &Recording,
    ticks: Range<u32>,
    gif: &Output<'_>,
) -> Result<(), Problem> {
    let (mut list, controls) = (view::draw_list_for(level), buttons::controls());
    let mut view = View::new(level, &Play::new(level, recording.seed), &mut list.sheets)?;
    gif.draw(&mut list, |list, out| {
        let mut film = Film::new(out)?;
        recording.run(level, |play| {
            view.tick(play);
            let tick = play.ticks().0 - 1;
            if ticks.contains(&tick) && film.shows(Ticks(tick - ticks.start)) {
                view.draw(play, &controls, list);
                film.add(list.to_image())?;
            }
            Ok::<_, std::io::Error>(())
        })?;
        film.finish()
    })
}
