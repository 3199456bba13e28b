//! Lays the frames of an animated picture side by side in one image.

use image::{RgbaImage, imageops};

use super::Picture;
use super::layout::Layout;
use crate::geom::{IVec2, Rect, ivec2};
use crate::limits;

/// Where frames of one size lie.
#[derive(Clone, Copy)]
pub(super) struct Reel {
    size: IVec2,
    count: i32,
    columns: i32,
}

impl Reel {
    /// Refuses more than the limits allow. One frame may be as large as any image.
    pub(crate) fn new(size: IVec2, count: usize) -> Result<Self, String> {
        let (width, height) = (size.x as u64, size.y as u64);
        if count == 0 || width * height == 0 {
            return Err("it has no frames, or they have no size".into());
        } else if count > limits::FRAMES {
            return Err(format!("it is over the limit of {} frames", limits::FRAMES));
        } else if count > 1 && count as u64 * width * height * 4 > limits::FILE_BYTES {
            return Err(too_large());
        }
        let columns = (count as u64 * height / width).isqrt().clamp(1, count as u64);
        Ok(Self { size, count: count as i32, columns: columns as i32 })
    }

    fn place(self, frame: i32) -> Rect {
        let corner = ivec2(frame % self.columns, frame / self.columns) * self.size;
        Rect::between(corner, corner + self.size)
    }

    /// Takes how many milliseconds each frame shows for.
    pub(crate) fn layout(self, lengths: impl IntoIterator<Item = u32>) -> Layout {
        let mut layout = Layout::default();
        for (frame, length) in (0..self.count).zip(lengths) {
            layout.add_frame(Picture::frame(self.place(frame)), length);
        }
        layout
    }

    pub(crate) fn pack(self, mut frames: impl Iterator<Item = RgbaImage>) -> RgbaImage {
        if self.count == 1
            && let Some(only) = frames.next()
        {
            return only;
        }
        let height = self.place(self.count - 1).bottom();
        let mut all = RgbaImage::new((self.columns * self.size.x) as u32, height as u32);
        for (index, frame) in (0..self.count).zip(frames) {
            let place = self.place(index);
            imageops::replace(&mut all, &frame, place.x.into(), place.y.into());
        }
        all
    }
}

pub(super) fn too_large() -> String {
    format!("it is over the limit of {} MiB when it is unpacked", limits::FILE_BYTES >> 20)
}
