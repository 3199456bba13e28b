//! The workloads on which the engine is measured, each side by side with the crates that do the same.
//!
//! Every workload checks that its contenders give equal answers, and panics if they do not.

pub mod bodies;
pub mod chart;
pub mod figures;
pub mod race;
pub mod rays;
pub mod spatial;
#[cfg(feature = "window")]
pub mod submit;
pub mod swarm;
pub mod terrain;
pub mod upkeep;
