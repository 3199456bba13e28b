//! `hbf solve`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bb_engine::backend::report;
use bb_engine::files::{FileError, Folder};
use bb_engine::prelude::*;
use bb_engine::search::Settings;
use bb_engine::time::TICKS_PER_SECOND;
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};

use super::effort::{Threads, seconds};
use super::output::{Content, Outputs};
use super::stdout::Stdout;
use super::{Map, Problem};
use crate::level::Level;
use crate::play::Recording;
use crate::solver::{Guide, Miss, Solution, Solver, Task};
use crate::view::{self, Overview};

/// With the search's tables and the floods, this keeps the process under 1 GiB.
const SNAPSHOT_BYTES: usize = 320 << 20;
/// Each thread gets about this many tries in a round, so that few wait for the slowest.
const TRIES_A_THREAD: usize = 4;
const NARROWEST: usize = 16;
/// Progress is shown between rounds, so in a crowded level they are narrower. In tries times things.
const THING_TRIES: usize = 20_000;
/// A failure names this many goals, and counts the rest.
const NAMED_GOALS: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: Map,
    /// The replay to write. Without this it goes to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give up this long after the command starts
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Draw the route on the level or, if none is found, where the hero could get
    #[arg(long, value_name = "PNG")]
    picture: Option<PathBuf>,
    /// Win with every gem
    #[arg(long)]
    gems: bool,
    /// Reach this checkpoint, retry there, and win from it. They count from 1, left to right
    #[arg(long, value_name = "N")]
    from_checkpoint: Option<NonZero<usize>>,
    /// Play this replay first, and search on from where it ends, with no retry
    #[arg(long, value_name = "REPLAY", conflicts_with = "from_checkpoint")]
    after: Option<PathBuf>,
    /// Start from this replay that wins, and make it faster
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["from_checkpoint", "after", "quick"])]
    shorten: Option<PathBuf>,
    /// Change buttons at most this many times a second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=60))]
    changes: u32,
    /// Stop at the first route, and do not shorten or tidy it
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    threads: Threads,
    /// Let the replay or the picture replace a file of another kind
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let (began, limit) = (Instant::now(), args.seconds);
    let level = super::open(&args.map)?;
    let file = args.after.clone().or(args.shorten.clone());
    let given =
        file.as_deref().map(|file| Recording::load(&Folder::default(), file)).transpose()?;
    let outputs = Outputs::new(args.force).reading_level(&args.map.path, &level).reading(&file);
    let mut outputs = if args.output.is_some() { outputs } else { outputs.printing() };
    let replay = outputs.claim_if(args.output.as_deref(), Content::Replay)?;
    let picture = outputs.claim_if(args.picture.as_deref(), Content::Picture)?;
    let mut list = view::draw_list_for(&level);
    let overview = picture.as_ref().map(|_| Overview::new(&level, &mut list)).transpose()?;

    let guide = Guide::until(&level, move || began.elapsed() >= limit)?;
    given.iter().filter_map(|given| given.why_outdated(&level)).for_each(report);
    let mut solver = match &given {
        Some(after) if args.after.is_some() => Solver::after(&guide, after, task(args, &level))?,
        Some(won) => Solver::shortening(&guide, won, task(args, &level))?,
        None => Solver::guided(&guide, task(args, &level))?,
    };
    if let Some(number) = args.from_checkpoint {
        super::traps::try_checkpoint(&guide, number.get(), &args.threads, began, limit / 2)?;
    }
    let found_after = search(&mut solver, began, limit);
    let (took, solution) = (began.elapsed(), solver.solution());
    if let Some(solution) = &solution {
        let text = solution.recording.to_text(&level, &solution.end);
        match replay {
            Some(replay) => replay.write(text.as_bytes())?,
            None => Stdout::print_all(text.as_bytes())?,
        }
        report(success(&level, &solver, solution, found_after.unwrap_or(took), took));
    }
    let pictured = picture.zip(overview).map_or(Ok(()), |(picture, overview)| {
        picture.draw(&mut list, |list, out| overview.write_png(list, out, solver.marks()))
    });
    if solution.is_some() {
        return pictured;
    }
    pictured.unwrap_or_else(|Problem(sentence)| report(sentence));
    Err(failure(args, &level, &solver, took).into())
}

fn task(args: &Args, level: &Level) -> Task {
    let threads = args.threads.count();
    let settings = Settings {
        shortest_hold: Ticks(TICKS_PER_SECOND.div_ceil(args.changes)),
        width: (threads * TRIES_A_THREAD).max(NARROWEST).min(THING_TRIES / level.things.len())
            as u32,
        threads,
        snapshot_bytes: SNAPSHOT_BYTES,
    };
    let checkpoint = args.from_checkpoint.map(NonZero::get);
    Task { gems: args.gems, checkpoint, polish: !args.quick, settings, ..Task::default() }
}

/// Runs the solver under a progress line, and returns how long the first route took.
fn search(solver: &mut Solver, began: Instant, limit: Duration) -> Option<Duration> {
    let (line, mut found_after) = (ProgressBar::new_spinner(), None);
    while solver.advance() {
        if solver.has_won() {
            let found = *found_after.get_or_insert_with(|| began.elapsed());
            if began.elapsed() > found + limit.saturating_sub(found) / 2 {
                solver.hurry();
            }
        }
        let (progress, seconds) = (solver.progress(), began.elapsed().as_secs());
        line.set_message(format!(
            "{}: {seconds} s, {} states, {} places",
            if solver.has_won() { "Tidying the route" } else { "Searching" },
            HumanCount(progress.nodes),
            HumanCount(progress.regions as u64),
        ));
    }
    line.finish_and_clear();
    found_after
}

fn success(
    level: &Level,
    solver: &Solver,
    solution: &Solution,
    found: Duration,
    took: Duration,
) -> String {
    let (progress, held) =
        (solver.progress(), solution.recording.replay.ticks().collect::<Vec<_>>());
    format!(
        "{}: won in {:.1} s of play with {} changes of buttons. Found in {:.1} s and done in {:.1} s, \
         after {} states and {} ticks.",
        level.file.display(),
        solution.end.ticks().as_seconds(),
        held.chunk_by(PartialEq::eq).count(),
        found.as_secs_f32(),
        took.as_secs_f32(),
        HumanCount(progress.nodes),
        HumanCount(progress.ticks),
    )
}

/// It is at the line of the first goal that was missed.
fn failure(args: &Args, level: &Level, solver: &Solver, took: Duration) -> FileError {
    let Some(Miss { goals, nearest, after_checkpoint }) = solver.miss() else {
        let bug =
            "the route that was found did not win when it was replayed, which is a bug in hbf";
        return FileError::whole(&level.file, bug);
    };
    let place = |cell: Cell| level.place(level.tiles.cell_rect(cell));
    let goal = goals.first().and_then(|&(kind, cell)| {
        let middle = level.tiles.cell_rect(cell).centre();
        let alike = level.things.iter().filter(|thing| thing.kind.name == kind);
        alike.min_by_key(|thing| (thing.area.centre() - middle).abs().element_sum())
    });
    let mut names: Vec<_> = goals
        .iter()
        .take(NAMED_GOALS)
        .map(|&(kind, cell)| format!("the {kind} at {}", place(cell)))
        .collect();
    names
        .extend((goals.len() > NAMED_GOALS).then(|| format!("{} more", goals.len() - NAMED_GOALS)));
    let from = match (args.from_checkpoint, &args.after) {
        (Some(number), _) if after_checkpoint => format!(" from checkpoint {number}"),
        (_, Some(replay)) => format!(" after {}", replay.display()),
        _ => String::new(),
    };
    let advice = match (took >= args.seconds, args.picture.is_some()) {
        (true, false) => "Try more --seconds, or --picture to see where he could get.",
        (true, true) => "Try more --seconds. The picture shows where he could get.",
        (false, false) => {
            "The search ran out of things to try; --picture shows where he could get."
        }
        (false, true) => {
            "The search ran out of things to try; the picture shows where he could get."
        }
    };
    let cause = format!(
        "found no way to win{from} in {:.1} s and {} states, which does not prove that there is none. \
         The hero did not reach {}; he seemed nearest at {}. {advice}",
        took.as_secs_f32(),
        HumanCount(solver.progress().nodes),
        names.join(" or "),
        place(nearest),
    );
    FileError::at(level.text_file(), goal.map_or(1, |thing| thing.line), cause)
}
