//! An author's own effects and tunes: those that cannot be played, and those that never would be.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bb_engine::audio::{Audio, ENDINGS};
use bb_engine::files::FileError;
use bb_engine::names;

use super::layers::is_slip_of;
use crate::assets::{self, Assets, OwnSounds, Tune};
use crate::level::{Faults, Level};

/// The endings of sounds that the engine cannot read.
const OTHER_SOUNDS: [&str; 7] = ["aac", "aif", "aiff", "m4a", "mid", "opus", "wma"];

/// The effects among a pack's files, by their paths from its `root`, that are in a folder such as `sound` or `sfx`.
pub(super) fn misplaced(root: &Path, all: &[PathBuf]) -> Vec<FileError> {
    let is_in = |file: &Path, folder: &str| {
        file.parent().and_then(Path::file_name).is_some_and(|it| it.eq_ignore_ascii_case(folder))
    };
    let is_effect = |file: &&PathBuf| {
        assets::is_audio(file)
            && assets::names_in("sounds").any(|effect| names::same(effect, assets::stem(file)))
    };
    let (placed, mut others): (Vec<_>, Vec<_>) =
        all.iter().filter(is_effect).partition(|file| is_in(file, "sounds"));
    // Beside `pack.toml` or in `music` it may be a tune, and elsewhere what a used one was made from.
    others.retain(|file| placed.is_empty() && file.iter().count() > 1 && !is_in(file, "music"));
    let cause = "it is not used, since effects are read from a folder `sounds`; move it there";
    others.into_iter().map(|file| FileError::whole(root.join(file), cause)).collect()
}

fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The fault of a file in `music` that looks meant as the tune of a theme which has none of its author's.
fn unused_tune(theme: &str, file: &Path) -> Option<FileError> {
    let (stem, name) = (names::normal(assets::stem(file)), names::normal(theme));
    // `wave`, `cave2` and `tom` are names of their own, which another level may play.
    let is_slip = stem.chars().next() == name.chars().next()
        && !stem.starts_with(&name)
        && !name.starts_with(&stem)
        && is_slip_of(&stem, &name);
    let ending = ending(file);
    let cause = if is_slip && assets::is_audio(file) {
        format!("the level's theme has another name; did you mean `{theme}.{ending}`?")
    } else if stem == name && OTHER_SOUNDS.contains(&&*ending) {
        format!("that format cannot be read; export it as `{theme}.ogg`")
    } else {
        return None;
    };
    Some(FileError::whole(file, format!("it is not played, since {cause}")))
}

pub(super) fn check(Level { home, about, .. }: &Level, tune: &Tune, faults: &mut Faults) {
    if about.music.is_empty() && matches!(tune, Tune::BuiltIn(_)) {
        let tunes = home.files_in("music");
        let unused = tunes.iter().filter_map(|file| unused_tune(&about.theme, file));
        unused.for_each(|fault| faults.add_harmless(fault));
    }
    let (mut audio, _) = Audio::new(Assets);
    audio.set_overlay(OwnSounds::of(home, tune).map(|own| Arc::new(own) as _));
    if let Some(name) = tune.file().and(tune.name()) {
        audio.play_music(name, Duration::ZERO);
    }
    let files = home.files_in("sounds");
    for file in files.iter().filter(|file| !assets::stem(file).starts_with('.')) {
        let (stem, is_read) = (assets::stem(file), ENDINGS.contains(&&*ending(file)));
        let is_rival = |other: &&PathBuf| {
            *other != file
                && names::same(assets::stem(other), stem)
                && ENDINGS.contains(&&*ending(other))
        };
        let effect = assets::names_in("sounds").find(|effect| names::same(effect, stem));
        let cause = match (effect, files.iter().find(is_rival)) {
            (Some(_), Some(rival)) if is_read && rival < file => {
                format!("{} has the same name, and only one is used; remove one", rival.display())
            }
            (Some(effect), _) if is_read => {
                audio.prefetch(effect);
                continue;
            }
            (Some(effect), None) if OTHER_SOUNDS.contains(&&*ending(file)) => {
                format!(
                    "it is not used, since that format cannot be read; export it as `{effect}.wav`"
                )
            }
            (None, _) if is_read => {
                let known = assets::names_in("sounds");
                format!("it is not used: {}", names::unknown("effect", stem, known))
            }
            _ => continue,
        };
        faults.add_harmless(FileError::whole(file, cause));
    }
    audio.take_errors().into_iter().for_each(|fault| faults.add_harmless(fault));
}
