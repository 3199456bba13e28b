//! Layers, and the matrix that says which of them meet.

mod layers;
mod matrix;

pub use layers::{Layer, Layers};
pub use matrix::CollisionMatrix;
