//! Lays out and draws text.

use std::fmt::{Display, Write};

use unicode_normalization::char::compose;

use super::font::{Glyph, Run};
use super::{Colour, Font, Pen};
use crate::geom::{IVec2, Rect, ivec2};
use crate::limits;

/// At this scale and above a line is taller than any use for it, and sums of widths stay small.
const LARGEST_SCALE: i32 = 256;

/// Which part of each line lies at the point where text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// How text looks.
///
/// ```
/// use bb_engine::draw::{Align, Colour, TextStyle};
///
/// const TITLE: TextStyle =
///     TextStyle::new(Colour::hex(0xffd060)).outlined(Colour::BLACK).scaled(3).aligned(Align::Centre);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TextStyle {
    colour: Colour,
    outline: Option<Colour>,
    shadow: Option<Colour>,
    scale: i32,
    align: Align,
    wrap: Option<i32>,
}

impl TextStyle {
    /// White, with nothing added.
    pub const PLAIN: Self = Self::new(Colour::WHITE);

    /// Text of this colour, aligned left.
    pub const fn new(colour: Colour) -> Self {
        Self { colour, outline: None, shadow: None, scale: 1, align: Align::Left, wrap: None }
    }

    /// The same style in another colour.
    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// Adds a line round each glyph.
    pub const fn outlined(self, colour: Colour) -> Self {
        Self { outline: Some(colour), ..self }
    }

    /// Adds a shadow below and to the right.
    pub const fn shadowed(self, colour: Colour) -> Self {
        Self { shadow: Some(colour), ..self }
    }

    /// Draws each pixel of the font as a square of this side, from 1 to 256.
    pub const fn scaled(self, scale: i32) -> Self {
        Self {
            scale: if scale < 1 {
                1
            } else if scale > LARGEST_SCALE {
                LARGEST_SCALE
            } else {
                scale
            },
            ..self
        }
    }

    /// Sets which part of each line lies at the text's point.
    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines between words to keep them within `width` pixels, and inside a longer word.
    pub const fn wrapped(self, width: i32) -> Self {
        Self { wrap: Some(width), ..self }
    }
}

impl Font {
    /// The size of text from the top of its capitals to the bottom of its descenders. Accents on
    /// capitals, outlines and shadows lie outside it.
    pub fn measure(&self, text: &str, style: TextStyle) -> IVec2 {
        let (mut width, mut height) = (0, self.measures.height - self.measures.line);
        for line in self.lines(text, style) {
            width = width.max(self.width(line));
            height = height.saturating_add(self.measures.line);
        }
        ivec2(width, height).saturating_mul(IVec2::splat(style.scale))
    }

    /// The lines of text as they are drawn: broken at each `\n`, and wrapped.
    pub fn lines<'a>(&self, text: &'a str, style: TextStyle) -> impl Iterator<Item = &'a str> {
        let room = style.wrap.map(|width| width / style.scale);
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph.trim_end_matches('\r'));
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let Some(end) = room.and_then(|room| self.break_in(text, room)) else {
                    return Some(text);
                };
                rest = Some(text[end..].trim_start_matches(' ')).filter(|rest| !rest.is_empty());
                Some(text[..end].trim_end_matches(' '))
            })
        })
    }

    /// Lists the characters that can be in view, each with its place. Those start within `seen`, or
    /// reach into the view from the left.
    fn lay_out(
        &self,
        text: &str,
        at: IVec2,
        style: TextStyle,
        seen: Rect,
        placed: &mut Vec<(char, IVec2)>,
    ) {
        let tops = (at.y..seen.bottom()).step_by((self.measures.line * style.scale) as usize);
        for (y, line) in tops.zip(self.lines(text, style)).filter(|&(y, _)| y >= seen.y) {
            let width = || self.width(line).saturating_mul(style.scale).min(limits::COORDINATE);
            let mut x = match style.align {
                Align::Left => at.x,
                Align::Centre => at.x - width() / 2,
                Align::Right => at.x - width(),
            };
            for (_, character, kerning) in self.kerned(line) {
                x = x.saturating_add(kerning * style.scale);
                if x >= seen.right() {
                    break;
                }
                let glyph = self.glyph(character);
                let is_seen = x + (glyph.bounds.right() + 1) * style.scale > 0;
                placed.extend(is_seen.then_some((character, ivec2(x, y))));
                x += glyph.advance * style.scale;
            }
        }
    }

    /// Where to break text that is wider than `room`. At least one character stays on the line.
    fn break_in(&self, text: &str, room: i32) -> Option<usize> {
        let (mut width, mut space, mut in_words) = (-self.measures.gap, None, false);
        for (at, character, kerning) in self.kerned(text) {
            in_words |= character != ' ';
            if character == ' ' && in_words {
                space = Some(at);
            }
            width = width.saturating_add(kerning + self.glyph(character).advance);
            if width > room && at > 0 {
                return space.or(Some(at));
            }
        }
        None
    }

    fn width(&self, line: &str) -> i32 {
        let widths = self.kerned(line).map(|(_, it, kerning)| kerning + self.glyph(it).advance);
        widths.fold(-self.measures.gap, i32::saturating_add).max(0)
    }

    /// Each character with where it is in the text, and the pixels to add before it. An accent that
    /// is typed after its letter, as in a file's name on macOS, is joined to that letter.
    #[inline]
    fn kerned(&self, text: &str) -> impl Iterator<Item = (usize, char, i32)> {
        let (mut characters, mut last) = (text.char_indices().peekable(), None);
        std::iter::from_fn(move || {
            let (at, mut character) = characters.next()?;
            while let Some(&(_, mark)) = characters.peek().filter(|next| !next.1.is_ascii())
                && let Some(joined) = compose(character, mark)
            {
                character = joined;
                characters.next();
            }
            let kerning = last.replace(character).map_or(0, |last| self.kerning([last, character]));
            Some((at, character, kerning))
        })
    }
}

impl Pen<'_> {
    /// Draws text in the list's font, with the top of its first capitals at `at`.
    ///
    /// `format_args!` gives it numbers with no allocation.
    pub fn text(&mut self, text: impl Display, at: IVec2, style: TextStyle) {
        self.text_in(&self.list.font.clone(), text, at, style);
    }

    /// As [`Self::text`], in another font.
    pub fn text_in(&mut self, font: &Font, text: impl Display, at: IVec2, style: TextStyle) {
        let mut written = std::mem::take(&mut self.list.line);
        written.clear();
        // Only `text` itself can fail, and then what it wrote is still drawn.
        let _ = write!(written, "{text}");
        self.written(font, written, at, style);
    }

    /// Draws the list's own line of text, and gives it back.
    fn written(&mut self, font: &Font, written: String, at: IVec2, style: TextStyle) {
        let (scale, extent, screen) = (style.scale, font.measures.extent, self.screen());
        let at = self.on_screen(at) + ivec2(0, font.measures.baseline * scale);
        // Where a glyph must start to be seen. Its shadow lies one pixel of the font further.
        let seen = Rect::between(-(extent.max() + 1) * scale, screen.max() - extent.min() * scale);
        let mut placed = std::mem::take(&mut self.list.glyphs);
        placed.clear();
        font.lay_out(&written, at, style, seen, &mut placed);
        // Each coat goes over the whole text, so that no outline covers a neighbour's ink.
        let mut coat = |shift: i32, colour: Option<Colour>, part: fn(&Glyph) -> &[Run]| {
            let Some(colour) = colour else { return };
            for &(character, at) in &placed {
                for &Run { area, cover } in part(&font.glyph(character)) {
                    let (min, size) = (area.min() * scale + at + shift, area.size() * scale);
                    let a = (u16::from(colour.a) * u16::from(cover) / 255) as u8;
                    self.fill(Rect::new(min.x, min.y, size.x, size.y), Colour { a, ..colour });
                }
            }
        };
        coat(scale, style.outline.and(style.shadow), |glyph| &glyph.outline);
        coat(scale, style.shadow, |glyph| &glyph.ink);
        coat(0, style.outline, |glyph| &glyph.outline);
        coat(0, Some(style.colour), |glyph| &glyph.ink);
        (self.list.line, self.list.glyphs) = (written, placed);
    }
}
