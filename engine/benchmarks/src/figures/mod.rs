//! Figures that have no peer: the engine against itself, or against the obvious way.

mod large_maps;
#[cfg(feature = "game")]
mod level;
mod placement;

/// A line of text for each figure.
pub fn run() -> Vec<String> {
    let mut lines = vec![large_maps::frame(), large_maps::loading()];
    lines.extend([50, 90, 99].map(placement::run));
    #[cfg(feature = "game")]
    {
        lines.extend([level::zoo(), level::start_up(), level::title(), level::effects()]);
        lines.extend(level::campaign_frames());
    }
    lines
}
