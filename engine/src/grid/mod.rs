//! Layers of cells, and ways to place things on them and to get across them.
//!
//! | To | Use |
//! |---|---|
//! | Keep and combine layers | [`Grid`] |
//! | Find a cell near a place | [`Snail`], [`Diamond`] |
//! | Place things by a text | [`Sentence`] |
//! | Place things by chance | [`Grid::picks`] |
//! | See what is connected | [`Grid::flood`], [`Grid::regions`] |
//! | Start two players apart | [`Grid::two_starts`] |
//! | Find a way | [`Grid::route`], [`Grid::route_by`] |
//! | Find one from everywhere | [`FlowField`] |
//!
//! All of it is done in a fixed order and with no trigonometry, so every platform gets the same results.

mod chance;
mod flow;
mod layer;
mod regions;
mod rings;
mod route;
mod sentence;
mod size;
mod starts;

pub use self::flow::FlowField;
pub use self::layer::Grid;
pub use self::regions::{Region, Regions};
pub use self::rings::{Diamond, Snail};
pub use self::route::{Moves, Route};
pub use self::sentence::Sentence;
pub use self::size::GridSize;
