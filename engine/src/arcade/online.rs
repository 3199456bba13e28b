//! What a round holds while it is played with another machine.

use std::collections::VecDeque;

use super::Effect;
use super::any_world::AnyWorld;
use super::shared::{REPLY, Shared};
use crate::app::Dialogue;
use crate::netplay::{Once, Session, Status};

pub(super) struct Online {
    pub session: Session<Shared>,
    pub once: Once<Effect>,
    pub unread: VecDeque<Effect>,
    /// The number of the last confirmed hold.
    pub hold: u16,
    /// That hold's question, until it is put to the player.
    pub question: Option<Effect>,
    /// Whether the player is looking at it.
    pub is_asking: bool,
}

impl Online {
    pub(crate) fn world(&self) -> &AnyWorld {
        &self.session.state().world
    }

    pub(crate) fn status(&self) -> Status {
        match self.session.status() {
            Status::Playing if self.session.state().next.is_some() => Status::Waiting,
            status => status,
        }
    }

    /// The next box to open, once the player is out of the menus.
    pub(crate) fn dialogue(&mut self) -> Option<Dialogue> {
        match self.unread.pop_front().or_else(|| self.question.take())? {
            Effect::Say(speaker, words) => Some(Dialogue::new(speaker, words)),
            Effect::Ask(_, words, answers) => {
                self.is_asking = !answers.is_empty();
                Some(Dialogue::new("", words).asking(REPLY, answers))
            }
            _ => None,
        }
    }
}
