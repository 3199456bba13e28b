//! The art and sounds of the engine's examples, which lie inside the engine's crate, and the copies
//! of a few of them that the tutorial's crate has.

use std::path::Path;

use anyhow::Result;

use crate::{Baked, Job, audio, scenery, sprites};

/// Both are relative to the `assets` folder.
const EXAMPLES: &str = "../engine/examples/assets";
const TUTORIAL: &str = "../docs/tutorial/assets";
const IN_TUTORIAL: [&str; 9] = [
    "music/hill.ogg",
    "sheets/fox.png",
    "sheets/fox.json",
    "sheets/coin.png",
    "sheets/coin.json",
    "sheets/gate.png",
    "sheets/gate.json",
    "sheets/tiles.png",
    "sounds/coin.ogg",
];

/// Bakes them all, in the game's palette, if the job wants `examples`.
pub fn bake(job: &Job) -> Result<Vec<Baked>> {
    if !job.wants("examples", "examples") {
        return Ok(Vec::new());
    }
    let mut all = Job::new(&job.assets, &[])?;
    all.assets.push(EXAMPLES);
    all.baked.push(EXAMPLES);
    let mut files = Vec::new();
    for part in [sprites::bake, scenery::bake, audio::bake] {
        for Baked { path, bytes } in part(&all)? {
            if IN_TUTORIAL.iter().any(|wanted| path == Path::new(wanted)) {
                files.push(Baked { path: Path::new(TUTORIAL).join(&path), bytes: bytes.clone() });
            }
            files.push(Baked { path: Path::new(EXAMPLES).join(path), bytes });
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::testing::assert_fresh;

    #[test]
    fn the_baked_files_of_the_examples_match_their_sources() {
        assert!(assert_fresh("examples", bake).len() > IN_TUTORIAL.len());
    }
}
