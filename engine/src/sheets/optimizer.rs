//! Names in, handles out.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;
use image::{ImageBuffer, Rgba, RgbaImage};
use xxhash_rust::xxh64::xxh64;

use super::bitmaps::{BitmapId, Bitmaps, Origin};
use super::timeline::{Frame, Timeline};
use super::{Picture, Usage, aseprite, decode};
use crate::files::{FileError, Files, Memory};
use crate::geom::ivec2;
use crate::time::Ticks;
use crate::{Name, names};

/// A sprite sheet, from [`AnimationOptimizer::get`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet(u32);

/// One tag of a sheet, from [`AnimationOptimizer::animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    sheet: Sheet,
    /// Past the sheet's tags if the tag is unknown.
    tag: u32,
}

#[derive(Default)]
struct Entry {
    name: String,
    json: PathBuf,
    bitmap: BitmapId,
    /// Empty if the sheet is broken.
    frames: Vec<Frame>,
    tags: Vec<(String, Timeline)>,
    /// What has been asked for in vain and reported.
    unknown_tags: Vec<String>,
    overrun: bool,
}

/// Hands out sheets and images at once, and decodes each only when it is first seen.
///
/// A sheet is `NAME.png` with the `NAME.json` that Aseprite exports. Pixels are shared by all who
/// ask, and dropped again, least recently used first, when they are over the budget. Whatever is
/// missing or broken is drawn as a magenta check and reported once, by [`Self::take_errors`].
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

    /// The sheet of this name. The first call reads its JSON, and no call reads its PNG.
    pub fn get(&mut self, name: &str) -> Sheet {
        if let Some(&sheet) = self.by_name.get(name) {
            return sheet;
        }
        let (json, path) = (self.file(name, "json"), self.file(name, "png"));
        let mut entry = Entry { name: name.into(), json, ..Entry::default() };
        match self.layout(&entry.json) {
            Ok(aseprite::Layout { mut frames, tags, extent }) => {
                let origin = Origin::Sheet { files: self.files.clone(), path, extent };
                let bitmap = self.bitmaps.add(name.into(), origin, None);
                frames.iter_mut().for_each(|frame| frame.picture.bitmap = bitmap);
                entry = Entry { bitmap, frames, tags, ..entry };
            }
            Err(error) => self.bitmaps.errors.push(error),
        }
        let sheet = Sheet(self.sheets.len() as u32);
        self.sheets.push(entry);
        self.by_name.insert(name.into(), sheet);
        sheet
    }

    fn file(&self, name: &str, ending: &str) -> PathBuf {
        self.files.locate(self.folder.join(format!("{name}.{ending}")))
    }

    fn layout(&self, json: &Path) -> Result<aseprite::Layout, FileError> {
        aseprite::parse(json, &self.files.text(json)?)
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
                let layout = self.layout(&self.file(&sheet, "json"));
                widest(layout.as_ref().map_or(&[], |layout| &layout.frames))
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

    /// A sheet's tag, in any letter case. One that the sheet lacks plays as the placeholder.
    pub fn animation(&mut self, sheet: Sheet, tag: &str) -> Animation {
        if let Some(animation) = self.find_animation(sheet, tag) {
            return animation;
        }
        let entry = &mut self.sheets[sheet.0 as usize];
        if !entry.frames.is_empty() && !entry.unknown_tags.iter().any(|known| known == tag) {
            entry.unknown_tags.push(tag.into());
            let cause = names::unknown("tag", tag, entry.tags.iter().map(|tag| &*tag.0));
            self.bitmaps.errors.push(FileError::whole(&entry.json, cause));
        }
        Animation { sheet, tag: u32::MAX }
    }

    /// As [`Self::animation`], for a tag that a sheet need not have.
    pub fn find_animation(&self, sheet: Sheet, tag: &str) -> Option<Animation> {
        let tags = &self.sheets[sheet.0 as usize].tags;
        let exact = tags.iter().position(|known| known.0 == tag);
        let index = exact.or_else(|| tags.iter().position(|known| names::same(&known.0, tag)))?;
        Some(Animation { sheet, tag: index as u32 })
    }

    /// The names of a sheet's tags.
    pub fn tags(&self, sheet: Sheet) -> impl Iterator<Item = &str> {
        self.sheets[sheet.0 as usize].tags.iter().map(|tag| &*tag.0)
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
        Some(&self.sheets[animation.sheet.0 as usize].tags.get(animation.tag as usize)?.1)
    }

    /// How many frames a sheet has: none if it is broken.
    pub fn frame_count(&self, sheet: Sheet) -> usize {
        self.sheets[sheet.0 as usize].frames.len()
    }

    /// A sheet's frame, counted from 0.
    pub fn frame(&mut self, sheet: Sheet, index: usize) -> Picture {
        let entry = &mut self.sheets[sheet.0 as usize];
        if let Some(frame) = entry.frames.get(index) {
            return frame.picture;
        }
        if !entry.frames.is_empty() && !std::mem::replace(&mut entry.overrun, true) {
            let last = entry.frames.len() - 1;
            let cause = format!("frame {index} was asked for, but the sheet has 0 to {last}");
            self.bitmaps.errors.push(FileError::whole(&entry.json, cause));
        }
        Picture::placeholder()
    }

    /// Makes a sheet's pixels of this red, green and blue clear.
    pub fn set_colour_key(&mut self, sheet: Sheet, key: Option<[u8; 3]>) {
        self.bitmaps.set_key(self.sheets[sheet.0 as usize].bitmap, key);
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

    /// A PNG with no JSON, from any tree of files, anchored at its top left.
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
            Picture::whole(self.bitmaps.add(name, Origin::Png(bytes), key), size)
        }))
    }

    /// An image made in memory, anchored at its top left. It is never evicted.
    pub fn add_image(&mut self, name: &str, pixels: RgbaImage) -> Result<Picture, FileError> {
        decode::check_size(name.as_ref(), pixels.dimensions())?;
        let size = ivec2(pixels.width() as i32, pixels.height() as i32);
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
