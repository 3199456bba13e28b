//! The largest input that the engine accepts. Anything larger is refused before it is allocated.

use glam::IVec2;

/// Cells in one tile layer.
pub const LAYER_CELLS: u64 = 16_000_000;
/// Cells in all the layers of a map.
pub const MAP_CELLS: u64 = 64_000_000;
/// Objects in a map.
pub const OBJECTS: usize = 200_000;
/// Pixels along either side of an image.
pub const IMAGE_SIDE: u32 = 16_384;
/// Bytes in a file, and in all the frames of an animated picture once they are unpacked.
pub const FILE_BYTES: u64 = 256 << 20;
/// Files and folders in a zip. Together they may unpack to [`FILE_BYTES`].
pub const ARCHIVE_FILES: usize = 65_535;
/// Frames in a sheet that is cut from a grid or an animated picture.
pub const FRAMES: usize = 65_535;
/// Pixels to the em of a TrueType or OpenType font.
pub const FONT_PIXELS: u32 = 256;
/// Levels of nesting in a file.
pub const NESTING: usize = 64;
/// Ticks in a replay: 24 hours.
pub const REPLAY_TICKS: u32 = 24 * 60 * 60 * crate::time::TICKS_PER_SECOND;
/// Pixels from the origin to any edge of a sprite. Boxes are held within it, so sums cannot overflow.
pub const COORDINATE: i32 = 1 << 28;
/// Characters in one paste. The rest are left out.
pub const PASTE: usize = 65_536;
/// Frames a second in a sound file.
pub const SOUND_RATE: u32 = 192_000;
/// Seconds in a sound effect, which is decoded whole. Music is decoded as it plays, and has no limit.
pub const EFFECT_SECONDS: u32 = 60;
/// Pairs of sprites that are told of a touch in one tick, or [`PAIRS_PER_SPRITE`] for each sprite if
/// that is more.
pub const PAIRS: usize = 1 << 20;
/// With more pairs than that, each sprite is sure only of this many oldest partners on each layer.
pub const PAIRS_PER_SPRITE: u8 = 16;

/// Holds a point where sums of a few such points cannot overflow.
#[inline]
pub(crate) fn within_limits(point: IVec2) -> IVec2 {
    let shifted = point.wrapping_add(IVec2::splat(COORDINATE)).as_uvec2();
    if (shifted.x | shifted.y) < 2 * COORDINATE as u32 {
        return point;
    }
    std::hint::cold_path();
    point.max(IVec2::splat(-COORDINATE)).min(IVec2::splat(COORDINATE))
}
