//! Eight boxes, laid out so that a few vector comparisons test them all, and one store moves one.

use slotmap::KeyData;
use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, i32x8};

use crate::collision::Layer;
use crate::geom::Rect;
use crate::prefetch::prefetch;

pub const LANES: usize = 8;
/// The bits of a key that number its slot. Memory runs out long before they do.
const SLOT_BITS: u32 = 27;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;
const LAYER_MASK: u64 = (Layer::COUNT as u64 - 1) << SLOT_BITS;

/// The number of a key's slot, which no other living key has.
#[inline]
pub fn slot_of(key: KeyData) -> usize {
    key.as_ffi() as u32 as usize
}

/// A key and a layer in one word, so that a block fills exactly three cache lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(u64);

impl Tag {
    #[inline]
    pub fn new(key: KeyData, layer: Layer) -> Self {
        assert!(slot_of(key) as u64 <= SLOT_MASK, "a world holds at most {SLOT_MASK} sprites");
        Self(key.as_ffi() | (layer.index() as u64) << SLOT_BITS)
    }

    #[inline]
    pub fn key(self) -> KeyData {
        KeyData::from_ffi(self.0 & !LAYER_MASK)
    }

    #[inline]
    pub fn layer(self) -> Layer {
        Layer::new(((self.0 & LAYER_MASK) >> SLOT_BITS) as u8)
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 & SLOT_MASK) as usize
    }
}

/// One box as the index keeps it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub tag: Tag,
    pub rect: Rect,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Block {
    /// Left, top, minus right and minus bottom, so that all four are compared the same way round.
    /// A free lane has the greatest number for each, and overlaps nothing.
    boxes: [i32x4; LANES],
    tags: [Tag; LANES],
}

const FREE: i32x4 = i32x4::from_array([i32::MAX; 4]);

/// A query's right, bottom, minus left and minus top.
#[derive(Clone, Copy)]
pub struct Probe(i32x4);

impl Probe {
    #[inline(always)]
    pub fn new(rect: Rect) -> Self {
        Self(i32x4::from_array([rect.right(), rect.bottom(), -rect.x, -rect.y]))
    }
}

/// Lanes are counted modulo [`LANES`].
impl Block {
    pub const EMPTY: Self = Self { boxes: [FREE; LANES], tags: [Tag(0); LANES] };

    /// Every lane's left, top, minus right and minus bottom.
    #[inline(always)]
    pub fn edges(&self) -> [i32x8; 4] {
        let [first, second] = cast::<_, [[i32x4; 4]; 2]>(self.boxes);
        let (first, second) = (i32x4::transpose(first), i32x4::transpose(second));
        let both = |edge: usize| cast([first[edge], second[edge]]);
        [both(0), both(1), both(2), both(3)]
    }

    /// A bit for each lane whose box overlaps the probe.
    #[inline(always)]
    pub fn test(&self, Probe(probe): Probe) -> u32 {
        // A box's four answers are narrowed to a byte each, which leaves one word for the box.
        let less = |lane: usize| self.boxes[lane].simd_lt(probe);
        let two = |lane| i16x8::from_i32x8_saturate(cast([less(lane), less(lane + 1)]));
        let four = |lane| i8x16::from_i16x16_saturate(cast([two(lane), two(lane + 2)]));
        cast::<_, i32x8>([four(0), four(4)]).simd_eq(i32x8::splat(-1)).to_bitmask()
    }

    /// The probe for what overlaps one of these boxes.
    #[inline(always)]
    pub fn probe(&self, lane: usize) -> Probe {
        let [near, far] = cast::<_, [i64; 2]>(-self.boxes[lane % LANES]);
        Probe(cast([far, near]))
    }

    #[inline(always)]
    pub fn prefetch(&self, lane: usize) {
        prefetch(&self.boxes[lane % LANES]);
    }

    #[inline(always)]
    pub fn prefetch_all(&self) {
        prefetch(&self.boxes[0]);
        prefetch(&self.boxes[LANES / 2]);
        prefetch(&self.tags);
    }

    #[inline(always)]
    pub fn tag(&self, lane: usize) -> Tag {
        self.tags[lane % LANES]
    }

    #[inline(always)]
    pub fn entry(&self, lane: usize) -> Entry {
        let &[x, y, minus_right, minus_bottom] = self.boxes[lane % LANES].as_array();
        Entry { tag: self.tag(lane), rect: Rect::new(x, y, -minus_right - x, -minus_bottom - y) }
    }

    #[inline(always)]
    pub fn set_rect(&mut self, lane: usize, rect: Rect) {
        self.boxes[lane % LANES] =
            i32x4::from_array([rect.x, rect.y, -rect.right(), -rect.bottom()]);
    }

    #[inline]
    pub fn set(&mut self, lane: usize, entry: Entry) {
        self.set_rect(lane, entry.rect);
        self.tags[lane % LANES] = entry.tag;
    }

    #[inline]
    pub fn free(&mut self, lane: usize) {
        self.boxes[lane % LANES] = FREE;
    }
}
