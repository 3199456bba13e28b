//! `hbf traps`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bb_engine::backend::report;
use bb_engine::files::FileError;
use indicatif::{HumanCount, ProgressBar};

use super::effort::{Threads, seconds};
use super::output::{Content, Outputs};
use super::stdout::Stdout;
use super::{Map, Problem};
use crate::authoring::solution_file;
use crate::level::Level;
use crate::play::Recording;
use crate::solver::Guide;
use crate::solver::traps::{Coverage, Finder, Options, Sort, draw_legend};
use crate::view::{self, Overview};

/// With the finder's tables and those of a search, this keeps the process under 1 GiB.
const SNAPSHOT_BYTES: usize = 320 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// Write trap-1.replay and so on here. Each leads into its trap
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Stop this long after the command starts, and say how much was covered
    #[arg(long, value_name = "N", default_value = "120", value_parser = seconds)]
    seconds: Duration,
    /// Shade the level by what is safe, trapped and not reached
    #[arg(long, value_name = "PNG")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Let a replay or the picture replace a file of another kind
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let began = Instant::now();
    let level = super::open(&args.map)?;
    let mut outputs = Outputs::new(args.force).reading_level(&args.map.path, &level).printing();
    let file_of = |number| Some(args.output.as_ref()?.join(format!("trap-{number}.replay")));
    // The first is claimed at once, so that a folder which cannot be written costs no wait.
    let first = file_of(1);
    let mut replays = Vec::from_iter(outputs.claim_if(first.as_deref(), Content::Replay)?);
    let picture = outputs.claim_if(args.picture.as_deref(), Content::Picture)?;
    let mut list = view::draw_list_for(&level);
    let overview = picture.as_ref().map(|_| Overview::new(&level, &mut list)).transpose()?;

    let limit = args.seconds;
    let guide = Guide::until(&level, move || began.elapsed() >= limit)?;
    let finder = search(&guide, None, &args.threads, began, limit);
    let (traps, took) = (finder.traps(), began.elapsed());
    let lines = (1..).zip(&traps).map(|(number, trap)| {
        format!("{}: trap {number}: {}\n", level.file.display(), trap.sentence(&level))
    });
    Stdout::print_all(String::from_iter(lines).as_bytes())?;

    let later = Vec::from_iter((2..=traps.len()).filter_map(file_of));
    for file in &later {
        replays.push(outputs.claim(file, Content::Replay)?);
    }
    for (replay, trap) in replays.iter().zip(&traps) {
        replay.write(trap.recording.to_text(&level, &trap.end).as_bytes())?;
    }
    if let Some((picture, overview)) = picture.zip(overview) {
        let marks = finder.marks();
        picture.draw(&mut list, |list, out| {
            overview.write_png(list, out, |list| {
                marks(list);
                draw_legend(list);
            })
        })?;
    }
    let summary = summary(&level, finder.coverage(), took, limit);
    let summary = FileError::whole(&level.file, summary);
    if traps.is_empty() {
        report(summary);
        return Ok(());
    }
    Err(summary.into())
}

/// Fails if a checkpoint can be taken in a state from which no win is found.
pub(super) fn try_checkpoint(
    guide: &Guide,
    number: usize,
    threads: &Threads,
    began: Instant,
    limit: Duration,
) -> Result<(), FileError> {
    let (level, finder) = (guide.level(), search(guide, Some(number), threads, began, limit));
    let mut traps = finder.traps().into_iter();
    if let Some(trap) = traps.find(|it| it.sort != Sort::Retry && it.checkpoint == Some(number)) {
        let cause = format!(
            "checkpoint {number} can be taken in a state from which no win was found, and `hbf traps` \
             with -o writes a replay of it: {}",
            trap.sentence(level)
        );
        return Err(FileError::whole(&level.file, cause));
    }
    if !finder.coverage().is_done {
        let cause = format!(
            "not every state in which checkpoint {number} can be taken was tried: {}. Try more --seconds.",
            judged(level, finder.coverage())
        );
        report(FileError::whole(&level.file, cause));
    }
    Ok(())
}

/// Runs the finder under a progress line. It starts from the level's stored solution, if there is one.
fn search(
    guide: &Guide,
    checkpoint: Option<usize>,
    threads: &Threads,
    began: Instant,
    limit: Duration,
) -> Finder {
    let (threads, snapshot_bytes) = (threads.count(), SNAPSHOT_BYTES);
    let level = guide.level();
    let stored = Recording::load(&*level.home.files, &solution_file(level, "replay"));
    let route = stored.ok().map(|it| it.replay);
    let options = Options { route, checkpoint, threads, snapshot_bytes, quick: false };
    let mut finder = Finder::guided(guide, options);
    let line = ProgressBar::new_spinner();
    while began.elapsed() < limit && finder.advance() {
        let (seconds, Coverage { places, traps, .. }) =
            (began.elapsed().as_secs(), finder.coverage());
        let places = HumanCount(places as u64);
        line.set_message(format!("Looking for traps: {seconds} s, {places} places, {traps} found"));
    }
    line.finish_and_clear();
    finder
}

fn judged(level: &Level, coverage: Coverage) -> String {
    let [judged, places] = [coverage.judged, coverage.places].map(|it| HumanCount(it as u64));
    let share = 100 * coverage.judged / coverage.places.max(1);
    let suspect = coverage.suspect.map_or(String::new(), |pixel| {
        let cell = level.cell_name(level.tiles.cell_at(pixel));
        format!(", and had yet to find a way out from {cell}, which may be a trap")
    });
    format!("it covered {judged} of the {places} places that it had reached ({share}%){suspect}")
}

fn summary(level: &Level, coverage: Coverage, took: Duration, limit: Duration) -> String {
    let (found, doubt) = match coverage.traps {
        0 => ("no trap".into(), "That does not prove that there is none."),
        1 => ("1 trap".into(), "A search that finds no way out does not prove that there is none."),
        count => (
            format!("{count} traps"),
            "A search that finds no way out does not prove that there is none.",
        ),
    };
    let [places, others] = [coverage.places, coverage.passed_over].map(|it| HumanCount(it as u64));
    let (seconds, ticks) = (took.as_secs_f32(), HumanCount(coverage.ticks));
    if coverage.is_done {
        let passed_over = match coverage.passed_over {
            0 => String::new(),
            _ => format!(", and passed over {others} that are much like them"),
        };
        return format!(
            "found {found} in {seconds:.1} s and {ticks} ticks. It judged {places} places{passed_over}. {doubt}"
        );
    }
    let (lack, advice) =
        if took >= limit { ("time", " Try more --seconds.") } else { ("memory", "") };
    let win = if coverage.has_won { "" } else { ", and had yet to find a win from the start" };
    format!(
        "found {found} before {lack} ran out at {seconds:.1} s: {}{win}. {doubt}{advice}",
        judged(level, coverage)
    )
}
