//! The game with no display or sound card: its rules, its files and its command line.

mod balls;
mod black_holes;
mod bombs;
mod bubbles;
mod campaign;
mod colors;
mod command_line;
mod grass;
mod gravity;
mod hero;
mod hud;
mod lasers;
mod levels;
mod machines;
mod mummies;
mod organic;
mod pick_ups;
mod platforms;
mod progress;
mod rewind;
mod scene;
mod soak;
mod spikes;
mod springs;
mod trap_doors;
mod view;
