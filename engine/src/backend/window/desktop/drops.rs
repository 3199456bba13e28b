//! The files that miniquad has seen dropped on the window.

use std::path::PathBuf;

use macroquad::miniquad::window;

#[derive(Default)]
pub(super) struct Drops {
    last: Vec<PathBuf>,
}

impl Drops {
    /// Those since the last call.
    pub(super) fn take(&mut self) -> Vec<PathBuf> {
        if !cfg!(windows) {
            let files = macroquad::input::get_dropped_files();
            return files.into_iter().filter_map(|file| file.path).collect();
        }
        // There miniquad keeps the last drop, and does not tell of it.
        let now =
            Vec::from_iter((0..window::dropped_file_count()).flat_map(window::dropped_file_path));
        if std::mem::replace(&mut self.last, now.clone()) == now { Vec::new() } else { now }
    }
}
