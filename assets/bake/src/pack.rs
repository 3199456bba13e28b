//! The pictures and sounds of the example pack, as the plain files that an author would have.

use std::path::Path;

use anyhow::Result;

use crate::{Baked, Job, audio, scenery, sprites};

/// Both are relative to the `assets` folder.
const SOURCES: &str = "packs/lantern-hill";
const PACK: &str = "../maps/lantern-hill";

/// Bakes them, in the game's palette, if the job wants `pack`. The pack has its own grids, so no JSON is kept.
pub fn bake(job: &Job) -> Result<Vec<Baked>> {
    if !job.wants("pack", "pack") {
        return Ok(Vec::new());
    }
    let mut all = Job::new(&job.assets, &[])?;
    (all.assets, all.baked) = (job.assets.join(SOURCES), job.assets.join(PACK));
    let mut files = Vec::new();
    for part in [sprites::bake, scenery::bake, audio::bake] {
        let plain =
            part(&all)?.into_iter().filter(|it| it.path.extension() != Some("json".as_ref()));
        files.extend(plain.map(|it| Baked { path: Path::new(PACK).join(it.path), ..it }));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::testing::assert_fresh;

    #[test]
    fn the_baked_files_of_the_example_pack_match_their_sources() {
        assert_fresh("pack", bake);
    }
}
