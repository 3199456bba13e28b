//! What the fuzz targets share.

pub mod faults;
pub mod levels;
pub mod maps;
pub mod mutate;
pub mod sheets;
