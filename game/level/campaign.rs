//! The levels that are built into the game: the pack in `maps/`.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use bb_engine::files::FileError;

use super::{Level, Pack};
use crate::assets::MAPS;
use crate::elements::gem;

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

/// The place in the order of play of the level with this [name].
pub fn place(name: &str) -> Option<usize> {
    pack().levels.iter().position(|level| level.file.file_stem().is_some_and(|it| it == name))
}

/// What the screens say of a level before it is played.
pub(crate) struct Label {
    pub name: String,
    pub theme: String,
    pub gems: u32,
}

/// That of the level in this place of the pack, which is read the first time that it is asked for.
pub(crate) fn label(place: usize) -> &'static Label {
    static LABELS: LazyLock<Vec<OnceLock<Label>>> =
        LazyLock::new(|| pack().levels.iter().map(|_| OnceLock::new()).collect());
    LABELS[place].get_or_init(|| {
        let level = pack().load(place).expect("the game's own levels are sound");
        let gems = level.count_kind(gem::KIND.name);
        Label { name: level.about.name, theme: level.about.theme, gems }
    })
}

/// How many gems all its levels have. It reads each that has not been.
pub(crate) fn gems() -> u32 {
    (0..pack().levels.len()).map(|place| label(place).gems).sum()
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
            format!("the campaign has no such level; its numbers go up to {last}"),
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
        assert!(numbered(&files, "3").unwrap_err().cause.ends_with("its numbers go up to 13"));
    }
}
