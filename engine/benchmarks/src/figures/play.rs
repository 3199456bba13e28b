//! The game away from its usual frame: a crowded level, a checkpoint, and a spelt level.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use hbf::assets::MAPS;
use hbf::generator::{Generator, Step};
use hbf::level::{Level, campaign};
use hbf::play::{Play, Recording};
use hbf::view::{self, View};

use super::figure;
use crate::race::time;

/// A view's share of a frame, in a dark level that is strewn with gems.
pub fn crowded_view(side: usize) -> String {
    let floor = format!("{}\n", "#".repeat(side * 3));
    let storey = format!("\n{}\n{floor}", "..$".repeat(side));
    let sketch = format!("dark = true\n---\n@\n{floor}{}", storey.repeat(side));
    let level = Level::from_sketch(&sketch, "gems.txt".as_ref()).expect("the sketch is sound");
    let (play, mut list) = (Play::new(&level, 0), view::draw_list());
    let mut view = View::new(&level, &play, &mut list.sheets).expect("the game's art is sound");
    let controls = hbf::rules::buttons::controls();
    figure(format!("the view of a dark level of {} sprites", play.world.count()), || {
        view.tick(&play);
        view.draw(&play, &controls, &mut list);
    })
}

/// The costliest tick of each route through a level's gems, which is one that tries a flag.
pub fn checkpoints() -> String {
    let worst_of = |file: &Path| {
        let route = Path::new("solutions").join(file).with_extension("gems.replay");
        let replay = Recording::load(&MAPS, &route).expect("each level has one").replay;
        let level = Level::load(Arc::new(MAPS.clone()), file).expect("the game's levels are sound");
        let mut times = vec![f64::INFINITY; replay.ticks().count()];
        for _ in 0..3 {
            let mut play = Play::new(&level, 0);
            for (best, held) in times.iter_mut().zip(replay.ticks()) {
                *best = best.min(time(|| play.step(held)) / 1e6);
            }
        }
        times.into_iter().fold(0.0, f64::max)
    };
    let mut times: Vec<_> = campaign::files().into_iter().map(worst_of).collect();
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    format!("a tick that saves: {median:.2} ms in the median level, {worst:.2} in the worst")
}

pub fn spelling() -> String {
    const SENTENCE: &str = "The quick brown fox jumps over the lazy dog";
    let mut generator = Generator::new(SENTENCE).expect("it has words");
    let ns = time(|| while let Step::Working = black_box(generator.advance()) {});
    format!("spelling \"{SENTENCE}\" on one thread: {:.0} ms", ns / 1e6)
}
