//! Each theme's file and generated sheets, from its one source in `assets/src/themes`.
//!
//! `docs/baking-themes.md` describes a source, and `docs/themes.md` what the game expects of it.

mod blocks;
mod brush;
mod cliffs;
mod clods;
mod drawn;
mod foliage;
mod ground;
mod hills;
mod layer;
mod mountains;
mod piece;
mod shapes;
mod sky;
mod strokes;
mod turf;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::{Baked, Canvas, Frame, Job, Play, Tag};

/// The start of the line that ends a theme's file in its source. With none, it is all recipes.
const RECIPES: &str = "# The recipes of its sheets";

/// The rest of the source. Each key of each table names a sheet, `THEME_key`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Recipe {
    masonry: BTreeMap<String, ground::Masonry>,
    turf: BTreeMap<String, turf::Turf>,
    plants: BTreeMap<String, foliage::Plants>,
    layer: BTreeMap<String, layer::Layer>,
    drawn: BTreeMap<String, drawn::Drawn>,
    dyed: BTreeMap<String, drawn::Dyed>,
    /// These two hold what strokes can `put`, and name no sheet.
    figures: BTreeMap<String, String>,
    pixels: BTreeMap<String, brush::Pictures>,
}

/// Bakes the themes that the job wants.
pub fn bake(job: &Job) -> Result<Vec<Baked>> {
    let folder = job.assets.join("src/themes");
    let mut files = Vec::new();
    for entry in
        fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        let theme = path.file_stem().unwrap_or_default().to_string_lossy();
        if path.extension().is_some_and(|ending| ending == "toml") && job.wants("themes", &theme) {
            let source = fs::read_to_string(&path).map_err(Into::into);
            let baked = source.and_then(|source| bake_theme(&theme, &source, job));
            files.extend(baked.with_context(|| path.display().to_string())?);
        }
    }
    Ok(files)
}

fn bake_theme(theme: &str, source: &str, job: &Job) -> Result<Vec<Baked>> {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (own, recipes) = source.split_at(source.find(RECIPES).unwrap_or(0));
    // Empty lines stand in for the theme's, so that a fault is told on its line.
    let recipe: Recipe = toml::from_str(&("\n".repeat(own.lines().count()) + recipes))?;
    let name = |part| format!("{theme}_{part}");
    let easel = strokes::Easel::new(&recipe.figures, &recipe.pixels);
    let sheets = (recipe.masonry.iter().map(|(part, it)| it.sheet(name(part))))
        .chain(recipe.turf.iter().map(|(part, it)| it.sheet(name(part))))
        .chain(recipe.plants.iter().map(|(part, it)| it.sheet(name(part))))
        .map(Ok)
        .chain(recipe.layer.iter().map(|(part, it)| it.sheet(name(part), easel)))
        .chain(recipe.drawn.iter().map(|(part, it)| it.sheet(name(part), easel)))
        .chain(recipe.dyed.iter().map(|(part, it)| it.sheet(name(part), job)));
    let bytes = format!("{}\n", own.trim_end()).into();
    let file = Baked { path: format!("themes/{theme}.toml").into(), bytes };
    let mut files = Vec::from_iter((!own.is_empty()).then_some(file));
    for sheet in sheets {
        let sheet = sheet?;
        files.extend(sheet.bake(&job.palette).with_context(|| sheet.name.clone())?);
    }
    Ok(files)
}

/// The side of a tile in pixels.
const TILE: i32 = 16;
/// How long a frame of generated art shows.
const FRAME_MILLIS: u32 = 110;

fn tag(name: impl Into<String>, frames: impl IntoIterator<Item = Canvas>) -> Tag {
    let frames = frames.into_iter().map(|canvas| Frame { canvas, millis: FRAME_MILLIS }).collect();
    Tag { name: name.into(), play: Play::Loop, frames }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::testing::{assert_fresh, job};

    #[test]
    fn the_baked_themes_match_their_recipes() {
        assert_fresh("themes", bake);
    }

    #[test]
    fn a_source_saved_on_windows_bakes_the_same() {
        let clean = format!("name = 'A'\n{RECIPES}\n[layer.sky]\nseed = 1\nsize = [2, 2]\n");
        let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let [clean, saved] = [clean, saved].map(|source| {
            let files = bake_theme("a", &source, &job()).unwrap();
            Vec::from_iter(files.into_iter().map(|file| (file.path, file.bytes)))
        });
        assert_eq!((saved.len(), saved), (3, clean));
    }

    #[test]
    fn a_recipe_that_can_give_no_picture_is_refused_with_its_cause() {
        let layer = |keys| format!("[layer.a]\nseed = 1\n{keys}");
        let drawn = |keys| format!("[drawn.a]\nsize = [4, 4]\npivot = [0, 0]\n{keys}");
        for (source, cause) in [
            (layer("size = [0, 4]"), "a side must be 1 to 2048"),
            (layer("size = [4, -4]"), "line 3"),
            (layer("size = [99999, 99999]"), "a side must be 1 to 2048"),
            (layer("size = [4, 4]\nframes = 0"), "line 4"),
            (drawn("motion = [0, 90]\ntags.b = ['']"), "line 4"),
            (drawn("tags = {}"), "t_a: a sheet needs at least one tag"),
            (drawn("tags.b = []"), "t_a: `b` has no frames"),
            (drawn("tags.b = ['coral 1 0 0 0 9']"), "at least 1 pixel wide"),
            ("[masonry.a]\nseed = 1\nsurface = '0123'\npattern = [0, 1]".into(), "line 4"),
        ] {
            let said = format!("{:#}", bake_theme("t", &source, &job()).err().unwrap());
            assert!(said.contains(cause), "{said}");
        }
    }
}
