//! The other machine: finding it, agreeing with it, and noticing that it has gone.

mod guard;
mod packet;
mod rollback;

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use self::packet::{Body, Identity};
use self::rollback::Rollback;
use super::{Netplay, Status, Transport, Trouble};
use crate::hash::StateHash;
use crate::input::{Player, PlayerInput, TickInput};
use crate::time::Ticks;

const HELLO_EVERY: Duration = Duration::from_millis(200);
/// The calls with no tick run after which the player is told why.
const WAIT_SHOWN_AFTER: u32 = 30;
/// A flood of packets must not hold a frame up.
const MOST_PACKETS_A_POLL: usize = 1024;
/// Nothing answers a goodbye, so it is sent this often.
const GOODBYES: usize = 5;

pub(super) struct Peer {
    pub status: Status,
    pub refused: Option<Trouble>,
    netplay: Netplay,
    identity: Identity,
    transport: Box<dyn Transport>,
    is_host: bool,
    /// The only address and token that are listened to. A host has none until a guest comes.
    other: Option<(SocketAddr, u64)>,
    /// From when the two have agreed.
    rollback: Option<Rollback>,
    heard_at: Instant,
    greeted_at: Option<Instant>,
    stalled_for: u32,
}

impl Peer {
    /// A guest of `host`, or else a host.
    pub(crate) fn new(
        netplay: &Netplay,
        transport: Box<dyn Transport>,
        host: Option<SocketAddr>,
        start: StateHash,
    ) -> Self {
        Self {
            status: Status::Connecting,
            refused: None,
            netplay: netplay.clone(),
            identity: Identity::of(netplay, start),
            transport,
            is_host: host.is_none(),
            // The keys of a `RandomState` come from the system's secure source.
            other: host.map(|host| (host, RandomState::new().hash_one(()))),
            rollback: None,
            heard_at: Instant::now(),
            greeted_at: None,
            stalled_for: 0,
        }
    }

    pub(crate) fn ping(&self) -> Option<Duration> {
        self.rollback.as_ref()?.ping
    }

    pub(crate) fn poll(&mut self) {
        let mut buffer = [0; packet::LONGEST];
        for _ in 0..MOST_PACKETS_A_POLL {
            let Some((from, length)) = self.transport.receive(&mut buffer) else { break };
            if let Some((token, body)) = buffer.get(..length).and_then(packet::read) {
                self.hear((from, token), body);
            }
        }
        self.flush();
        if self.is_over() || self.other.is_none() {
            return;
        }
        if self.heard_at.elapsed() > self.netplay.timeout {
            self.lose(if self.rollback.is_some() { Trouble::Lost } else { Trouble::NoAnswer });
        } else if self.rollback.is_none()
            && self.greeted_at.is_none_or(|at| at.elapsed() > HELLO_EVERY)
        {
            self.greeted_at = Some(Instant::now());
            self.send(&Body::Hello(self.identity));
        }
    }

    /// Gives this player's input, and returns how many ticks are confirmed, unless it has done nothing.
    ///
    /// `run` is to step the state that there was after some number of ticks, forget any later one, and
    /// return the new state's hash if it is told to.
    pub(crate) fn advance(
        &mut self,
        input: PlayerInput,
        run: &mut dyn FnMut(u32, TickInput, bool) -> Option<StateHash>,
    ) -> Option<u32> {
        self.poll();
        let rollback = self.rollback.as_mut().filter(|it| it.has_begun())?;
        let (before, confirmed) = (rollback.tick(), rollback.advance(input, run));
        self.stalled_for = if rollback.tick() > before { 0 } else { self.stalled_for + 1 };
        self.flush();
        confirmed
    }

    fn hear(&mut self, sender: (SocketAddr, u64), body: Body<'_>) {
        match body {
            _ if self.is_over() || self.other.is_some_and(|other| other != sender) => {}
            Body::Hello(theirs) if self.is_host => {
                let welcome = packet::write(sender.1, &Body::Welcome(self.identity));
                self.transport.send(sender.0, &welcome);
                if self.other.is_none() {
                    self.refused = self.identity.mismatch(&theirs);
                    if self.refused.is_none() {
                        self.begin_with(sender);
                    }
                }
            }
            Body::Welcome(theirs) if !self.is_host && self.rollback.is_none() => {
                match self.identity.mismatch(&theirs) {
                    Some(trouble) => self.end(trouble),
                    None => self.begin_with(sender),
                }
            }
            Body::Game(bytes) if self.rollback.as_mut().is_some_and(|it| it.receive(bytes)) => {
                self.heard_at = Instant::now();
            }
            Body::Goodbye(desync) if self.other.is_some() => {
                self.lose(desync.map_or(Trouble::Left, |at| Trouble::Desync(Ticks(at))));
            }
            _ => {}
        }
    }

    fn begin_with(&mut self, other: (SocketAddr, u64)) {
        let rollback = Rollback::new(Player((!self.is_host).into()), self.netplay.input_delay);
        (self.other, self.rollback, self.heard_at) = (Some(other), Some(rollback), Instant::now());
    }

    /// Sends what `ggrs` has to say, and takes its news.
    fn flush(&mut self) {
        let Some(rollback) = &mut self.rollback else { return };
        let (messages, desync) = (rollback.poll(), rollback.desync);
        if rollback.has_begun() {
            let is_held_up = self.stalled_for >= WAIT_SHOWN_AFTER;
            self.status = if is_held_up { Status::Waiting } else { Status::Playing };
        }
        messages.iter().for_each(|message| self.send(&Body::Game(message)));
        desync.into_iter().for_each(|tick| self.end(Trouble::Desync(tick)));
    }

    fn send(&mut self, body: &Body<'_>) {
        if let Some((address, token)) = self.other {
            self.transport.send(address, &packet::write(token, body));
        }
    }

    /// A host whose guest goes before they have begun waits for another.
    fn lose(&mut self, trouble: Trouble) {
        if self.is_host && self.status == Status::Connecting {
            (self.other, self.rollback) = (None, None);
        } else {
            self.end(trouble);
        }
    }

    fn end(&mut self, trouble: Trouble) {
        if self.rollback.take().is_some() {
            let desync = if let Trouble::Desync(tick) = trouble { Some(tick.0) } else { None };
            (0..GOODBYES).for_each(|_| self.send(&Body::Goodbye(desync)));
        }
        self.status = Status::Ended(trouble);
    }

    fn is_over(&self) -> bool {
        matches!(self.status, Status::Ended(_))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.end(Trouble::Left);
    }
}
