//! The platformer controller, the `Jumper` on it, and the eight-way mover. Each scene is played in all
//! four gravities.

mod dashes;
mod eight_way;
mod jumper;
mod jumps;
mod ladders_and_water;
mod random;
mod rig;
mod walls;
