//! A peer in a browser, which has no UDP. It lets a game with netplay build for the web unchanged.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Netplay, Status, Transport, Trouble};
use crate::hash::StateHash;
use crate::input::{PlayerInput, TickInput};

pub(super) struct Peer {
    pub status: Status,
    pub refused: Option<Trouble>,
}

impl Peer {
    pub fn new(_: &Netplay, _: Box<dyn Transport>, _: Option<SocketAddr>, _: StateHash) -> Self {
        Self { status: Status::Ended(Trouble::NoAnswer), refused: None }
    }

    pub fn poll(&mut self) {}

    pub fn ping(&self) -> Option<Duration> {
        None
    }

    pub fn advance(
        &mut self,
        _: PlayerInput,
        _: &mut dyn FnMut(u32, TickInput, bool) -> Option<StateHash>,
    ) -> Option<u32> {
        None
    }
}
