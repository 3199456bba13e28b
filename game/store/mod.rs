//! What is kept between runs of the game: progress and settings, each a TOML file with a version.
//!
//! Nothing here fails. What goes wrong becomes a notice for the player, and play goes on.
//!
//! ```
//! use hbf::store::{Folders, Store};
//!
//! let home = tempfile::tempdir()?;
//! let mut store = Store::open(Folders::within(home.path()));
//! store.settings.blood = false;
//! store.save();
//! assert!(!Store::open(Folders::within(home.path())).settings.blood);
//! assert!(store.take_notices().is_empty());
//! # Ok::<(), std::io::Error>(())
//! ```

mod bindings;
mod document;
mod entries;
mod medium;
mod progress;
mod settings;

use std::path::{Path, PathBuf};

pub use self::bindings::{Bindings, Device, Refusal, SLOTS, name_of};
use self::document::Kept;
pub use self::progress::{Progress, Record, Time};
pub use self::settings::Settings;

/// A save that has failed is tried again after this many seconds.
const RETRY_AFTER: f64 = 1.0;

/// Where the player's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Holds `settings.toml`.
    pub config: PathBuf,
    /// Holds `progress.toml`, and the player's own maps in `levels`.
    pub data: PathBuf,
}

impl Folders {
    /// The folder that `HBF_HOME` names, or else the platform's, if the user has a home.
    pub fn find() -> Option<Self> {
        medium::folders().map(|[config, data]| Self { config, data })
    }

    /// Everything in one folder, which need not exist yet.
    pub fn within(home: &Path) -> Self {
        Self { config: home.into(), data: home.into() }
    }
}

/// The player's progress and settings. Change them, and then [`save`](Self::save).
pub struct Store {
    /// What has been won.
    pub progress: Progress,
    /// The options.
    pub settings: Settings,
    files: Option<(Kept<Progress>, Kept<Settings>)>,
    levels: Option<PathBuf>,
    notices: Vec<String>,
    /// The seconds that [`Self::keep_saved`] has let pass since failed saves were last due.
    waited: f64,
}

impl Store {
    /// Reads what is there, and writes only to mend a damaged file. With no folders, nothing is kept.
    pub fn open(folders: impl Into<Option<Folders>>) -> Self {
        let (progress, settings) = Default::default();
        let mut store = Self {
            progress,
            settings,
            files: None,
            levels: None,
            notices: Vec::new(),
            waited: 0.0,
        };
        let Some(Folders { config, data }) = folders.into() else {
            store
                .notices
                .push("Nothing will be saved: there is no home folder. Set HBF_HOME.".into());
            return store;
        };
        let progress = Kept::<Progress>::open(&data, &mut store.notices);
        let settings = Kept::<Settings>::open(&config, &mut store.notices);
        (store.progress, store.settings) = (progress.saved().clone(), settings.saved().clone());
        (store.files, store.levels) = (Some((progress, settings)), Some(data.join("levels")));
        store
    }

    /// Writes what has changed, merged with what another copy of the game has written meanwhile.
    /// What cannot be written is tried again by the next call.
    pub fn save(&mut self) {
        self.save_those(|_| true);
    }

    /// Call it in each frame, with the time that has passed. It saves each change as it is made,
    /// and tries a save that has failed again until it goes through.
    pub fn keep_saved(&mut self, seconds: f64) {
        self.waited += seconds;
        let is_due = self.waited >= RETRY_AFTER;
        if is_due {
            self.waited = 0.0;
        }
        self.save_those(|is_failing| is_due || !is_failing);
    }

    fn save_those(&mut self, wanted: impl Fn(bool) -> bool) {
        let Some((progress, settings)) = &mut self.files else { return };
        if wanted(progress.is_failing())
            && let Some(merged) = progress.save(&self.progress, &mut self.notices)
        {
            self.progress = merged;
        }
        if wanted(settings.is_failing()) {
            // The other copy's settings stay on disk, but must not change this one's window or keys.
            settings.save(&self.settings, &mut self.notices);
        }
    }

    /// The folder of the player's own maps.
    pub fn levels_folder(&self) -> Option<&Path> {
        self.levels.as_deref()
    }

    /// What the player has not yet been told.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
