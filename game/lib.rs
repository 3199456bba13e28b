//! Hero of Bubble Falls, a platformer on the BB engine.
//!
//! [`rules`] is the shared vocabulary. The hero, the enemies, the bosses and the elements are written in it, and
//! the [`registry`] lists them. A [`level`] places them, [`play`] runs it, and [`view`] shows and sounds it. The
//! [`solver`] wins levels, the [`generator`] makes them, and [`authoring`] writes and checks them. The
//! [`editor`] paints them, and the [`store`] keeps progress. [`screens`] and [`cli`] put it all in a window and on the
//! command line.

// These macros panic on a stream that has been closed. `backend::report` does not.
#![deny(clippy::print_stderr, clippy::print_stdout)]
// `pub` is for what the tests and tools can reach, some of which a browser's build leaves out.
#![cfg_attr(not(target_family = "wasm"), warn(unreachable_pub))]

pub mod assets;
pub mod authoring;
mod bosses;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod editor;
mod elements;
mod enemies;
pub mod generator;
mod hero;
pub mod level;
#[cfg(target_family = "wasm")]
pub mod page;
pub mod play;
pub mod registry;
pub mod rules;
pub mod screens;
pub mod settings;
pub mod solver;
pub mod store;
pub mod view;

#[cfg(doctest)]
#[doc = include_str!("../docs/app.md")]
struct AppPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/arcade.md")]
struct ArcadePage;

#[cfg(doctest)]
#[doc = include_str!("../docs/input.md")]
struct InputPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/engine.md")]
struct WorldPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/platformer.md")]
struct PlatformerPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/combat.md")]
struct CombatPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/swarms.md")]
struct SwarmsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/grids.md")]
struct GridsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/drawing.md")]
struct DrawingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/looks.md")]
struct LooksPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/sound.md")]
struct SoundPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/terrain.md")]
struct TerrainPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/maps.md")]
struct MapsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
struct RecipesPage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
