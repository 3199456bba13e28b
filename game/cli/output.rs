//! The files that a command writes, and what each may replace. All are claimed before any work is done.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::draw::DrawList;
use bb_engine::files::{Destination, FileError, Files, Folder};
use bb_engine::store::Folders;
use image::ImageFormat;

use super::Problem;
use crate::level::{Level, Pack, pack};
use crate::play::Recording;
use crate::store;

/// Enough of a file to tell a picture by, in bytes.
const SIGNATURE: u64 = 16;

/// What an output holds, and so what it may replace without `--force`.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Picture,
    Replay,
    Pack,
}

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::Picture => "a picture",
            Self::Replay => "a replay",
            Self::Pack => "a pack",
        }
    }

    /// It goes by what the file holds, since a name can mislead.
    fn is_in(self, file: &Path) -> bool {
        match self {
            Self::Picture => {
                let mut start = Vec::new();
                _ = File::open(file).and_then(|file| file.take(SIGNATURE).read_to_end(&mut start));
                let format = image::guess_format(&start);
                matches!(format, Ok(ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg))
            }
            Self::Replay => Folder::default().text(file).is_ok_and(|it| Recording::is_meant(&it)),
            Self::Pack => {
                Pack::open(Arc::new(Folder::default()), file).is_ok_and(|it| it.has_manifest())
            }
        }
    }
}

/// The files that one command reads, and those that it has claimed to write.
pub(crate) struct Outputs {
    force: bool,
    inputs: Vec<PathBuf>,
    claimed: Vec<Destination>,
}

impl Outputs {
    pub(crate) fn new(force: bool) -> Self {
        Self { force, inputs: Vec::new(), claimed: Vec::new() }
    }

    pub(crate) fn reading(mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(files.into_iter().map(Into::into));
        self
    }

    /// Adds the file of a level that was opened as `map`, and all that it draws on.
    pub(crate) fn reading_level(self, map: &Path, level: &Level) -> Self {
        let parts = level.source.iter().flat_map(|source| &source.map.sources);
        // A level that is opened by its number is built in.
        let is_on_disk = level.file == map || pack::is_pack(&Folder::default(), map);
        let named = [map.to_path_buf(), map.join(pack::Manifest::FILE)];
        let on_disk = parts.chain([&level.file]).chain(&named).filter(|_| is_on_disk);
        self.reading(on_disk).reading(level.home.own_files())
    }

    /// Adds the player's own files, which the game reads and writes whenever it has a window.
    pub(crate) fn reading_saves(self) -> Self {
        let files = Folders::find(store::NAME).map(|Folders { config, data }| {
            let saves =
                ["progress.toml", "bookmark.ron", "wins.toml", "speedruns.toml", "drafts.toml"]
                    .map(|name| data.join(name));
            saves.into_iter().chain([config.join("settings.toml")])
        });
        self.reading(files.into_iter().flatten())
    }

    /// Adds standard output, which may have been sent to a file.
    pub(crate) fn printing(mut self) -> Self {
        self.claimed.extend(Destination::of("/dev/stdout"));
        self
    }

    /// Takes a file for some content, if one was asked for.
    pub(crate) fn claim_if<'a>(
        &mut self,
        file: Option<&'a Path>,
        content: Content,
    ) -> Result<Option<Output<'a>>, FileError> {
        file.map(|file| self.claim(file, content)).transpose()
    }

    /// Takes a file for some content. An empty file holds nothing that could be lost.
    pub(crate) fn claim<'a>(
        &mut self,
        file: &'a Path,
        content: Content,
    ) -> Result<Output<'a>, FileError> {
        let output = self.claim_apart(file)?;
        let old = output.to.path();
        let holds_something = !output.to.is_stream() && old.metadata().is_ok_and(|it| it.len() > 0);
        if holds_something && !self.force && !content.is_in(old) {
            let cause = format!(
                "it is already there, and is not {}; give another name, or --force to replace it",
                content.name()
            );
            return Err(FileError::whole(file, cause));
        }
        Ok(output)
    }

    /// Takes a file that can be written and is no input or other output, whatever it holds.
    pub(crate) fn claim_apart<'a>(&mut self, file: &'a Path) -> Result<Output<'a>, FileError> {
        let cannot = |why| FileError::unwritten(file, why);
        let to = Destination::of(file).map_err(cannot)?;
        if self.inputs.iter().any(|input| to.is(input)) {
            let cause = "this command reads this file; give another to write to";
            return Err(FileError::whole(file, cause));
        }
        let clashes =
            |other: &Destination| to.is(other.path()) && !(to.is_stream() && other.is_stream());
        if self.claimed.iter().any(clashes) {
            let cause = "this command writes two things to this file; give them a file each";
            return Err(FileError::whole(file, cause));
        }
        to.check().map_err(cannot)?;
        self.claimed.push(to.clone());
        Ok(Output { file, to })
    }
}

/// A file that a command may write.
pub(crate) struct Output<'a> {
    /// As the user spelt it.
    file: &'a Path,
    to: Destination,
}

impl Output<'_> {
    pub(crate) fn write(&self, content: impl Read) -> Result<(), FileError> {
        self.to.write(content).map_err(|why| FileError::unwritten(self.file, why))
    }

    /// Writes what `draw` makes with `list`, unless some of the art was missing or broken.
    pub(crate) fn draw(
        &self,
        list: &mut DrawList,
        draw: impl FnOnce(&mut DrawList, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Problem> {
        let drawn = self.to.scratch().and_then(|scratch| {
            let mut out = BufWriter::new(scratch);
            draw(list, &mut out)?;
            let mut scratch = out.into_inner()?;
            scratch.rewind().map(|()| scratch)
        });
        let drawn = drawn.map_err(|why| FileError::unwritten(self.file, why))?;
        let faults = list.sheets.take_errors();
        if faults.is_empty() { Ok(self.write(drawn)?) } else { Err(faults.into()) }
    }
}
