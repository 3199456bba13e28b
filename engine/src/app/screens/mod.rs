//! Scenes that are ready made.

mod any_key;
mod dialogue;
#[cfg(feature = "netplay")]
mod lobby;
mod menu;
mod options;
mod rebinding;

pub use self::any_key::PressAnyKey;
pub use self::dialogue::Dialogue;
pub use self::menu::Menu;
pub use self::options::Options;
pub use self::rebinding::Rebinding;

/// A browser has its own window, and nothing to quit to.
const IN_BROWSER: bool = cfg!(target_family = "wasm");
