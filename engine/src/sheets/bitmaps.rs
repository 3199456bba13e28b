//! The cache of decoded pixels: filled on first use, emptied least recently used.

use std::borrow::Cow;
use std::sync::Arc;

use image::RgbaImage;
use slotmap::SlotMap;

use super::atlas::{Atlas, PAGE_SIDE, Place};
use super::decode;
use super::source::Source;
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Rect, ivec2};

slotmap::new_key_type! {
    pub(crate) struct BitmapId;
}

const USUAL_BUDGET_BYTES: usize = 64 << 20;

/// How much an [`AnimationOptimizer`](super::AnimationOptimizer) holds and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Sheets and images that have a handle.
    pub known: usize,
    /// Those whose pixels are in memory now.
    pub decoded: usize,
    /// The bytes of those pixels.
    pub bytes: usize,
    /// Atlas pages in use. Each is a texture of 4 MiB in a window.
    pub pages: usize,
    /// Times that a file has been decoded.
    pub decodes: u64,
    /// Times that pixels have been dropped to keep within the budget.
    pub evictions: u64,
}

/// Where a bitmap's pixels come from.
pub(super) enum Origin {
    /// A sheet's picture.
    Sheet(Arc<dyn Files>, Source),
    /// A file that has been read.
    Bytes(Cow<'static, [u8]>),
    /// Nowhere: the pixels that the bitmap has are the only copy.
    Memory,
    /// A source that failed, and has been reported.
    Broken,
}

/// A bitmap, or a page-sized piece of a larger one, that has room in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub bitmap: BitmapId,
    /// The pixels in the bitmap.
    pub source: Rect,
    pub page: u16,
    /// The top left corner on the page.
    pub at: IVec2,
    /// Its index in [`Bitmaps::drawn`].
    pub index: u32,
}

struct Bitmap {
    name: String,
    origin: Origin,
    key: Option<[u8; 3]>,
    /// It holds every picture of it that has been handed out, even from before a reload.
    reach: IVec2,
    pixels: Option<RgbaImage>,
    patches: Vec<Patch>,
    places: Vec<Place>,
    /// Never the same for two bitmaps, or for one before and after a change. Counting starts at
    /// random, so a driver can tell apart the bitmaps of two optimizers too.
    version: u64,
    /// The last frame that drew or prefetched it.
    wanted: u64,
    /// The last frame whose `drawn` lists its patches.
    listed: u64,
    evicted: bool,
}

impl Bitmap {
    /// Clears the pixels of the key's colour, and adds clear ones out to its reach.
    fn prepared(&self, mut pixels: RgbaImage) -> RgbaImage {
        if let Some(key) = self.key {
            pixels.pixels_mut().filter(|it| it.0[..3] == key).for_each(|pixel| pixel.0 = [0; 4]);
        }
        let size = decode::size_of(&pixels);
        if size.cmpge(self.reach).all() {
            return pixels;
        }
        let [width, height] = size.max(self.reach).as_uvec2().into();
        let mut larger = RgbaImage::new(width, height);
        image::imageops::replace(&mut larger, &pixels, 0, 0);
        larger
    }
}

pub(crate) struct Bitmaps {
    all: SlotMap<BitmapId, Bitmap>,
    atlas: Atlas,
    /// The patches of every bitmap that this frame draws.
    drawn: Vec<Patch>,
    frame: u64,
    last_version: u64,
    counts: Usage,
    pub(super) budget: usize,
    pub(super) errors: Vec<FileError>,
}

impl Bitmaps {
    pub(super) fn new() -> Self {
        Self {
            all: SlotMap::default(),
            atlas: Atlas::default(),
            drawn: Vec::new(),
            frame: 1,
            last_version: fastrand::u64(..) >> 1,
            counts: Usage::default(),
            budget: USUAL_BUDGET_BYTES,
            errors: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, name: String, origin: Origin, key: Option<[u8; 3]>) -> BitmapId {
        self.all.insert(Bitmap {
            name,
            origin,
            key,
            reach: IVec2::ZERO,
            pixels: None,
            patches: Vec::new(),
            places: Vec::new(),
            version: 0,
            wanted: 0,
            listed: 0,
            evicted: false,
        })
    }

    /// Gives a bitmap that has no pixels its pixels, and room in the atlas.
    pub(super) fn fill(&mut self, id: BitmapId, pixels: RgbaImage) {
        let bitmap = &mut self.all[id];
        let size = decode::size_of(&pixels);
        bitmap.reach = size;
        for y in (0..size.y).step_by(PAGE_SIDE as usize) {
            for x in (0..size.x).step_by(PAGE_SIDE as usize) {
                let source = Rect::between(ivec2(x, y), (ivec2(x, y) + PAGE_SIDE).min(size));
                let place = self.atlas.add(source.size());
                let Place { page, at, .. } = place;
                bitmap.patches.push(Patch { bitmap: id, source, page, at, index: 0 });
                bitmap.places.push(place);
            }
        }
        self.counts.decoded += 1;
        self.counts.bytes += pixels.len();
        self.last_version += 1;
        (bitmap.pixels, bitmap.version, bitmap.evicted) = (Some(pixels), self.last_version, false);
    }

    /// Decodes a bitmap if that is needed, and counts it as used by this frame.
    pub(super) fn want(&mut self, id: BitmapId) {
        let Some(bitmap) = self.all.get_mut(id) else { return };
        bitmap.wanted = self.frame;
        let decoded = match &bitmap.origin {
            _ if bitmap.pixels.is_some() => return,
            Origin::Memory | Origin::Broken => return,
            Origin::Bytes(bytes) => decode::pixels(bitmap.name.as_ref(), bytes),
            Origin::Sheet(files, source) => source.pixels(&**files),
        };
        match decoded {
            Ok(pixels) => {
                let pixels = bitmap.prepared(pixels);
                self.counts.decodes += 1;
                self.fill(id, pixels);
            }
            Err(error) => {
                bitmap.origin = Origin::Broken;
                self.errors.push(error);
            }
        }
    }

    /// Decodes each bitmap that has no pixels, and drops them again.
    pub(super) fn check_all(&mut self) {
        let unseen = self.all.iter().filter(|(_, bitmap)| bitmap.pixels.is_none());
        for id in Vec::from_iter(unseen.map(|(id, _)| id)) {
            self.want(id);
            self.empty(id);
        }
    }

    /// The patches of a bitmap that is about to be drawn, or nothing if it cannot be had.
    pub(crate) fn patches_to_draw(&mut self, id: BitmapId) -> Option<&[Patch]> {
        if self.all.get(id)?.listed != self.frame {
            self.list(id)?;
        }
        Some(&self.all[id].patches)
    }

    /// The short way for most sprites: the patch of a bitmap that has one, if this frame has drawn it
    /// before. No picture reaches outside its bitmap, so the patch holds all of any picture of it.
    #[inline]
    pub(crate) fn only_patch(&self, id: BitmapId) -> Option<&Patch> {
        let bitmap = self.all.get(id).filter(|bitmap| bitmap.listed == self.frame)?;
        if let [only] = &bitmap.patches[..] { Some(only) } else { None }
    }

    fn list(&mut self, id: BitmapId) -> Option<()> {
        self.want(id);
        let bitmap = &mut self.all[id];
        bitmap.pixels.as_ref()?;
        bitmap.listed = self.frame;
        for patch in &mut bitmap.patches {
            patch.index = self.drawn.len() as u32;
            self.drawn.push(*patch);
        }
        Some(())
    }

    /// A patch that this frame draws, with its bitmap's pixels and their version. Nothing if the
    /// bitmap has been removed since.
    pub(crate) fn drawn(&self, index: u32) -> Option<(Patch, &RgbaImage, u64)> {
        let patch = self.drawn[index as usize];
        let bitmap = self.all.get(patch.bitmap)?;
        Some((patch, bitmap.pixels.as_ref()?, bitmap.version))
    }

    /// As [`Self::drawn`], for all of them.
    #[cfg(feature = "window")]
    pub(crate) fn all_drawn(&self) -> impl Iterator<Item = (Patch, &RgbaImage, u64)> {
        (0..self.drawn.len() as u32).filter_map(|index| self.drawn(index))
    }

    pub(crate) fn begin_frame(&mut self) {
        self.frame += 1;
        self.drawn.clear();
    }

    /// Waits for the frame's end, as only then is it known what the frame does not use.
    pub(crate) fn evict_to_budget(&mut self) {
        if self.counts.bytes <= self.budget {
            return;
        }
        let spare = self.all.iter().filter(|(_, bitmap)| {
            let can_return = !matches!(bitmap.origin, Origin::Memory);
            bitmap.pixels.is_some() && can_return && bitmap.wanted < self.frame
        });
        let mut spare: Vec<_> = spare.map(|(id, bitmap)| (bitmap.wanted, id)).collect();
        spare.sort_unstable();
        for (_, oldest) in spare {
            if self.counts.bytes <= self.budget {
                return;
            }
            self.empty(oldest);
            self.all[oldest].evicted = true;
            self.counts.evictions += 1;
        }
    }

    fn empty(&mut self, id: BitmapId) {
        let Some(bitmap) = self.all.get_mut(id) else { return };
        let Some(pixels) = bitmap.pixels.take() else { return };
        self.counts.decoded -= 1;
        self.counts.bytes -= pixels.len();
        bitmap.listed = 0;
        bitmap.patches.clear();
        bitmap.places.drain(..).for_each(|place| self.atlas.remove(place));
    }

    pub(super) fn remove(&mut self, id: BitmapId) {
        self.empty(id);
        self.all.remove(id);
    }

    /// Drops a sheet's pixels, and takes the next from `origin`. Its frames reach out to `extent`.
    pub(super) fn set_origin(&mut self, id: BitmapId, origin: Origin, extent: IVec2) {
        self.empty(id);
        if let Some(bitmap) = self.all.get_mut(id) {
            (bitmap.origin, bitmap.reach) = (origin, bitmap.reach.max(extent));
        }
    }

    pub(super) fn set_key(&mut self, id: BitmapId, key: Option<[u8; 3]>) {
        if let Some(bitmap) = self.all.get_mut(id).filter(|bitmap| bitmap.key != key) {
            bitmap.key = key;
            self.empty(id);
        }
    }

    /// The pixels of an image made in memory, which from now on count as changed.
    pub(super) fn edit(&mut self, id: BitmapId) -> Option<&mut RgbaImage> {
        let bitmap =
            self.all.get_mut(id).filter(|bitmap| matches!(bitmap.origin, Origin::Memory))?;
        self.last_version += 1;
        bitmap.version = self.last_version;
        bitmap.pixels.as_mut()
    }

    /// The numbers of the atlas pages that hold something.
    pub(crate) fn pages(&self) -> impl Iterator<Item = usize> {
        self.atlas.pages()
    }

    pub(super) fn usage(&self) -> Usage {
        Usage { known: self.all.len(), pages: self.pages().count(), ..self.counts }
    }

    pub(super) fn decoded(&self) -> impl Iterator<Item = &str> {
        self.all.values().filter(|bitmap| bitmap.pixels.is_some()).map(|bitmap| &*bitmap.name)
    }

    pub(super) fn evicted(&self) -> impl Iterator<Item = &str> {
        self.all.values().filter(|bitmap| bitmap.evicted).map(|bitmap| &*bitmap.name)
    }
}
