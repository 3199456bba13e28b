//! The app layer with no window: players' input, widgets, saves, and an arcade's menus.

mod driver;
mod input;
mod menus;
mod reloading;
mod saves;
mod sounds;
mod sync;
mod widgets;
