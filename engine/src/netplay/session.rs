//! A simulation that two machines run together.

use std::net::SocketAddr;
use std::time::Duration;

use super::peer::Peer;
use super::{Netplay, Status, Transport, Trouble};
use crate::input::{Player, PlayerInput, Replay, TickInput};
use crate::simulation::Simulation;
use crate::time::Ticks;

/// Holds a [`Simulation`] that is shared with one other machine, in place of a
/// [`Timeline`](crate::Timeline). The host is the first player and the guest the second.
///
/// Its [`state`](Self::state) is a guess, to be drawn. What must not be taken back, such as an ending
/// or a save, is read from the [`confirmed`](Self::confirmed) states. Dropping it tells the other player.
pub struct Session<S> {
    peer: Peer,
    player: Player,
    /// The state after each tick from `first` on, with that tick's input.
    states: Vec<(S, TickInput)>,
    /// What was confirmed before the last step. The replay's length is what is confirmed now.
    first: u32,
    /// The earliest tick that the last step ran, if it ran any.
    earliest_run: Option<u32>,
    replay: Replay,
}

impl<S: Simulation> Session<S> {
    /// Waits, for as long as it takes, for a guest with the same game, version and first state.
    pub fn host(netplay: &Netplay, transport: impl Transport + 'static, state: S) -> Self {
        Self::new(netplay, Box::new(transport), None, state)
    }

    /// Asks to join the host at an address.
    pub fn join(
        netplay: &Netplay,
        transport: impl Transport + 'static,
        host: SocketAddr,
        state: S,
    ) -> Self {
        Self::new(netplay, Box::new(transport), Some(host), state)
    }

    fn new(
        netplay: &Netplay,
        transport: Box<dyn Transport>,
        host: Option<SocketAddr>,
        state: S,
    ) -> Self {
        Self {
            peer: Peer::new(netplay, transport, host, state.state_hash()),
            player: Player(host.is_some().into()),
            states: vec![(state, TickInput::NOBODY)],
            first: 0,
            earliest_run: None,
            replay: Replay::default(),
        }
    }

    /// Sends and receives without running a tick, as while it is [connecting](Status::Connecting).
    pub fn poll(&mut self) {
        self.peer.poll();
    }

    /// Mends any wrong guess and runs one tick, with this machine's input. Call it 60 times a second.
    ///
    /// It runs no tick while it is too far ahead of the other machine, and keeps any press or value
    /// for the next. Of several players at this machine, the first who does anything counts.
    pub fn step(&mut self, input: impl Into<TickInput>) {
        let first = self.replay.duration().0;
        self.states.drain(..(first - self.first) as usize);
        (self.first, self.earliest_run) = (first, None);
        let confirmed = self.peer.advance(local(input.into()), &mut |after, input, is_hashed| {
            self.earliest_run.get_or_insert(after + 1);
            let before = (after - first) as usize;
            self.states.truncate(before + 1);
            let mut state = self.states[before].0.clone();
            state.step(input);
            let hash = is_hashed.then(|| state.state_hash());
            self.states.push((state, input));
            hash
        });
        let newly = (confirmed.unwrap_or(first) - first) as usize;
        self.states[1..=newly].iter().for_each(|&(_, input)| self.replay.push(input));
    }

    /// The present, as well as it can be guessed.
    pub fn state(&self) -> &S {
        &self.states[self.states.len() - 1].0
    }

    /// The state after each tick that the last step confirmed. Both machines get every tick once, in
    /// order and alike.
    pub fn confirmed(&self) -> impl Iterator<Item = &S> {
        let newly = (self.replay.duration().0 - self.first) as usize;
        self.states[1..=newly].iter().map(|(state, _)| state)
    }

    /// Both players' input in each confirmed tick, which gives the same states offline.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many ticks have led to [`Self::state`].
    pub fn tick(&self) -> Ticks {
        Ticks(self.first + self.states.len() as u32 - 1)
    }

    /// Who is at this machine.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Whether it has begun, is held up or is over.
    pub fn status(&self) -> Status {
        self.peer.status.clone()
    }

    /// Why a host, who goes on waiting, last turned a guest away.
    pub fn refused(&self) -> Option<&Trouble> {
        self.peer.refused.as_ref()
    }

    /// The time that a packet last took there and back.
    pub fn ping(&self) -> Option<Duration> {
        self.peer.ping()
    }

    /// Each tick that the last step ran, for the first time or again, with the state after it.
    pub(super) fn ran(&self) -> impl Iterator<Item = (u32, &S)> {
        let states = (self.first..).zip(self.states.iter().map(|(state, _)| state));
        states.filter(|&(tick, _)| self.earliest_run.is_some_and(|earliest| tick >= earliest))
    }

    /// Changes every state that a tick may yet be run from. It must not change their hashes, and can
    /// count only from an input that this machine sends later.
    pub(crate) fn amend(&mut self, mut change: impl FnMut(&mut S)) {
        self.states.iter_mut().for_each(|(state, _)| change(state));
    }
}

/// A pad may have taken the second seat at this machine, because the keys were used in a menu.
fn local(input: TickInput) -> PlayerInput {
    let is_active = |&(mut seat): &PlayerInput| {
        (seat.pointer, seat.value) = (None, None);
        seat != PlayerInput::default()
    };
    let seats = || input.players.into_iter().flatten();
    let mut chosen = seats().find(is_active).or(seats().next()).unwrap_or_default();
    chosen.value = seats().find_map(|seat| seat.value);
    chosen
}
