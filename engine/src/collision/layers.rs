//! Collision layers and sets of them.

use serde::{Deserialize, Serialize};

use crate::bits::set_bits;

/// One of 32 collision layers. Each sprite is on one, by default the first.
///
/// ```
/// # use bb_engine::Layer;
/// const PLAYER: Layer = Layer::new(1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layer(u8);

impl Layer {
    /// The number of layers.
    pub const COUNT: usize = 32;

    /// The layer with this number, which must be below 32.
    pub const fn new(number: u8) -> Self {
        assert!((number as usize) < Self::COUNT, "there are 32 layers, numbered from 0");
        Self(number)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

/// A set of layers: the mask of a query. Make one with `|`, or [`Layers::of`] in a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layers(u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The set of these layers.
    pub const fn of(layers: &[Layer]) -> Self {
        match layers {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << first.index() | Self::of(rest).0),
        }
    }

    /// Whether the set holds a layer.
    #[inline]
    pub fn has(self, layer: Layer) -> bool {
        self.0 >> layer.index() & 1 != 0
    }

    /// The layers in both sets.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn set(&mut self, layer: Layer, held: bool) {
        self.0 = self.0 & !(1 << layer.index()) | u32::from(held) << layer.index();
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Layer> {
        set_bits(self.0.into()).map(|number| Layer(number as u8))
    }
}

impl From<Layer> for Layers {
    #[inline]
    fn from(layer: Layer) -> Self {
        Self(1 << layer.index())
    }
}

impl<L: Into<Layers>> std::ops::BitOr<L> for Layers {
    type Output = Self;

    fn bitor(self, other: L) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl std::ops::BitOr for Layer {
    type Output = Layers;

    fn bitor(self, other: Self) -> Layers {
        Layers::from(self) | other
    }
}
