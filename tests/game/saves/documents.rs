//! The game's two files in a store, for the tests and the fuzzer.

use std::path::Path;

use bb_engine::store::{Folders, Settings, Store};
use hbf::settings;
use hbf::store::Progress;

/// A store that has read both.
pub fn open(home: impl AsRef<Path>) -> Store {
    let store = Store::open(Folders::within(home.as_ref()));
    _ = (store.progress(), store.settings());
    store
}

pub trait Documents {
    fn progress(&self) -> Progress;
    fn progress_mut(&mut self) -> &mut Progress;
    fn settings(&self) -> Settings;
    fn settings_mut(&mut self) -> &mut Settings;
}

impl Documents for Store {
    fn progress(&self) -> Progress {
        self.get::<Progress>().clone()
    }

    fn progress_mut(&mut self) -> &mut Progress {
        self.get_mut()
    }

    fn settings(&self) -> Settings {
        self.get_or(settings::usual).clone()
    }

    fn settings_mut(&mut self) -> &mut Settings {
        self.get_mut_or(settings::usual)
    }
}
