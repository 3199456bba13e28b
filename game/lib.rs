//! Hero of Bubble Falls.

pub mod view;
