//! The game with no display or sound card: its rules, its files and its command line.

mod bubbles;
mod command_line;
mod gravity;
mod hero;
mod lasers;
mod levels;
mod machines;
mod mummies;
mod progress;
mod scene;
mod spikes;
mod springs;
