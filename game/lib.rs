//! Hero of Bubble Falls, a platformer on the BB engine.
//!
//! Imports point one way. [`rules`] is the shared vocabulary. The [`hero`], [`enemies`] and
//! [`elements`] are the kinds of the [`registry`]. A [`level`] places them, [`play`] runs it, and
//! [`view`] shows and sounds it. [`screens`] and [`cli`] put that in a window and on the command line.
//! The [`store`] keeps progress and settings.
//! [`authoring`] writes and checks levels, and makes the files that Tiled needs.

pub mod assets;
#[cfg(not(target_family = "wasm"))]
pub mod authoring;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod elements;
pub mod enemies;
pub mod generator;
pub mod harm;
pub mod hero;
pub mod level;
#[cfg(target_family = "wasm")]
pub mod page;
pub mod play;
pub mod registry;
pub mod rules;
pub mod screens;
pub mod solver;
pub mod store;
pub mod view;

#[cfg(doctest)]
#[doc = include_str!("../docs/engine.md")]
struct WorldPage;
