//! Enemies and hazards, one file each, and the habits that they share.

mod habits;
pub mod mummy;
pub mod spike;
