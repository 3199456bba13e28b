//! Swarms: how their members fly and what they meet, in clones, in the hash and on many threads.

mod crowds;
mod flight;
mod scene;
mod sprites;
mod state;
mod storm;
mod walls;
