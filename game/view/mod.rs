//! What the player sees. Nothing here can change play.

pub mod scenery;
