//! Figures of the game's own levels.

use std::hint::black_box;
use std::path::Path;

use bb_engine::app::App;
use bb_engine::audio::Audio;
use bb_engine::prelude::*;
use hbf::assets::{Assets, MAPS};
use hbf::level::{Level, campaign};
use hbf::play::{Play, Recording};
use hbf::screens::{self, Programme};
use hbf::view::{self, View};

use crate::race::{least, time};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const TICKS: u32 = 600;

fn level(name: &str) -> Level {
    Level::open(&Path::new(ROOT).join("maps").join(name)).expect("the game's levels are sound")
}

/// The names of a folder's files that have this ending, without it.
fn stems(folder: &str, ending: &str) -> Vec<String> {
    let files = Path::new(ROOT).join(folder).read_dir().expect("the assets are there");
    let names = files.filter_map(|file| file.ok()?.file_name().into_string().ok());
    names.filter_map(|name| Some(name.strip_suffix(ending)?.to_owned())).collect()
}

/// Ten seconds of the level that has every kind, against as many clones of its world half way through.
pub fn zoo() -> String {
    let start = Play::new(&level("zoo.tmx"), 0);
    let played = |ticks| {
        let mut play = start.clone();
        (0..ticks).for_each(|_| play.step(Buttons::NONE));
        play
    };
    let world = played(TICKS / 2).world;
    let mut clone = || (0..TICKS).for_each(|_| drop(black_box(world.clone())));
    let times = least(20, [&mut || drop(black_box(played(TICKS))), &mut clone]);
    let [tick, clone] = times.map(|ns| ns / f64::from(TICKS) / 1e3);
    format!(
        "the zoo, {} sprites: a tick {tick:.1} us ({:.0} a second), a clone made and dropped \
         {clone:.1} us ({:.2} ticks)",
        world.count(),
        1e6 / tick,
        clone / tick
    )
}

/// From nothing to the first frame of the first level, listed and ready for the GPU.
pub fn start_up() -> String {
    let sheets = stems("assets/sheets", ".json");
    let first_frame = |sheets: &[String]| {
        let mut list = view::draw_list();
        for name in sheets {
            let sheet = list.sheets.get(name);
            list.sheets.prefetch(sheet);
        }
        let level = level("01-meadow.tmx");
        let play = Play::new(&level, 0);
        let view = View::new(&level, &play, &mut list.sheets).expect("the game's art is sound");
        view.draw(&play, &hbf::rules::buttons::controls(), &mut list);
        list.sheets.usage()
    };
    let (mut lazy, mut eager) = Default::default();
    let works: [&mut dyn FnMut(); 2] =
        [&mut || lazy = first_frame(&[]), &mut || eager = first_frame(&sheets)];
    let [lazy_ms, eager_ms] = least(10, works).map(|ns| ns / 1e6);
    format!(
        "start-up: {lazy_ms:.1} ms and {} KiB in {} images on demand, {eager_ms:.1} ms and {} KiB in {} \
         with every sheet first",
        lazy.bytes >> 10,
        lazy.decoded,
        eager.bytes >> 10,
        eager.decoded
    )
}

fn app(programme: Programme) -> App {
    screens::app(programme).expect("the game's art is sound")
}

/// Decodes every effect, and returns the milliseconds that each took.
fn warm_up(audio: &mut Audio) -> Vec<f64> {
    let effects = stems("assets/sounds", ".ogg");
    effects.iter().map(|name| time(|| audio.prefetch(name)) / 1e6).collect()
}

/// What a frame gains when it plays an effect for the first time.
pub fn effects() -> String {
    let mut times = warm_up(&mut Audio::new(Assets).0);
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    format!("decoding one of {} effects: median {median:.1} ms, worst {worst:.1}", times.len())
}

fn frame(app: &mut App) {
    app.advance(1.0 / 60.0, &[]);
    black_box(app.draw().quad_count());
}

/// From nothing to the title's first frame, listed and ready for the GPU.
pub fn title() -> String {
    let [ns] = least(5, [&mut || frame(&mut app(Programme::default()))]);
    format!("to the title: {:.1} ms", ns / 1e6)
}

/// Each frame of each level's route through all its gems: a tick, rewind's record, and the draw list.
pub fn campaign_frames() -> impl Iterator<Item = String> {
    campaign::files().into_iter().map(|file| {
        let route = Path::new("solutions").join(file).with_extension("gems.replay");
        let replay = Recording::load(&MAPS, &route).expect("each level has one");
        let mut times = vec![f64::INFINITY; replay.replay.ticks().count()];
        for _ in 0..3 {
            let (level, replay) = (Some(level(&file.to_string_lossy())), Some(replay.clone()));
            let programme = Programme { level, replay, ..Programme::default() };
            let mut app = app(programme);
            warm_up(&mut app.context_mut().audio);
            times.iter_mut().for_each(|best| *best = best.min(time(|| frame(&mut app)) / 1e6));
        }
        // The first frame decodes the theme, behind the closed iris.
        let first = times.remove(0);
        times.sort_by(f64::total_cmp);
        let [median, most, worst] = [500, 990, 1000].map(|share| times[(times.len() - 1) * share / 1000]);
        format!(
            "a frame of {}: median {median:.2} ms, 99% within {most:.2}, worst {worst:.2}, the first {first:.1}",
            file.display()
        )
    })
}
