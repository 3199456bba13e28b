//! Names in, handles out.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;
use image::{ImageBuffer, Rgba, RgbaImage};
use xxhash_rust::xxh64::xxh64;

use super::bitmaps::{BitmapId, Bitmaps, Origin};
use super::entry::Entry;
use super::grid::Grid;
use super::timeline::{Frame, Timeline};
use super::{Picture, Slice, Usage, decode, source};
use crate::files::{FileError, Files, Memory};
use crate::geom::IVec2;
use crate::intern::Name;
use crate::time::Ticks;

/// A sprite sheet, from [`AnimationOptimizer::get`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet(u32);

/// One tag of a sheet, from [`AnimationOptimizer::animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    sheet: Sheet,
    tag: u32,
}

/// Hands out sheets and images at once, and decodes each only when it is first seen.
///
/// A sheet is a picture, alone or with the `NAME.json` that Aseprite or a packer exports or the
/// `NAME.toml` of a grid, or it is `NAME.aseprite`. Pixels are shared by all who ask, and dropped
/// again, least recently used first, when they are over the budget. Whatever is missing or broken
/// is drawn as a magenta check and reported once, by [`Self::take_errors`].
///
/// ```
/// use bb_engine::{files::Memory, sheets::AnimationOptimizer, time::Ticks};
///
/// let json = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100},
///                           {"frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "duration": 100}],
///                "meta": {"frameTags": [{"name": "run", "from": 0, "to": 1}]}}"#;
/// let mut sheets = AnimationOptimizer::new(Memory::default().with("art/fox.json", json), "art");
/// let fox = sheets.get("fox");
/// let run = sheets.animation(fox, "run");
/// assert_eq!(sheets.play(run, Ticks(6)), sheets.frame(fox, 1));
/// assert_eq!(sheets.usage().decodes, 0);
/// ```
pub struct AnimationOptimizer {
    files: Arc<dyn Files>,
    folder: PathBuf,
    sheets: Vec<Entry>,
    by_name: HashMap<String, Sheet>,
    /// By the names of a sheet and a tag.
    by_names: HashMap<[Name; 2], Animation>,
    /// Each sheet's [`Self::radius`] by the index of its name, or zero until that is asked for.
    radii: Vec<i32>,
    /// By the hash of the file and the colour key, since a path says nothing across trees of files.
    images: HashMap<(u64, Option<[u8; 3]>), Picture>,
    pub(crate) bitmaps: Bitmaps,
}

/// An optimizer with no sheets, for a program that draws only shapes, text and images.
impl Default for AnimationOptimizer {
    fn default() -> Self {
        Self::new(Memory::default(), "")
    }
}

impl AnimationOptimizer {
    /// Takes its sheets from `folder` in `files`. Nothing is read yet.
    pub fn new(files: impl Files + 'static, folder: impl Into<PathBuf>) -> Self {
        Self {
            files: Arc::new(files),
            folder: folder.into(),
            sheets: Vec::new(),
            by_name: HashMap::new(),
            by_names: HashMap::new(),
            radii: Vec::new(),
            images: HashMap::new(),
            bitmaps: Bitmaps::new(),
        }
    }

    /// Sets how many bytes of pixels are kept, by default 64 MiB. What a frame draws is always kept.
    pub fn set_budget(&mut self, bytes: usize) {
        self.bitmaps.budget = bytes;
    }

    /// The sheet of this name, which needs no ending. The first call reads its frames and tags.
    ///
    /// Its pixels wait until it is seen, but for a grid's or a GIF's, which tell how many frames there are.
    pub fn get(&mut self, name: &str) -> Sheet {
        self.by_name.get(name).copied().unwrap_or_else(|| self.add(name, None))
    }

    /// Cuts the picture of this name into frames of `size`, and makes a tag of each of its `rows`.
    ///
    /// A row ends at its last frame that is not clear, and each frame shows for a tenth of a second.
    /// From now on [`Self::get`], and so any sprite that names the sheet, gives this.
    pub fn grid(&mut self, name: &str, size: IVec2, rows: &[&str]) -> Sheet {
        let grid = Some(Grid::new(size, rows));
        let Some(&sheet) = self.by_name.get(name) else {
            self.radii.clear();
            return self.add(name, grid);
        };
        if self.sheets[sheet.0 as usize].grid != grid {
            self.sheets[sheet.0 as usize].grid = grid;
            self.radii.clear();
            self.read(sheet);
        }
        sheet
    }

    fn add(&mut self, name: &str, grid: Option<Grid>) -> Sheet {
        let sheet = Sheet(self.sheets.len() as u32);
        self.sheets.push(Entry::new(name, grid));
        self.by_name.insert(name.into(), sheet);
        self.read(sheet);
        sheet
    }

    fn read(&mut self, sheet: Sheet) {
        let entry = &mut self.sheets[sheet.0 as usize];
        entry.forget();
        match source::read(&*self.files, &self.folder.join(&entry.name), entry.grid.as_ref()) {
            Ok((layout, source)) => {
                if entry.bitmap == BitmapId::default() {
                    entry.bitmap = self.bitmaps.add(entry.name.clone(), Origin::Broken, entry.key);
                }
                let extent = layout.extent;
                entry.adopt(layout, &source);
                let origin = Origin::Sheet(self.files.clone(), source);
                self.bitmaps.set_origin(entry.bitmap, origin, extent);
            }
            Err(error) => {
                self.bitmaps.set_origin(entry.bitmap, Origin::Broken, IVec2::ZERO);
                self.bitmaps.errors.push(error);
            }
        }
    }

    /// Reads every sheet from the files again, for hot reload. Faults that remain are reported again.
    ///
    /// Each [`Sheet`] and [`Animation`] stays valid, and a tag is followed by its name. A [`Picture`]
    /// that was kept shows the new pixels at its old place. For an image, call [`Self::image`] again.
    pub fn reload(&mut self) {
        self.by_names.clear();
        self.radii.clear();
        (0..self.sheets.len() as u32).for_each(|sheet| self.read(Sheet(sheet)));
    }

    /// The files that a sheet was read from: none if it is broken.
    pub fn files(&self, sheet: Sheet) -> impl Iterator<Item = &Path> {
        self.sheets[sheet.0 as usize].files.iter().map(PathBuf::as_path)
    }

    /// No pixel of any frame of this sheet is further than this from that frame's anchor.
    ///
    /// It gives the sheet no handle and reports no fault, since the sheet may never be seen.
    #[inline]
    pub(crate) fn radius(&mut self, sheet: Name) -> i32 {
        match self.radii.get(sheet.index()) {
            Some(&radius) if radius > 0 => radius,
            _ => self.measure(sheet),
        }
    }

    #[cold]
    fn measure(&mut self, sheet: Name) -> i32 {
        let widest = |frames: &[Frame]| {
            let radii = frames.iter().map(|frame| frame.picture.radius());
            radii.fold(Picture::placeholder().radius(), i32::max)
        };
        let radius = match self.by_name.get(sheet.as_str()) {
            Some(known) => widest(&self.sheets[known.0 as usize].frames),
            None => {
                let read = source::read(&*self.files, &self.folder.join(sheet.as_str()), None);
                widest(read.as_ref().map_or(&[], |(layout, _)| &layout.frames))
            }
        };
        self.radii.resize(self.radii.len().max(sheet.index() + 1), 0);
        self.radii[sheet.index()] = radius;
        radius
    }

    /// [`Self::get`] and [`Self::animation`] in one, with no text read after the first time.
    #[inline]
    pub(crate) fn animation_named(&mut self, sheet: Name, tag: Name) -> Animation {
        self.by_names.get(&[sheet, tag]).copied().unwrap_or_else(|| {
            let found = self.get(&sheet);
            let animation = self.animation(found, &tag);
            self.by_names.insert([sheet, tag], animation);
            animation
        })
    }

    /// A sheet's tag, in any letter case. One that the sheet lacks plays as the placeholder, but a
    /// sheet with no tags at all plays all its frames for any.
    pub fn animation(&mut self, sheet: Sheet, tag: &str) -> Animation {
        let tag = self.sheets[sheet.0 as usize].tag(tag, &mut self.bitmaps.errors);
        Animation { sheet, tag: tag as u32 }
    }

    /// As [`Self::animation`], for a tag that a sheet need not have.
    pub fn find_animation(&self, sheet: Sheet, tag: &str) -> Option<Animation> {
        Some(Animation { sheet, tag: self.sheets[sheet.0 as usize].find_tag(tag)? as u32 })
    }

    /// The names of a sheet's tags.
    pub fn tags(&self, sheet: Sheet) -> impl Iterator<Item = &str> {
        self.sheets[sheet.0 as usize].tag_names()
    }

    /// A sheet's slices, as they were marked in Aseprite.
    pub fn slices(&self, sheet: Sheet) -> &[Slice] {
        &self.sheets[sheet.0 as usize].slices
    }

    /// The index in its sheet of the frame that [`Self::play`] gives: nothing if the tag is unknown.
    pub fn frame_index(&self, animation: Animation, age: Ticks) -> Option<usize> {
        let frames = &self.sheets[animation.sheet.0 as usize].frames;
        Some(self.timeline(animation)?.frame_at(frames, age))
    }

    /// The frame that shows `age` after an animation began.
    #[inline]
    pub fn play(&self, animation: Animation, age: Ticks) -> Picture {
        let frames = &self.sheets[animation.sheet.0 as usize].frames;
        match self.timeline(animation) {
            Some(timeline) => frames[timeline.frame_at(frames, age)].picture,
            None => Picture::placeholder(),
        }
    }

    /// [`Self::get`], [`Self::animation`] and [`Self::play`] in one, for a caller that keeps no handles.
    pub fn picture(&mut self, sheet: &str, tag: &str, age: Ticks) -> Picture {
        let sheet = self.get(sheet);
        let animation = self.animation(sheet, tag);
        self.play(animation, age)
    }

    /// How long an animation takes to come round or, if its tag has a repeat count, to finish.
    pub fn length(&self, animation: Animation) -> Ticks {
        self.timeline(animation).map_or(Ticks(1), Timeline::length)
    }

    /// The indices of an animation's frames in its sheet: none if the tag is unknown.
    pub fn frames(&self, animation: Animation) -> Range<usize> {
        self.timeline(animation).map_or(0..0, |run| *run.frames.start()..run.frames.end() + 1)
    }

    /// Each frame of one round of an animation, with how long it shows.
    pub(crate) fn steps(&self, animation: Animation) -> Vec<(Picture, Ticks)> {
        let frames = &self.sheets[animation.sheet.0 as usize].frames;
        match self.timeline(animation) {
            Some(timeline) => timeline.steps(frames).collect(),
            None => vec![(Picture::placeholder(), Ticks(1))],
        }
    }

    #[inline]
    fn timeline(&self, animation: Animation) -> Option<&Timeline> {
        self.sheets[animation.sheet.0 as usize].timeline(animation.tag as usize)
    }

    /// How many frames a sheet has: none if it is broken.
    pub fn frame_count(&self, sheet: Sheet) -> usize {
        self.sheets[sheet.0 as usize].frames.len()
    }

    /// A sheet's frame, counted from 0.
    pub fn frame(&mut self, sheet: Sheet, index: usize) -> Picture {
        self.sheets[sheet.0 as usize].frame(index, &mut self.bitmaps.errors)
    }

    /// Makes a sheet's pixels of this red, green and blue clear.
    pub fn set_colour_key(&mut self, sheet: Sheet, key: Option<[u8; 3]>) {
        let entry = &mut self.sheets[sheet.0 as usize];
        entry.key = key;
        self.bitmaps.set_key(entry.bitmap, key);
    }

    /// Decodes a sheet now, so that the frame which first shows it does not have to.
    pub fn prefetch(&mut self, sheet: Sheet) {
        self.bitmaps.want(self.sheets[sheet.0 as usize].bitmap);
    }

    /// As [`Self::prefetch`], for the image that a picture is part of.
    pub fn prefetch_image(&mut self, picture: Picture) {
        self.bitmaps.want(picture.bitmap);
    }

    /// Tries to decode every sheet and image that has a handle, one at a time, so that
    /// [`Self::take_errors`] has their faults before they are seen.
    pub fn check_pixels(&mut self) {
        self.bitmaps.check_all();
    }

    /// A picture as [`load_image`](super::load_image) reads it, from any tree of files, anchored at its top left.
    ///
    /// The file is read now and decoded when it is first seen. Pixels of the colour `key` are clear.
    pub fn image(
        &mut self,
        files: &dyn Files,
        path: &Path,
        key: Option<[u8; 3]>,
    ) -> Result<Picture, FileError> {
        let bytes = files.bytes(path)?;
        let size = decode::size(path, &bytes)?;
        Ok(*self.images.entry((xxh64(&bytes, 0), key)).or_insert_with(|| {
            let name = path.display().to_string();
            Picture::whole(self.bitmaps.add(name, Origin::Bytes(bytes), key), size)
        }))
    }

    /// A picture of the file at `path` at another size. `make` is called only the first time.
    pub(crate) fn resized(
        &mut self,
        path: &Path,
        picture: Picture,
        size: IVec2,
        make: &mut dyn FnMut() -> Result<RgbaImage, FileError>,
    ) -> Result<Picture, FileError> {
        decode::check_size(path, size.as_uvec2().into())?;
        let key = (crate::hash::of(&(picture.bitmap, picture.source, size)).0, None);
        if let Some(&known) = self.images.get(&key) {
            return Ok(known);
        }
        let resized = self.add_image(&path.display().to_string(), make()?)?;
        Ok(*self.images.entry(key).or_insert(resized))
    }

    /// An image made in memory, anchored at its top left. It is never evicted.
    pub fn add_image(&mut self, name: &str, pixels: RgbaImage) -> Result<Picture, FileError> {
        decode::check_size(name.as_ref(), pixels.dimensions())?;
        let size = decode::size_of(&pixels);
        let bitmap = self.bitmaps.add(name.into(), Origin::Memory, None);
        self.bitmaps.fill(bitmap, pixels);
        Ok(Picture::whole(bitmap, size))
    }

    /// The pixels of an image from [`Self::add_image`], to change in place, as often as every frame.
    pub fn edit_image(&mut self, picture: Picture) -> Option<ImageBuffer<Rgba<u8>, &mut [u8]>> {
        let pixels = self.bitmaps.edit(picture.bitmap)?;
        ImageBuffer::from_raw(pixels.width(), pixels.height(), &mut **pixels)
    }

    /// Forgets the image that a picture is part of. Its pictures become placeholders.
    pub fn remove_image(&mut self, picture: Picture) {
        self.images.retain(|_, known| known.bitmap != picture.bitmap);
        self.bitmaps.remove(picture.bitmap);
    }

    /// The problems found since the last call. Each is reported once.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.bitmaps.errors)
    }

    /// Counts of what is held, and of the work done so far.
    pub fn usage(&self) -> Usage {
        self.bitmaps.usage()
    }

    /// The names of the sheets that have been asked for.
    pub fn requested(&self) -> impl Iterator<Item = &str> {
        self.sheets.iter().map(|entry| &*entry.name)
    }

    /// The names of the sheets and images whose pixels are in memory.
    pub fn decoded(&self) -> impl Iterator<Item = &str> {
        self.bitmaps.decoded()
    }

    /// The names of those that were evicted and have not been needed since.
    pub fn evicted(&self) -> impl Iterator<Item = &str> {
        self.bitmaps.evicted()
    }
}
