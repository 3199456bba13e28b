//! Darkness, and the lights in it.

mod source;

pub use self::source::Light;
