//! How a colour meets what is already drawn.

/// How a colour meets what lies behind it: the blend modes of Tiled, CSS and most paint programs.
///
/// Alpha weakens each of them, and over nothing at all each is like `Normal`. In a window, those
/// after `Multiply` copy the frame once for each run of pictures that do not overlap, so they suit a
/// whole layer better than a crowd of sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Blend {
    /// It covers.
    #[default]
    Normal,
    /// It brightens, as a glow does.
    Add,
    /// It darkens, as a light map does.
    Multiply,
    /// It brightens, and never past white.
    Screen,
    /// It multiplies what is dark behind it, and screens what is light.
    Overlay,
    /// The darker of the two is kept, in each of red, green and blue.
    Darken,
    /// The lighter is kept.
    Lighten,
    /// It brightens by lowering contrast.
    ColourDodge,
    /// It darkens by raising contrast.
    ColourBurn,
    /// It multiplies where it is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The darker is taken from the lighter.
    Difference,
    /// A gentler `Difference`.
    Exclusion,
}

impl Blend {
    /// Whether a GPU needs a call of its own for it. Covering and adding can share one.
    #[inline]
    pub(crate) fn mixes(self) -> bool {
        !matches!(self, Self::Normal | Self::Add)
    }

    /// One of red, green and blue, from that part and the alpha of each colour. The alpha `over` is not 0.
    pub(super) fn composite(self, under: [u8; 2], over: [u8; 2]) -> u8 {
        let [[under, behind], [over, alpha]] =
            [under, over].map(|colour| colour.map(|part| f32::from(part) / 255.0));
        let shown = over + behind * (self.mix(under, over) - over);
        let kept = behind * (1.0 - alpha);
        ((shown * alpha + under * kept) / (alpha + kept) * 255.0 + 0.5) as u8
    }

    /// The formulas of the W3C's Compositing and Blending, for parts from 0 to 1.
    fn mix(self, under: f32, over: f32) -> f32 {
        match self {
            Self::Normal => over,
            Self::Add => under + over,
            Self::Multiply => under * over,
            Self::Screen => under + over - under * over,
            Self::Overlay => Self::HardLight.mix(over, under),
            Self::Darken => under.min(over),
            Self::Lighten => under.max(over),
            Self::ColourDodge => (under / (1.0 - over).max(f32::EPSILON)).min(1.0),
            Self::ColourBurn => 1.0 - Self::ColourDodge.mix(1.0 - under, 1.0 - over),
            Self::HardLight if over <= 0.5 => 2.0 * under * over,
            Self::HardLight => Self::Screen.mix(under, 2.0 * over - 1.0),
            Self::SoftLight => {
                let room = match (over <= 0.5, under <= 0.25) {
                    (true, _) => under * (1.0 - under),
                    (false, true) => ((16.0 * under - 12.0) * under + 3.0) * under,
                    (false, false) => under.sqrt() - under,
                };
                under + (2.0 * over - 1.0) * room
            }
            Self::Difference => (under - over).abs(),
            Self::Exclusion => under + over - 2.0 * under * over,
        }
    }
}
