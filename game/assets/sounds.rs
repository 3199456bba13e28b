//! An author's effects and tunes.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::Files;
use bb_engine::{audio, names};

use super::{Home, is_named, names_in, stem};

/// What a level or a theme means by its `music`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tune {
    Silence,
    BuiltIn(&'static str),
    Own(PathBuf),
}

impl Tune {
    /// A name in the author's `music` or among the game's tunes, or a path from the level's folder.
    /// Its ending may be left out.
    pub(crate) fn named(typed: &str, home: &Home) -> Result<Self, String> {
        let path = home.folder().join(typed.trim().replace('\\', "/"));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_meant = |file: &&PathBuf| {
            is_named(file, &name) || is_audio(file) && names::same(stem(file), &name)
        };
        let (kept, beside) =
            (home.files_in("music"), home.files.list(path.parent().unwrap_or(&path)));
        let is_path = typed.contains(['/', '\\']);
        let [first, second] = if is_path { [&beside, &kept] } else { [&kept, &beside] };
        if let Some(file) = first.iter().chain(second).find(is_meant) {
            return Ok(Self::Own(file.clone()));
        }
        if names::same(typed, "none") {
            return Ok(Self::Silence);
        }
        let ours = names_in("music").find(|tune| names::same(tune, typed));
        ours.map(Self::BuiltIn).ok_or_else(|| {
            let own = kept.iter().filter(|it| is_audio(it)).map(|it| stem(it));
            let known = Vec::from_iter(own.chain(names_in("music").map(|it| it as &str)));
            let advice = match names::nearest(stem(&path), known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "put it in a folder `music` beside the level, or use one of {}, none",
                    known.join(", ")
                ),
            };
            format!("there is no tune {}; {advice}", names::quoted(typed))
        })
    }

    /// The name by which it is played, with [`OwnSounds`] as the overlay.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Silence => None,
            Self::BuiltIn(name) => Some(name),
            Self::Own(file) => file.file_name()?.to_str(),
        }
    }

    /// The author's file, if it is one.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Self::Own(file) = self { Some(file) } else { None }
    }
}

pub(crate) fn is_audio(file: &Path) -> bool {
    file.extension().is_some_and(|own| audio::ENDINGS.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// An author's files, under the names that the engine asks for: `sounds/jump.wav`, in any letter case.
pub(crate) struct OwnSounds {
    files: Arc<dyn Files>,
    pub effects: Vec<PathBuf>,
    /// The files in the tune's folder, which may hold its intro.
    music: Vec<PathBuf>,
}

impl OwnSounds {
    /// Nothing, if the level is heard with the game's alone.
    pub(crate) fn of(home: &Home, tune: &Tune) -> Option<Self> {
        let effects = Vec::from_iter(home.files_in("sounds").into_iter().filter(|it| is_audio(it)));
        let music = tune.file().and_then(Path::parent).map(|folder| home.files.list(folder));
        let (files, music) = (home.files.clone(), music.unwrap_or_default());
        (!effects.is_empty() || !music.is_empty()).then_some(Self { files, effects, music })
    }
}

impl Files for OwnSounds {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        if self.exists(path) { self.files.open(path) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn exists(&self, path: &Path) -> bool {
        self.effects.iter().chain(&self.music).any(|own| own == path)
    }

    fn locate(&self, path: PathBuf) -> PathBuf {
        let own = if path.starts_with("music") { &self.music } else { &self.effects };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        own.iter().find(|file| is_named(file, &name)).unwrap_or(&path).clone()
    }
}
