//! Colours.

/// An sRGB colour. Its alpha is not multiplied in.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[repr(C)]
pub struct Colour {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// From 0, clear, to 255, opaque.
    pub a: u8,
}

impl Colour {
    /// As a tint it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Nothing at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// A colour from its four parts.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// The colour that lies `amount` of the way, from 0 to 1, to `other`.
    pub fn mixed(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        self.zip(other, |a, b| (f32::from(a) * (1.0 - amount) + f32::from(b) * amount + 0.5) as u8)
    }

    /// Each part multiplied by the same part of `tint`.
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        self.zip(tint, |a, b| ((u32::from(a) * u32::from(b) + 127) / 255) as u8)
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let (r, g) = (join(self.r, other.r), join(self.g, other.g));
        Self { r, g, b: join(self.b, other.b), a: join(self.a, other.a) }
    }
}

impl From<[u8; 4]> for Colour {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Colour> for [u8; 4] {
    #[inline]
    fn from(Colour { r, g, b, a }: Colour) -> Self {
        [r, g, b, a]
    }
}
