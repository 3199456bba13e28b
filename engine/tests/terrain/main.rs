//! Destructible terrain: against a plain bitmap, under bodies, and drawn.

mod bitmap;
mod drawing;
mod sharing;
mod walking;
mod world;
