//! Noticing a hero who lives on where only an assist lets him, since a level may count on a death
//! to get him out of there.

use bb_engine::prelude::*;

use super::{Play, fallen};
use crate::hero;
use crate::rules::buttons::{self, ENDLESS_AIR, INVINCIBLE};
use crate::rules::{Fate, TILE};

/// He is still at the place while he is within this many pixels, which is more than he can jump.
const NEAR: i32 = 6 * TILE;
/// He may be stuck once he has stayed there for this long.
const LONG: Ticks = Ticks::seconds(2.5);

/// What has come of the deaths that Invincible and Endless air have spared the hero.
///
/// Each tick is also tried on a clone with no assist, so it knows of every way to die.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reprieve {
    /// The air that he would have had.
    air: Option<Ticks>,
    /// Where he would have died, and for how long he has stayed there since.
    stay: Option<(IVec2, Ticks)>,
    returns: u32,
}

impl Reprieve {
    /// Takes in the tick that `play` is about to run with these buttons.
    pub fn tick(&mut self, play: &Play, held: Buttons) {
        let is_spared = held.has(INVINCIBLE) || held.has(ENDLESS_AIR);
        let goes_on = is_spared && self.returns == play.returns();
        let Some(hero) = hero::target(&play.world).filter(|_| goes_on) else {
            *self = Self { returns: play.returns(), ..Self::default() };
            return;
        };
        let (here, mut unaided) = (hero.rect().centre(), play.world.clone());
        unaided.state.air = self.air.unwrap_or(unaided.state.air);
        fallen::step(&mut unaided, buttons::ALL.into_iter().filter(|&it| held.has(it)).collect());
        self.air = held.has(ENDLESS_AIR).then_some(unaided.state.air);
        self.stay.take_if(|(there, _)| (*there - here).abs().max_element() > NEAR);
        match &mut self.stay {
            Some((_, time)) => time.count_up(),
            None => self.stay = (unaided.state.fate == Fate::Dying).then_some((here, Ticks::ZERO)),
        }
    }

    /// For how long he has seemed to be stuck, if he does.
    pub fn stuck_for(&self) -> Option<Ticks> {
        self.stay?.1.0.checked_sub(LONG.0).map(Ticks)
    }
}
