//! Which layers meet which.

use serde::Serialize;

use super::{Layer, Layers};

/// Which layers meet which, and whether they block or only touch. At first none meet.
///
/// ```
/// use bb_engine::{CollisionMatrix, Layer};
///
/// let [player, coin, lift] = [0, 1, 2].map(Layer::new);
/// let mut matrix = CollisionMatrix::default();
/// matrix.touch(player, coin).block(player, lift);
/// assert!(matrix.partners(coin).has(player));
/// assert!(matrix.blockers(player).has(lift) && !matrix.blockers(lift).has(player));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CollisionMatrix {
    partners: [Layers; Layer::COUNT],
    blockers: [Layers; Layer::COUNT],
    blocked: [Layers; Layer::COUNT],
}

impl CollisionMatrix {
    /// Sprites of `a` and `b` pass through each other, and both are told while they overlap.
    pub fn touch(&mut self, a: impl Into<Layers>, b: impl Into<Layers>) -> &mut Self {
        self.each(a.into(), b.into(), |matrix, a, b| matrix.reset(a, b, true))
    }

    /// Sprites of `solids` stop, carry and push those of `movers`, as their
    /// [`Surface`](crate::Surface) allows. Where they overlap all the same, they touch.
    ///
    /// This goes one way. Call it both ways for sprites that stop each other.
    pub fn block(&mut self, movers: impl Into<Layers>, solids: impl Into<Layers>) -> &mut Self {
        self.each(movers.into(), solids.into(), |matrix, mover, solid| {
            matrix.partners[mover.index()].set(solid, true);
            matrix.partners[solid.index()].set(mover, true);
            matrix.blockers[mover.index()].set(solid, true);
            matrix.blocked[solid.index()].set(mover, true);
        })
    }

    /// Sprites of `a` and `b` take no notice of each other.
    pub fn ignore(&mut self, a: impl Into<Layers>, b: impl Into<Layers>) -> &mut Self {
        self.each(a.into(), b.into(), |matrix, a, b| matrix.reset(a, b, false))
    }

    /// The layers that a layer touches.
    #[inline]
    pub fn partners(&self, layer: Layer) -> Layers {
        self.partners[layer.index()]
    }

    /// The layers that stop a layer.
    #[inline]
    pub fn blockers(&self, layer: Layer) -> Layers {
        self.blockers[layer.index()]
    }

    /// The layers that a layer stops.
    #[inline]
    pub fn blocked(&self, layer: Layer) -> Layers {
        self.blocked[layer.index()]
    }

    fn each(
        &mut self,
        a: Layers,
        b: Layers,
        change: impl Fn(&mut Self, Layer, Layer),
    ) -> &mut Self {
        a.iter().for_each(|a| b.iter().for_each(|b| change(self, a, b)));
        self
    }

    fn reset(&mut self, a: Layer, b: Layer, touch: bool) {
        for (from, to) in [(a.index(), b), (b.index(), a)] {
            self.partners[from].set(to, touch);
            self.blockers[from].set(to, false);
            self.blocked[from].set(to, false);
        }
    }
}
