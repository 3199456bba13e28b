//! Effects and tunes from the sources under `assets/src/sounds` and `assets/src/music`.
//! `docs/sound.md` gives their form.

mod curve;
mod effect;
mod encode;
mod filter;
mod layer;
mod level;
mod mixdown;
mod score;
mod source;
mod space;
mod synth;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Baked, Job};
use score::Score;
use source::Source;

/// Bakes the effects and tunes that the job wants.
pub fn bake(job: &Job) -> Result<Vec<Baked>> {
    let mut files = effects(job)?;
    files.extend(tunes(job)?);
    Ok(files)
}

fn wants(job: &Job, folder: &str, name: &str) -> bool {
    job.wants("audio", name) || job.wants("audio", folder)
}

fn effects(job: &Job) -> Result<Vec<Baked>> {
    // One source holds many effects, so all are read even to find one by name.
    let (mut files, mut names) = (Vec::new(), BTreeSet::new());
    for path in sources(&job.assets.join("src/sounds"))? {
        let source = Source::read(&path)?;
        for effect in effect::parse(&source)? {
            source.blame(effect.line, || {
                let name = &effect.name;
                ensure!(names.insert(name.clone()), "there is already a sound called `{name}`");
                if wants(job, "sounds", name) {
                    let samples = [effect.render()?];
                    let path = format!("sounds/{name}.ogg");
                    files.push(file(job, path, &samples, effect.rate, encode::EFFECT_QUALITY)?);
                }
                Ok(())
            })?;
        }
    }
    Ok(files)
}

fn tunes(job: &Job) -> Result<Vec<Baked>> {
    let mut files = Vec::new();
    for path in sources(&job.assets.join("src/music"))? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if wants(job, "music", &name) {
            let source = Source::read(&path)?;
            let score = Score::parse(&source)?;
            let mix = source.blame(1, || mixdown::render(&score))?;
            let path = format!("music/{name}.ogg");
            files.push(file(job, path, &mix, mixdown::RATE, encode::TUNE_QUALITY)?);
            // Only the game has such a folder.
            if job.baked.join("music-web").is_dir() {
                let mono = mix[0].iter().zip(&mix[1]).map(|(left, right)| (left + right) / 2.0);
                let (path, mono) = (format!("music-web/{name}.ogg"), [mono.collect()]);
                files.push(file(job, path, &mono, mixdown::RATE, encode::WEB_TUNE_QUALITY)?);
            }
        }
    }
    Ok(files)
}

fn file(job: &Job, path: String, mix: &[Vec<f32>], rate: u32, quality: f32) -> Result<Baked> {
    let bytes = encode::ogg(mix, rate, quality, fs::read(job.baked.join(&path)).ok())?;
    Ok(Baked { path: path.into(), bytes })
}

/// The text files in a folder, in order of name.
fn sources(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()));
    let mut paths = entries?.map(|entry| Ok(entry?.path())).collect::<Result<BTreeSet<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")));
    Ok(paths)
}
