//! TrueType and OpenType fonts, drawn a glyph at a time.

use std::borrow::Cow;
use std::fmt;

use skrifa::outline::{DrawSettings, HintingInstance, HintingOptions, OutlinePen};
use skrifa::prelude::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, PathBuilder};

use super::glyph::Glyph;
use super::kerning;
use super::measures::Measures;
use crate::geom::{Rect, Vec2, vec2};

const DAMAGED: &str = "this font is damaged or cut short, or has only pictures for glyphs";
/// How far from its start a glyph can reach, in ems.
const REACH: i32 = 3;
/// Edges have this many shades between clear and full, so that more of their pixels join into runs.
const SHADES: u32 = 15;

/// A font at one size.
pub(crate) struct Outlines {
    bytes: Cow<'static, [u8]>,
    size: Size,
    hints: Option<HintingInstance>,
    /// It holds the ink of any glyph.
    extent: Rect,
}

impl Outlines {
    /// Of a collection it takes the first font, and of a variable font the default style.
    pub(crate) fn new(
        bytes: Cow<'static, [u8]>,
        pixels: u32,
    ) -> Result<(Self, Measures), &'static str> {
        let (size, reach) = (Size::new(pixels as f32), REACH * pixels as i32);
        let extent = Rect::new(-reach, -reach, 2 * reach, 2 * reach);
        let mut face = Self { bytes, size, hints: None, extent };
        let font = FontRef::from_index(&face.bytes, 0).or(Err(DAMAGED))?;
        let (outlines, metrics) =
            (font.outline_glyphs(), font.metrics(size, LocationRef::default()));
        let is_whole = font.table_directory().table_records().iter().all(|table| {
            u64::from(table.offset()) + u64::from(table.length()) <= face.bytes.len() as u64
        });
        if !is_whole
            || outlines.format().is_none()
            || !font.charmap().has_map()
            || metrics.units_per_em == 0
        {
            return Err(DAMAGED);
        }
        // A pixel font at its own size lies on the grid already, and hinting could only move it off.
        let letters = "Ho0あ".chars().filter_map(|letter| face.glyph(letter));
        if letters.flat_map(|glyph| glyph.ink).any(|run| run.cover < 255) {
            let options = HintingOptions::default();
            face.hints =
                HintingInstance::new(&outlines, size, LocationRef::default(), options).ok();
        }
        let whole = |length: f32| (length.round() as i32).clamp(0, reach);
        let top = face.glyph('H').and_then(|glyph| {
            glyph.ink.iter().filter(|run| run.cover > 127).map(|run| -run.area.y).max()
        });
        let baseline = top.unwrap_or(whole(metrics.ascent * 0.8)).max(1);
        let height = baseline + whole(-metrics.descent);
        let line = whole(metrics.ascent - metrics.descent + metrics.leading).max(height);
        Ok((face, Measures { baseline, height, line, gap: 0, extent: extent.grown(1) }))
    }

    fn find(&self, character: char) -> Option<(FontRef<'_>, GlyphId)> {
        let font = FontRef::from_index(&self.bytes, 0).ok()?;
        let id = font.charmap().map(character).filter(|&id| id != GlyphId::NOTDEF)?;
        Some((font, id))
    }

    pub(crate) fn has(&self, character: char) -> bool {
        self.find(character).is_some()
    }

    pub(crate) fn glyph(&self, character: char) -> Option<Glyph> {
        let (font, id) = self.find(character)?;
        let settings = match &self.hints {
            Some(hints) => DrawSettings::hinted(hints, false),
            None => DrawSettings::unhinted(self.size, LocationRef::default()),
        };
        let mut path = Path { commands: Vec::new(), reach: self.extent.right() as f32 };
        let hinted = font.outline_glyphs().get(id)?.draw(settings, &mut path).ok()?.advance_width;
        let plain = || font.glyph_metrics(self.size, LocationRef::default()).advance_width(id);
        let advance = (hinted.or_else(plain)?.round() as i32).clamp(0, self.extent.w);

        let (mut cover, at) = Mask::new(&path.commands).render();
        for cover in &mut cover {
            *cover = ((u32::from(*cover) * SHADES + 127) / 255 * 255 / SHADES) as u8;
        }
        Some(Glyph::new(
            Rect::new(at.left, at.top, at.width as i32, at.height as i32),
            &cover,
            advance,
        ))
    }

    /// The pixels to add between two characters.
    pub(crate) fn kerning(&self, pair: [char; 2]) -> Option<i32> {
        let ((font, left), (_, right)) = (self.find(pair[0])?, self.find(pair[1])?);
        let em = font.metrics(self.size, LocationRef::default()).units_per_em;
        let pixels = kerning::of(&font, left, right) as f32 * self.size.linear_scale(em);
        Some((pixels.round() as i32).clamp(self.extent.x, self.extent.right()))
    }
}

impl fmt::Debug for Outlines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlines").field("size", &self.size).finish_non_exhaustive()
    }
}

/// An outline with y downward, held within `reach` so that a faulty one takes no great room.
struct Path {
    commands: Vec<Command>,
    reach: f32,
}

impl Path {
    fn point(&self, x: f32, y: f32) -> [f32; 2] {
        vec2(x, -y).clamp(Vec2::splat(-self.reach), Vec2::splat(self.reach)).into()
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.line_to(to);
    }

    fn quad_to(&mut self, pull_x: f32, pull_y: f32, x: f32, y: f32) {
        let (pull, to) = (self.point(pull_x, pull_y), self.point(x, y));
        self.commands.quad_to(pull, to);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let (first, second, to) = (self.point(x0, y0), self.point(x1, y1), self.point(x, y));
        self.commands.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.commands.close();
    }
}
