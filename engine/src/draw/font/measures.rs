//! The sizes by which a font's lines are laid out.

use crate::geom::Rect;

/// In pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measures {
    /// From the top of the capitals to their foot.
    pub baseline: i32,
    /// From the top of the capitals to the bottom of the descenders.
    pub height: i32,
    /// From one line to the next.
    pub line: i32,
    /// What the last glyph of a line has after it.
    pub gap: i32,
    /// From where any glyph starts, its outline goes no further up, down or to the left.
    pub extent: Rect,
}
