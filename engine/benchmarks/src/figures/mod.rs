//! Figures that have no peer: the engine against itself, or against the obvious way.

mod crowds;
mod drawing;
#[cfg(feature = "game")]
mod editor;
mod grids;
mod large_maps;
#[cfg(feature = "game")]
mod level;
mod map_loading;
mod observers;
mod placement;
#[cfg(feature = "game")]
mod play;

use crate::race::{least, time};

/// Short work is done again and again for about this many nanoseconds in each round.
const ROUND: f64 = 2e6;

/// A line of text for each figure.
pub fn run() -> Vec<String> {
    let mut lines = vec![large_maps::frame()];
    lines.extend(map_loading::run());
    lines.extend([50, 90, 99].map(placement::run));
    lines.extend([1000, 100_000].into_iter().flat_map(drawing::worlds));
    lines.extend([100, 100_000].map(drawing::all_in_view));
    lines.extend([1, 10_000].map(drawing::text));
    lines.extend([4, 400].map(drawing::lights));
    lines.extend([100, 100_000].map(drawing::particles));
    lines.extend([drawing::dirt(), drawing::image()]);
    lines.extend([10, 10_000].map(drawing::long_sheet));
    lines.extend([10, 10_000].map(drawing::many_sheets));
    lines.extend([32, 1000].into_iter().flat_map(grids::run));
    lines.extend([100, 100_000].into_iter().flat_map(observers::run));
    lines.extend([500, 5000].map(crowds::run));
    #[cfg(feature = "game")]
    {
        lines.extend([level::zoo(), level::start_up(), level::title(), level::effects()]);
        lines.extend(level::campaign_frames());
        lines.extend([10, 316].map(play::crowded_view));
        lines.extend([play::checkpoints(), play::spelling()]);
        lines.extend([(40, 17, 0), (1000, 200, 0), (1000, 200, 2)].map(editor::stroke));
        lines.extend([(40, 17), (1000, 200)].map(editor::playtest));
    }
    lines
}

/// A line that gives the least time of some work, in the unit that suits it.
fn figure(what: String, mut work: impl FnMut()) -> String {
    work();
    let repeats = (ROUND / time(&mut work).max(1.0)).clamp(1.0, 1000.0) as u32;
    let [ns] = least(3, [&mut || (0..repeats).for_each(|_| work())]);
    match ns / f64::from(repeats) / 1e3 {
        us if us < 1e3 => format!("{what}: {us:.1} us"),
        us => format!("{what}: {:.2} ms", us / 1e3),
    }
}
