//! What level authors use: `new`, `convert`, `check` and the files for Tiled.

mod checking;
mod in_ldtk;
mod in_tiled;
mod looks;
mod own_maps;
mod pictures;
mod places;
mod renewing;
mod round_trips;
mod sheets;
mod writing;

use std::fs;
use std::path::PathBuf;

use hbf::level::Level;

use crate::command_line::Desk;

impl Desk {
    pub fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    /// Changes a file's text, which must hold `from`.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        fs::write(self.at(name), self.read(name).replacen(from, to, 1)).unwrap();
    }

    #[track_caller]
    pub fn level(&self, name: &str) -> Level {
        Level::open(&self.at(name)).unwrap()
    }

    /// Runs a command that must succeed, and gives its messages.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let said = self.hbf(words);
        assert_eq!(said.status, 0, "{}", said.err);
        said.err
    }

    /// Runs a command that must fail on its input, and gives its messages.
    #[track_caller]
    pub fn refused(&self, words: &str) -> String {
        let said = self.hbf(words);
        assert_eq!(said.status, 1, "{}", said.err);
        said.err
    }
}
