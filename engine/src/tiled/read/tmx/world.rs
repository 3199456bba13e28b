//! Reads a `.world` file, which lays maps out beside each other.

use std::path::{Path, PathBuf};

use crate::files::{FileError, Files};
use crate::geom::{IVec2, Vec2};
use crate::limits;
use crate::tiled::Place;
use crate::tiled::read::syntax::Element;

/// Each map's place and file: those that are listed, and then those that a pattern finds.
pub(crate) fn places(
    files: &dyn Files,
    world: Element<'_>,
) -> Result<Vec<(Place, PathBuf)>, FileError> {
    let mut places = Vec::new();
    let mut add = |entry: Element<'_>, file: PathBuf, position: Vec2| {
        if places.len() == limits::OBJECTS {
            let cause = format!("the world is over the limit of {} maps", limits::OBJECTS);
            return Err(entry.error(cause + "; remove some"));
        }
        places.push((place(entry, &file, position)?, file));
        Ok(())
    };
    for map in world.list("maps") {
        add(map, map.path(map.needed_text("fileName")?), map.pair(["x", "y"], 0.0)?)?;
    }
    let mut beside = None;
    for (index, pattern) in world.list("patterns").enumerate() {
        if index == MOST_PATTERNS {
            let cause = format!("the world is over the limit of {MOST_PATTERNS} patterns");
            return Err(pattern.error(cause + "; remove some"));
        }
        let multiplier = pattern.pair(["multiplierX", "multiplierY"], 1.0)?;
        let offset = pattern.pair(["offsetX", "offsetY"], 0.0)?;
        let beside = beside.get_or_insert_with(|| files.list(&world.path("")));
        for (file, numbers) in matches(pattern, beside)? {
            add(pattern, file.clone(), numbers * multiplier + offset)?;
        }
    }
    Ok(places)
}

/// Each is tried on every file of the folder.
const MOST_PATTERNS: usize = 256;

fn place(entry: Element<'_>, file: &Path, position: Vec2) -> Result<Place, FileError> {
    let limit = limits::COORDINATE;
    if !position.abs().cmple(Vec2::splat(limit as f32)).all() {
        return Err(entry.error(format!(
            "{} lies past the limit of {limit} px from the origin; move it closer",
            file.display()
        )));
    }
    let position: IVec2 = position.round().as_ivec2();
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Place { name, world: String::new(), position, depth: 0, origin: entry.origin() })
}

/// The files whose names match a pattern, each with the two numbers in its name.
#[cfg(feature = "world-patterns")]
fn matches<'a>(
    pattern: Element<'_>,
    files: &'a [PathBuf],
) -> Result<Vec<(&'a PathBuf, Vec2)>, FileError> {
    /// Bytes of the compiled pattern.
    const LARGEST: usize = 1 << 16;

    let wrong = |why: String| pattern.origin_of("regexp").error(why);
    let regex = regex_lite::RegexBuilder::new(pattern.needed_text("regexp")?)
        .size_limit(LARGEST)
        .build()
        .map_err(|why| wrong(format!("`regexp` cannot be used ({why}); make it simpler")))?;
    if regex.captures_len() != 3 {
        let mend = r"give it one for x and one for y, as in `map_(\\d+)_(\\d+)\\.tmx`";
        return Err(wrong(format!("`regexp` needs two groups; {mend}")));
    }
    let found = files.iter().filter_map(|file| {
        let groups = regex.captures(file.file_name()?.to_str()?)?;
        let [x, y] = [1, 2].map(|group| groups.get(group)?.as_str().parse().ok());
        Some((file, Vec2::new(x?, y?)))
    });
    Ok(found.collect())
}

#[cfg(not(feature = "world-patterns"))]
fn matches<'a>(
    pattern: Element<'_>,
    _: &'a [PathBuf],
) -> Result<Vec<(&'a PathBuf, Vec2)>, FileError> {
    Err(pattern.error(
        "patterns need the engine's Cargo feature `world-patterns`; turn it on, or list the maps",
    ))
}
