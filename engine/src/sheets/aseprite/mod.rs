//! Aseprite's own files.
//!
//! `aseprite_loader` reads each chunk. Its loader of whole files is not used: that takes no account
//! of a cel's opacity, hidden groups or tilemaps, and can neither be held to a limit nor kept from panics.

mod blend;
mod document;
mod flatten;

pub(super) use document::Document;
