//! The levels that are built into the game: the pack in `maps/`.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use bb_engine::files::FileError;

use super::{Level, Pack};
use crate::assets::MAPS;

/// It gives the order of play.
pub fn pack() -> &'static Pack {
    static PACK: LazyLock<Pack> = LazyLock::new(|| {
        Pack::open(Arc::new(MAPS.clone()), Path::new("")).expect("the game's own pack is sound")
    });
    &PACK
}

/// The files of the campaign in the order of play, within `maps/`.
pub fn files() -> Vec<&'static Path> {
    pack().levels.iter().map(|level| &*level.file).collect()
}

/// What the saves call the level in one of those files.
pub fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The level with this number, which its file's name starts with. Its place in play does not count.
pub fn level(number: &str) -> Result<Level, FileError> {
    Level::load(pack().files.clone(), file(number)?)
}

pub(super) fn file(number: &str) -> Result<&'static Path, FileError> {
    numbered(&files(), number)
}

fn numbered<'a>(files: &[&'a Path], number: &str) -> Result<&'a Path, FileError> {
    let number_of = |file: &Path| file.to_str()?.split_once('-')?.0.parse::<u32>().ok();
    let found =
        files.iter().find(|file| number.parse().is_ok_and(|it| number_of(file) == Some(it)));
    found.copied().ok_or_else(|| {
        let last = files.iter().filter_map(|file| number_of(file)).max().unwrap_or(0);
        FileError::whole(
            number,
            format!("the campaign has no such level; its last is number {last}"),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_keeps_its_number_when_another_is_put_before_it() {
        let files = ["01-a.tmx", "13-new.tmx", "02-b.tmx"].map(Path::new);
        assert_eq!(["2", "13"].map(|it| numbered(&files, it).unwrap()), [files[2], files[1]]);
        assert!(numbered(&files, "3").unwrap_err().cause.ends_with("its last is number 13"));
    }
}
