//! What keys and pad buttons mean in a menu, and their repeating.

use bb_engine::input::{Key, Pad, Source};
use bb_engine::prelude::*;

use crate::rules::buttons::{DOWN, JUMP, LEFT, RIGHT, SHOOT, UP};
use crate::store::Bindings;

/// A held direction repeats after this long, and then this often.
const REPEAT_DELAY: Ticks = Ticks(20);
const REPEAT_EVERY: Ticks = Ticks(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Dir),
    Confirm,
    Back,
    Erase,
}

impl Command {
    /// The usual keys of a menu come before the player's own, so no bindings can lock the player out.
    pub fn of(source: Source, bindings: &Bindings) -> Option<Self> {
        use Source::{Key as K, Pad as P};
        let usual = match source {
            K(Key::Left) | P(Pad::Left | Pad::StickLeft) => Some(Self::Move(Dir::Left)),
            K(Key::Right) | P(Pad::Right | Pad::StickRight) => Some(Self::Move(Dir::Right)),
            K(Key::Up) | P(Pad::Up | Pad::StickUp) => Some(Self::Move(Dir::Up)),
            K(Key::Down) | P(Pad::Down | Pad::StickDown) => Some(Self::Move(Dir::Down)),
            K(Key::Enter) | P(Pad::South | Pad::Start) => Some(Self::Confirm),
            K(Key::Escape) | P(Pad::East) => Some(Self::Back),
            K(Key::Backspace | Key::Delete) | P(Pad::North) => Some(Self::Erase),
            _ => None,
        };
        usual.or_else(|| match bindings.button(source)? {
            LEFT => Some(Self::Move(Dir::Left)),
            RIGHT => Some(Self::Move(Dir::Right)),
            UP => Some(Self::Move(Dir::Up)),
            DOWN => Some(Self::Move(Dir::Down)),
            JUMP => Some(Self::Confirm),
            SHOOT => Some(Self::Back),
            _ => None,
        })
    }
}

/// What is held down. A pad does not repeat and each keyboard has its own pace, so it is done here.
#[derive(Default)]
pub struct Held {
    down: Vec<Source>,
    /// The last press, if it gave a command, and for how long it has been held.
    commanding: Option<(Source, Command, Ticks)>,
}

impl Held {
    /// Returns whether this is a press, and not the keyboard's own repeating.
    pub fn press(&mut self, source: Source) -> bool {
        let is_new = !self.down.contains(&source);
        if is_new {
            self.down.push(source);
            self.commanding = None;
        }
        is_new
    }

    pub fn gave(&mut self, source: Source, command: Command) {
        self.commanding = Some((source, command, Ticks::ZERO));
    }

    /// Whether what is being typed comes from a key that has been taken as a command.
    pub fn is_commanding(&self) -> bool {
        self.commanding.is_some()
    }

    pub fn release(&mut self, source: Source) {
        self.down.retain(|&down| down != source);
        self.commanding.take_if(|(held, ..)| *held == source);
    }

    /// Lets a tick pass, and returns the command that is due again.
    pub fn tick(&mut self) -> Option<Command> {
        let (_, command, age) = self.commanding.as_mut()?;
        age.count_up();
        let due = age.0.checked_sub(REPEAT_DELAY.0)?.is_multiple_of(REPEAT_EVERY.0);
        (due && matches!(command, Command::Move(_) | Command::Erase)).then_some(*command)
    }
}
