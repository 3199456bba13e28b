//! The eight ways to lay a picture on the grid.

use crate::geom::{Dir, IVec2, Rect, ivec2};

/// Flips as Tiled applies them: the diagonal first, then the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Left and right change places.
    pub horizontal: bool,
    /// Top and bottom change places.
    pub vertical: bool,
    /// Rows become columns.
    pub diagonal: bool,
}

impl Flips {
    /// The picture as it was drawn.
    pub const NONE: Self = Self { horizontal: false, vertical: false, diagonal: false };

    /// The flips that make some quarter turns clockwise.
    #[inline]
    pub fn turned(quarters: i32) -> Self {
        let quarters = quarters & 3;
        Self {
            horizontal: quarters == 1 || quarters == 2,
            vertical: quarters >= 2,
            diagonal: quarters & 1 == 1,
        }
    }

    /// Where something that points along `dir` points once it is flipped.
    pub fn apply(self, dir: Dir) -> Dir {
        let across = if dir.is_horizontal() { 1 } else { -1 };
        let dir = if self.diagonal { dir.turned(across) } else { dir };
        let flipped = if dir.is_horizontal() { self.horizontal } else { self.vertical };
        if flipped { dir.opposite() } else { dir }
    }

    /// These flips followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let first = if next.diagonal { self.crossed() } else { self };
        Self {
            horizontal: first.horizontal ^ next.horizontal,
            vertical: first.vertical ^ next.vertical,
            diagonal: first.diagonal ^ next.diagonal,
        }
    }

    #[inline]
    fn crossed(self) -> Self {
        Self { horizontal: self.vertical, vertical: self.horizontal, ..self }
    }

    /// The flips that undo these.
    pub(crate) fn undone(self) -> Self {
        if self.diagonal { self.crossed() } else { self }
    }

    /// A size or a step with its axes as the diagonal flip leaves them.
    #[inline]
    pub(crate) fn axes(self, of: IVec2) -> IVec2 {
        if self.diagonal { ivec2(of.y, of.x) } else { of }
    }

    /// Where `part` of a picture of size `whole` lies once the picture is flipped.
    #[inline]
    pub(crate) fn place(self, part: Rect, whole: IVec2) -> Rect {
        let (min, size, whole) = (self.axes(part.min()), self.axes(part.size()), self.axes(whole));
        let far = whole - min - size;
        let x = if self.horizontal { far.x } else { min.x };
        let y = if self.vertical { far.y } else { min.y };
        Rect::new(x, y, size.x, size.y)
    }
}
