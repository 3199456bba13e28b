//! Sprite sheets from the pixel sources under `assets/src/sprites`. `docs/art.md` gives their form.

mod layers;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::{Baked, Job, Sheet};

pub use source::parse;

/// Bakes the sprites that the job wants.
pub fn bake(job: &Job) -> Result<Vec<Baked>> {
    let mut files = Vec::new();
    for sheet in load(job)? {
        files.extend(sheet.bake(&job.palette)?);
    }
    Ok(files)
}

/// Reads the sprites that the job wants, by their own name or their folder's, in order of name.
pub fn load(job: &Job) -> Result<Vec<Sheet>> {
    let mut sources = BTreeMap::new();
    find_sources(&job.assets.join("src/sprites"), &mut sources)?;
    let folder = |path: &Path| path.parent().map(stem).unwrap_or_default();
    sources
        .iter()
        .filter(|(name, path)| job.wants("sprites", name) || job.wants("sprites", &folder(path)))
        .map(|(_, path)| read(path, job))
        .collect()
}

/// Reads one pixel source.
pub fn read(path: &Path, job: &Job) -> Result<Sheet> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    parse(path, &text, &job.palette)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn find_sources(folder: &Path, found: &mut BTreeMap<String, PathBuf>) -> Result<()> {
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() {
            find_sources(&path, found)?;
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
            && let Some(twin) = found.insert(stem(&path), path.clone())
        {
            bail!("{} and {} would bake to the same sheet", twin.display(), path.display());
        }
    }
    Ok(())
}
