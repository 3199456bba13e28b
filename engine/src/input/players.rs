//! Whose each device is, in a game for one or for several at one machine.

use super::{
    Controls, Device, DeviceEvent, InputValue, PadEvent, PadId, Player, Source, TickInput,
};
use crate::geom::Viewport;

/// Turns device events into each tick's input for all the players.
///
/// With room for one, every device is the first player's. With room for more, a pad joins at its
/// first press: as the first player if neither a pad nor the keys have been used for that one, and
/// otherwise in the first free place. Its player leaves when it is unplugged.
///
/// ```
/// use bb_engine::input::*;
///
/// const JUMP: Button = Button::new(0, "jump");
/// let mut players = Players::new(2, Controls::default().bind(JUMP, [Pad::South]));
/// for pad in [PadId(3), PadId(0)] {
///     players.handle(DeviceEvent::Pad(pad, PadEvent::Down(Pad::South)));
/// }
/// assert_eq!(players.pad_of(Player(1)), Some(PadId(0)));
/// assert_eq!(players.next_tick(), TickInput::from(JUMP).with(Player(1), JUMP));
/// ```
#[derive(Clone, Debug)]
pub struct Players {
    seats: Vec<Seat>,
    /// The first player's bindings, whose pad buttons are everyone's.
    shared: Controls,
}

#[derive(Clone, Debug, Default)]
struct Seat {
    controls: Controls,
    /// A share of the keyboard, for a player other than the first.
    keys: Controls,
    pad: Option<PadId>,
    uses_keys: bool,
}

impl Seat {
    fn is_taken(&self) -> bool {
        self.uses_keys || self.pad.is_some()
    }
}

impl Players {
    /// Room for from 1 to [`Player::MOST`] players, with these bindings.
    pub fn new(room: usize, controls: Controls) -> Self {
        let seats = vec![Seat::default(); room.clamp(1, Player::MOST)];
        let mut players = Self { seats, shared: Controls::default() };
        players.rebind(&controls);
        players
    }

    /// How many players there is room for.
    pub fn room(&self) -> usize {
        self.seats.len()
    }

    /// Gives a player other than the first some keys, with which he or she can join and play.
    pub fn share_keys(&mut self, player: Player, keys: Controls) {
        if let Some(seat) = self.seats.get_mut(usize::from(player.0)) {
            seat.keys = keys;
            self.rebind(&self.shared.clone());
        }
    }

    /// Changes the bindings. What is down stays down, and no player leaves.
    pub fn rebind(&mut self, controls: &Controls) {
        self.shared = controls.clone();
        let pads = controls.only(|source| source.device() == Device::Pad);
        let taken = Vec::from_iter(self.seats[1..].iter().flat_map(|seat| seat.keys.all_sources()));
        self.seats[0].controls.rebind(&controls.only(|source| !taken.contains(&source)));
        for seat in &mut self.seats[1..] {
            let keys = seat.keys.buttons().map(|it| (it, seat.keys.sources(it).to_vec()));
            seat.controls.rebind(&keys.fold(pads.clone(), |all, (it, keys)| all.bind(it, keys)));
        }
    }

    /// Takes in one event.
    pub fn handle(&mut self, event: DeviceEvent) {
        if let [only] = &mut self.seats[..] {
            return only.controls.handle(event);
        }
        match event {
            DeviceEvent::Pad(pad, event) => self.handle_pad(pad, event),
            DeviceEvent::Down(Source::Pad(_)) | DeviceEvent::Up(Source::Pad(_)) => {}
            DeviceEvent::Pointer(_) | DeviceEvent::Touch(..) => {
                self.seats[0].controls.handle(event)
            }
            _ => {
                for seat in &mut self.seats {
                    seat.uses_keys |=
                        matches!(event, DeviceEvent::Down(it) if seat.controls.is_bound(it));
                    seat.controls.handle(event);
                }
            }
        }
    }

    fn handle_pad(&mut self, pad: PadId, event: PadEvent) {
        let own = self.seats.iter().position(|seat| seat.pad == Some(pad));
        let free = || self.seats.iter().position(|seat| !seat.is_taken());
        // With no place left, a pad serves a player who has only keys.
        let spare = || self.seats.iter().position(|seat| seat.pad.is_none());
        let joins = matches!(event, PadEvent::Down(_));
        let Some(at) = own.or_else(|| free().or_else(spare).filter(|_| joins)) else { return };
        let seat = &mut self.seats[at];
        seat.pad = Some(pad).filter(|_| event != PadEvent::Disconnected);
        seat.controls.handle(DeviceEvent::Pad(pad, event));
        match event {
            PadEvent::Down(button) => seat.controls.handle(DeviceEvent::Down(button.into())),
            PadEvent::Up(button) => seat.controls.handle(DeviceEvent::Up(button.into())),
            _ => {}
        }
    }

    /// Whether a key or the like works a button of any player.
    pub fn is_bound(&self, source: Source) -> bool {
        self.seats.iter().any(|seat| seat.controls.is_bound(source))
    }

    /// The pad that a player has joined with.
    pub fn pad_of(&self, player: Player) -> Option<PadId> {
        self.seats.get(usize::from(player.0))?.pad
    }

    /// Frees a player's place, until one of its devices is pressed again. The first player stays in.
    pub fn leave(&mut self, player: Player) {
        if let Some(seat) = self.seats.get_mut(usize::from(player.0)) {
            if let Some(pad) = seat.pad.take() {
                seat.controls.handle(DeviceEvent::Pad(pad, PadEvent::Disconnected));
            }
            seat.uses_keys = false;
            seat.controls.let_go();
        }
    }

    /// As [`Controls::send`], for a player.
    pub fn send(&mut self, player: Player, name: InputValue, value: i32) {
        if let Some(seat) = self.seats.get_mut(usize::from(player.0)) {
            seat.controls.send(name, value);
        }
    }

    /// As [`Controls::look_from`].
    pub fn look_from(&mut self, view: impl Into<Viewport>) {
        self.seats[0].controls.look_from(view);
    }

    /// As [`Controls::forget_presses`].
    pub fn forget_presses(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.controls.forget_presses());
    }

    /// The input for the next tick. Call it once a tick.
    pub fn next_tick(&mut self) -> TickInput {
        let mut input = TickInput::NOBODY;
        for (at, seat) in self.seats.iter_mut().enumerate() {
            input.players[at] = (at == 0 || seat.is_taken()).then(|| seat.controls.next_input());
        }
        input
    }
}
