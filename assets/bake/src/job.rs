//! What a run is asked to bake, and the files that come of it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Palette;

/// One run of the baker.
pub struct Job {
    /// The `assets` folder.
    pub assets: PathBuf,
    /// Where the files that were last baked from its sources lie.
    pub baked: PathBuf,
    /// The colours of `src/palette.txt`.
    pub palette: Palette,
    names: Vec<String>,
}

impl Job {
    /// A job for the given parts and asset names, or for everything if there are none.
    pub fn new(assets: &Path, names: &[String]) -> Result<Self> {
        let palette = Palette::load(&assets.join("src/palette.txt"))?;
        Ok(Self { assets: assets.into(), baked: assets.into(), palette, names: names.to_vec() })
    }

    /// Whether the asset `name`, which belongs to `part`, was asked for.
    pub fn wants(&self, part: &str, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|asked| asked == part || asked == name)
    }
}

/// A finished file that has not been written yet.
pub struct Baked {
    /// Where it belongs, relative to the `assets` folder.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Baked {
    /// Whether the file on disk is missing or different.
    pub fn is_stale(&self, assets: &Path) -> bool {
        !fs::read(assets.join(&self.path)).is_ok_and(|on_disk| on_disk == self.bytes)
    }

    /// Writes the file, and the folders that lead to it.
    pub fn write(&self, assets: &Path) -> Result<()> {
        Ok(bb_engine::files::write(assets.join(&self.path), &self.bytes)?)
    }
}

#[cfg(test)]
pub(crate) mod testing {
    use super::*;
    use crate::Bake;

    /// All the assets of this checkout.
    pub fn job() -> Job {
        Job::new(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), &[]).unwrap()
    }

    /// Bakes a part, and gives its files, which must be those on disk.
    #[track_caller]
    pub fn assert_fresh(part: &str, bake: Bake) -> Vec<Baked> {
        let job = job();
        let files = bake(&job).unwrap();
        assert!(!files.is_empty(), "`{part}` bakes nothing");
        let stale = files.iter().filter(|file| file.is_stale(&job.assets));
        let stale = Vec::from_iter(stale.map(|file| &file.path));
        assert!(stale.is_empty(), "run `cargo run -p hbf-bake -- {part}` to refresh {stale:?}");
        files
    }
}
