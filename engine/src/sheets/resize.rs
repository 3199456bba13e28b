//! Pictures at another size.

use image::{Rgba, RgbaImage};

use crate::geom::{IVec2, Rect};

/// A part of an image at another size. Pixels of the colour `key` count as clear.
///
/// Each new pixel is the mean of the old ones whose middles it covers, weighted by their alpha, or
/// else the one old pixel that it lies in. So pixel art stays sharp when it is enlarged, and no
/// colour seeps in from clear pixels or from neighbouring tiles, as it does with `image`'s filters.
pub(crate) fn resize(
    image: &RgbaImage,
    part: Rect,
    key: Option<[u8; 3]>,
    size: IVec2,
) -> RgbaImage {
    let sources = |new: u32, start: i32, old_side: i32, new_side: i32| {
        let old = |new: f64| f64::from(start) + new * f64::from(old_side) / f64::from(new_side);
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|part| old(f64::from(new) + part));
        if old_side > new_side {
            from.round() as u32..to.round() as u32
        } else {
            middle as u32..middle as u32 + 1
        }
    };
    RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let (cols, rows) = (sources(x, part.x, part.w, size.x), sources(y, part.y, part.h, size.y));
        let (count, mut sums) = ((cols.len() * rows.len()) as u64, [0; 4]);
        let old =
            rows.flat_map(|y| cols.clone().filter_map(move |x| image.get_pixel_checked(x, y)));
        for &Rgba([r, g, b, a]) in old.filter(|pixel| key.is_none_or(|key| pixel.0[..3] != key)) {
            for (sum, part) in sums.iter_mut().zip([r, g, b, 1]) {
                *sum += u64::from(part) * u64::from(a);
            }
        }
        let mean = |sum: u64, of: u64| (sum + of / 2).checked_div(of).unwrap_or(0) as u8;
        let [r, g, b, alpha] = sums;
        Rgba([mean(r, alpha), mean(g, alpha), mean(b, alpha), mean(alpha, count)])
    })
}
