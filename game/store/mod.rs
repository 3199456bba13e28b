//! What this game keeps in the engine's [store](bb_engine::store): progress, ghosts, timed runs, and
//! the player's own levels.
//!
//! ```
//! use bb_engine::store::{Folders, Store};
//! use hbf::store::{Progress, Record, Time};
//!
//! let home = tempfile::tempdir()?;
//! let mut store = Store::open(Folders::within(home.path()));
//! let win = Record::new(Time { ticks: 900, assist: false, rewind: false }, 0, [].into());
//! store.get_mut::<Progress>().add("01-meadow", &win);
//! store.save();
//! assert_eq!(Store::open(Folders::within(home.path())).get::<Progress>().of("01-meadow"), Some(&win));
//! # Ok::<(), std::io::Error>(())
//! ```

mod drafts;
mod my_levels;
mod progress;
mod rows;
mod speedruns;
mod standing;
mod wins;

pub use self::drafts::{Draft, Drafts};
pub use self::my_levels::MyLevels;
pub use self::progress::{Progress, Record, Time};
pub use self::speedruns::{Speedrun, Speedruns, Split};
pub use self::standing::{Lock, Standing};
pub use self::wins::Wins;

/// What its folders are called.
pub(crate) const NAME: &str = "hbf";
