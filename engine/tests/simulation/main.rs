//! The world with no display or device: queries, pairs, observers, movement, clones and memory.

mod attached;
mod combat;
mod crowds;
mod determinism;
mod hooks;
mod index;
mod input;
mod memory;
mod movement;
mod pinned;
mod population;
mod pushing;
mod random_scenes;
mod rewind;
mod scene;
mod shapes;
mod solids;
