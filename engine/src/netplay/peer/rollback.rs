//! A session of `ggrs`, fed by hand with messages that have passed the guard.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use bincode::Options;
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType};

use super::guard::{self, INPUT_BYTES};
use super::packet;
use crate::geom::IVec2;
use crate::hash::StateHash;
use crate::input::{Buttons, InputValue, Player, PlayerInput, TickInput};
use crate::time::{TICKS_PER_SECOND, Ticks};

/// The most ticks that are run on a guess.
const PREDICTION: usize = 16;
/// The ticks between two states whose hashes are compared.
const HASH_EVERY: u32 = 30;
/// A machine that is ahead lets the other catch up by leaving out one tick in this many.
const YIELD_EVERY: u32 = 6;
/// A game can do sums on a pointer that is this near the origin, in pixels.
const FURTHEST_POINTER: IVec2 = IVec2::splat(1 << 24);
/// `ggrs` can panic as it disconnects a peer, so that is left to [`super::Peer`].
const NEVER: Duration = Duration::from_secs(1 << 30);

/// Of one size, so that the guard can tell that a packet is whole.
type Packed = [u8; INPUT_BYTES];

fn pack(input: PlayerInput) -> Packed {
    let mut packed = Packed::default();
    bincode::serialize_into(&mut packed[..], &input).expect("the fullest input fits");
    packed
}

fn unpack(packed: Packed) -> PlayerInput {
    let mut input: PlayerInput = bincode::deserialize(&packed).unwrap_or_default();
    input.pointer = input.pointer.map(|at| at.clamp(-FURTHEST_POINTER, FURTHEST_POINTER));
    input
}

struct Types;

impl ggrs::Config for Types {
    type Input = Packed;
    type InputPredictor = Self;
    /// The states stay in the `Session`, by tick.
    type State = ();
    type Address = ();
}

/// A player goes on as before, but a choice from a menu is made only once.
impl ggrs::InputPredictor<Packed> for Types {
    fn predict(previous: Packed) -> Packed {
        let mut input = unpack(previous);
        input.value = None;
        pack(input)
    }
}

struct Mailbox(Sender<Message>, Receiver<Message>);

impl ggrs::NonBlockingSocket<()> for Mailbox {
    fn send_to(&mut self, message: &Message, (): &()) {
        _ = self.0.send(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.1.try_iter().map(|message| ((), message)).collect()
    }
}

pub(super) struct Rollback {
    session: P2PSession<Types>,
    mailbox: Mailbox,
    player: usize,
    /// The hash of the present, in a tick whose hashes are compared.
    hash: Option<StateHash>,
    /// The first tick that has none of this player's input yet.
    unfilled: i32,
    /// What has been given since input was last taken.
    pressed: Buttons,
    values: VecDeque<(InputValue, i32)>,
    /// The calls until it has fallen back to the other machine's time.
    yielding: u32,
    pub ping: Option<Duration>,
    pub desync: Option<Ticks>,
}

impl Rollback {
    pub(crate) fn new(player: Player, delay: Ticks) -> Self {
        let (player, (to_us, from_it), (to_it, from_us)) =
            (usize::from(player.0), channel(), channel());
        let start = || {
            ggrs::SessionBuilder::new()
                .with_fps(TICKS_PER_SECOND as usize)?
                .with_input_delay(delay.0 as usize)
                .with_max_prediction_window(PREDICTION)
                .with_desync_detection_mode(DesyncDetection::On { interval: HASH_EVERY })
                .with_disconnect_timeout(NEVER)
                .add_player(PlayerType::Local, player)?
                .add_player(PlayerType::Remote(()), 1 - player)?
                .start_p2p_session(Mailbox(to_us, from_us))
        };
        Self {
            session: start().expect("two players are a valid session"),
            mailbox: Mailbox(to_it, from_it),
            player,
            hash: None,
            unfilled: 0,
            pressed: Buttons::NONE,
            values: VecDeque::new(),
            yielding: 0,
            ping: None,
            desync: None,
        }
    }

    /// Takes in a message, and returns whether it was a sound one.
    pub(crate) fn receive(&mut self, bytes: &[u8]) -> bool {
        let Some((message, ping)) = guard::admit(bytes, self.tick()) else { return false };
        self.ping = ping.or(self.ping);
        self.mailbox.0.send(message).is_ok()
    }

    /// Answers what has come, and returns all that is to be sent.
    pub(crate) fn poll(&mut self) -> Vec<Vec<u8>> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => {
                    self.yielding = skip_frames.min(PREDICTION as u32) * YIELD_EVERY;
                }
                GgrsEvent::DesyncDetected { frame, .. } => {
                    self.desync.get_or_insert(Ticks(frame as u32));
                }
                _ => {}
            }
        }
        self.mailbox.1.try_iter().flat_map(|it| packet::format().serialize(&it)).collect()
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.session.current_state() == ggrs::SessionState::Running
    }

    pub(crate) fn tick(&self) -> i32 {
        self.session.current_frame()
    }

    /// See [`super::Peer::advance`].
    pub(crate) fn advance(
        &mut self,
        mut input: PlayerInput,
        run: &mut dyn FnMut(u32, TickInput, bool) -> Option<StateHash>,
    ) -> Option<u32> {
        self.pressed = self.pressed | input.buttons;
        self.values.extend(input.value);
        self.yielding = self.yielding.saturating_sub(1);
        if self.yielding % YIELD_EVERY == 1 {
            return None;
        }
        // While `ggrs` waits at a tick, it takes only the first input that it is given for it.
        let mut tick = self.tick();
        if tick >= self.unfilled {
            (input.buttons, input.value) =
                (std::mem::take(&mut self.pressed), self.values.pop_front());
            self.unfilled = tick + 1;
        }
        self.session.add_local_input(self.player, pack(input)).ok()?;
        for request in self.session.advance_frame().ok()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, None, self.hash.map(|hash| hash.0.into()));
                }
                GgrsRequest::LoadGameState { frame, .. } => tick = frame,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let both = TickInput::from(unpack(inputs[0].0));
                    let is_hashed = (tick as u32 + 1).is_multiple_of(HASH_EVERY);
                    self.hash =
                        run(tick as u32, both.with(Player(1), unpack(inputs[1].0)), is_hashed);
                    tick += 1;
                }
            }
        }
        Some((self.session.confirmed_frame() + 1).min(tick) as u32)
    }
}
