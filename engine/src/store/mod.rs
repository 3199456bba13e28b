//! What is kept between runs of a game: its settings, and saves of its own types.
//!
//! Each is a versioned file that is replaced whole, on the disk or in a browser's storage. Nothing
//! here fails: what goes wrong becomes a notice for the player, and play goes on.
//!
//! ```
//! use bb_engine::store::{Folders, Save, Store};
//! use bb_engine::time::Ticks;
//!
//! #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
//! struct Best(Option<Ticks>);
//!
//! impl Save for Best {
//!     const NAME: &str = "best";
//! }
//!
//! let home = tempfile::tempdir()?;
//! let mut store = Store::open(Folders::within(home.path()));
//! store.get_mut::<Best>().0 = Some(Ticks(300));
//! store.save();
//! assert_eq!(Store::open(Folders::within(home.path())).get::<Best>().0, Some(Ticks(300)));
//! # Ok::<(), std::io::Error>(())
//! ```

mod bindings;
mod document;
pub mod entries;
mod file;
mod save;
mod setting;
mod settings;
mod user_files;

use std::any::Any;
use std::path::{Path, PathBuf};

pub use self::document::{Document, Faults, Newer};
use self::file::Kept;
pub use self::save::{OldSave, Save};
pub(crate) use self::setting::{Kind, Spec};
pub use self::setting::{Setting, SettingValue};
pub use self::settings::Settings;
pub use self::user_files::UserFiles;
use crate::backend::storage;

/// A save that has failed is tried again after this many seconds.
const RETRY_AFTER: f64 = 1.0;

/// Where the player's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Holds `settings.toml`.
    pub config: PathBuf,
    /// Holds the saves.
    pub data: PathBuf,
}

impl Folders {
    /// The platform's folders for the game of this name, if the user has a home. The variable
    /// `FOX_RUN_HOME`, for the name `fox-run`, puts everything in the folder that it names instead.
    pub fn find(name: &str) -> Option<Self> {
        let folders = storage::folders(name, &Self::variable(name));
        folders.map(|[config, data]| Self { config, data })
    }

    /// Everything in one folder, which need not exist yet.
    pub fn within(home: &Path) -> Self {
        Self { config: home.into(), data: home.into() }
    }

    pub(crate) fn variable(name: &str) -> String {
        name.to_uppercase().replace(|letter: char| !letter.is_alphanumeric(), "_") + "_HOME"
    }
}

/// A game's documents, one of each type. Each is read when it is first asked for.
pub struct Store {
    folders: Option<Folders>,
    documents: boxcar::Vec<Box<dyn AnyKept>>,
    /// The seconds that [`Self::keep_saved`] has let pass since failed saves were last due.
    waited: f64,
}

trait AnyKept: Any {
    fn save(&mut self, retries: bool);
    fn notices(&mut self) -> &mut Vec<String>;
}

impl<D: Document> AnyKept for Kept<D> {
    fn save(&mut self, retries: bool) {
        self.save(retries);
    }

    fn notices(&mut self) -> &mut Vec<String> {
        &mut self.notices
    }
}

impl Store {
    /// With no folders, nothing outlasts the store.
    pub fn open(folders: impl Into<Option<Folders>>) -> Self {
        Self { folders: folders.into(), documents: boxcar::Vec::new(), waited: 0.0 }
    }

    /// Where it keeps its files.
    pub fn folders(&self) -> Option<&Folders> {
        self.folders.as_ref()
    }

    /// A document, which is its default if it has no file.
    pub fn get<D: Document + Default>(&self) -> &D {
        self.get_or(D::default)
    }

    /// A document, to change. It is written by the next [`save`](Self::save).
    pub fn get_mut<D: Document + Default>(&mut self) -> &mut D {
        self.get_mut_or(D::default)
    }

    /// As [`Self::get`], for one whose default the game makes, such as its [`Settings`].
    pub fn get_or<D: Document>(&self, usual: impl FnOnce() -> D) -> &D {
        let kept: &dyn Any = &*self.documents[self.place_of(usual)];
        &kept.downcast_ref::<Kept<D>>().expect("it was found by its type").document
    }

    /// As [`Self::get_mut`], for such a one.
    pub fn get_mut_or<D: Document>(&mut self, usual: impl FnOnce() -> D) -> &mut D {
        let at = self.place_of(usual);
        let kept: &mut dyn Any = &mut **self.documents.get_mut(at).expect("it has been opened");
        kept.downcast_mut::<Kept<D>>().expect("it was found by its type").lend()
    }

    fn place_of<D: Document>(&self, usual: impl FnOnce() -> D) -> usize {
        let found = self.documents.iter().find(|kept| (&**kept.1 as &dyn Any).is::<Kept<D>>());
        found.map(|kept| kept.0).unwrap_or_else(|| {
            let folder = self.folders().map(|it| if D::IS_CONFIG { &it.config } else { &it.data });
            self.documents.push(Box::new(Kept::open(folder.cloned(), usual())))
        })
    }

    /// Writes what has changed, merged with what another copy of the game has written meanwhile.
    /// What cannot be written is tried again by the next call.
    pub fn save(&mut self) {
        self.each(|kept| kept.save(true));
    }

    /// Call it in each frame, with the time that has passed. It saves each change as it is made,
    /// and tries a save that has failed again until it goes through.
    pub fn keep_saved(&mut self, seconds: f64) {
        self.waited += seconds;
        let is_due = self.waited >= RETRY_AFTER;
        if is_due {
            self.waited = 0.0;
        }
        self.each(|kept| kept.save(is_due));
    }

    /// What the player has not yet been told.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = storage::user::take_notices();
        self.each(|kept| notices.append(kept.notices()));
        notices
    }

    fn each(&mut self, mut visit: impl FnMut(&mut dyn AnyKept)) {
        for at in 0..self.documents.count() {
            self.documents.get_mut(at).into_iter().for_each(|kept| visit(&mut **kept));
        }
    }
}
