//! A small game, and a network in memory whose time is counted in ticks.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use bb_engine::Simulation;
use bb_engine::arcade::prelude::*;
use bb_engine::netplay::{Session, Status, Transport};

pub const CHOICE: InputValue = InputValue(0);

pub fn netplay() -> Netplay {
    Netplay::new("tag", "1.0")
}

/// Two runners, and a score that everything in either player's input stirs.
pub fn world() -> World<Score> {
    let sketch = "#..................#\n#....a........b....#\n####################";
    World::from_text(Score(0), sketch, |world, mark, cell| {
        let player = Player((mark == 'b').into());
        Some(world.spawn_with(Sprite::standing("runner", cell, 10, 12), move |me, world| {
            let input = world.input_of(player);
            world.walk(me, input.direction(MOVE).x * 2.0);
            let stir = input.pointer().map_or(0, |at| at.x) + input.value(CHOICE).unwrap_or(0);
            let stir = stir.wrapping_add(input.held(JUMP).into()) as u32;
            world.state.0 = world.state.0.wrapping_mul(31).wrapping_add(stir);
        }))
    })
    .unwrap()
}

/// What a restless player gives to a tick.
pub fn script(player: Player, tick: u32) -> PlayerInput {
    let draw = |every: u32| {
        fastrand::Rng::with_seed(
            u64::from(tick / every) << 16 | u64::from(every) << 8 | u64::from(player.0),
        )
    };
    let mut input = PlayerInput::from([LEFT, RIGHT, JUMP][draw(7).usize(..3)])
        .with_stick(Stick::Left, vec2(draw(20).i8(-1..=1).into(), 0.0))
        .with_pointer(ivec2(draw(3).i32(0..320), 90));
    input.value = (tick % 50 == 9).then_some((CHOICE, tick as i32));
    input
}

/// The world after some ticks of both scripts, with no session. They come two ticks late.
pub fn offline(ticks: u32) -> World<Score> {
    let mut world = world();
    for tick in 0..ticks {
        let of = |player| tick.checked_sub(2).map(|at| script(player, at)).unwrap_or_default();
        world.step(TickInput::from(of(Player(0))).with(Player(1), of(Player(1))));
    }
    world
}

/// Plays a session by the script, which gives each press once, however long its tick waits.
#[derive(Default)]
pub struct Scripted(Option<Ticks>);

impl Scripted {
    pub fn step(&mut self, session: &mut Session<World<Score>>) {
        let mut input = script(session.player(), session.tick().0);
        if session.status() == Status::Connecting {
            return session.poll();
        } else if self.0.replace(session.tick()) == Some(session.tick()) {
            (input.buttons, input.value) = (Buttons::NONE, None);
        }
        session.step(input);
    }
}

/// Repeats something until it returns true. Packets are sent again by the real clock.
#[track_caller]
pub fn until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(120), "it has not happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Only a label: no socket has it.
pub fn address(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

pub const HOST: u16 = 1;
pub const GUEST: u16 = 2;

#[derive(Clone)]
pub struct Packet {
    pub from: u16,
    pub to: u16,
    pub due: u32,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Wires {
    pub now: u32,
    pub delay: u32,
    /// One packet in so many is lost.
    pub loses: Option<usize>,
    pub flying: Vec<Packet>,
    pub sent: Vec<Packet>,
}

#[derive(Clone, Default)]
pub struct Network(Arc<Mutex<Wires>>);

pub struct Port(Network, u16);

impl Network {
    pub fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap()
    }

    pub fn port(&self, number: u16) -> Port {
        Port(self.clone(), number)
    }
}

impl Transport for Port {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        let mut wires = self.0.wires();
        let due = wires.now + wires.delay;
        let packet = Packet { from: self.1, to: to.port(), due, bytes: bytes.into() };
        wires.sent.push(packet.clone());
        if wires.loses.is_none_or(|every| !wires.sent.len().is_multiple_of(every)) {
            wires.flying.push(packet);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(SocketAddr, usize)> {
        let mut wires = self.0.wires();
        let at = wires.flying.iter().position(|it| it.to == self.1 && it.due <= wires.now)?;
        let packet = wires.flying.remove(at);
        let length = packet.bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet.bytes[..length]);
        Some((address(packet.from), length))
    }
}

pub struct Pair<S> {
    pub network: Network,
    pub host: Session<S>,
    pub guest: Session<S>,
    scripts: [Scripted; 2],
}

impl<S: Simulation> Pair<S> {
    /// Two that are playing, with packets that take `delay` ticks.
    pub fn new(netplay: &Netplay, state: S, delay: u32) -> Self {
        let network = Network::default();
        let mut host = Session::host(netplay, network.port(HOST), state.clone());
        let mut guest = Session::join(netplay, network.port(GUEST), address(HOST), state);
        until(|| {
            host.poll();
            guest.poll();
            [host.status(), guest.status()] == [Status::Playing, Status::Playing]
        });
        network.wires().delay = delay;
        Self { network, host, guest, scripts: Default::default() }
    }

    pub fn step(&mut self, host: impl Into<TickInput>, guest: impl Into<TickInput>) {
        self.network.wires().now += 1;
        self.host.step(host);
        self.guest.step(guest);
    }
}

impl Pair<World<Score>> {
    pub fn step_by_script(&mut self) {
        self.network.wires().now += 1;
        self.scripts[0].step(&mut self.host);
        self.scripts[1].step(&mut self.guest);
    }

    /// Plays on until both have confirmed a tick, and holds their states then to those of no session.
    pub fn assert_in_sync_at(&mut self, tick: u32) {
        let mut hashes = [None; 2];
        until(|| {
            self.step_by_script();
            for (session, hash) in [&self.host, &self.guest].into_iter().zip(&mut hashes) {
                assert!(!matches!(session.status(), Status::Ended(_)), "{:?}", session.status());
                let found = session.confirmed().find(|world| world.tick() == Ticks(tick));
                *hash = hash.or(found.map(World::state_hash));
            }
            hashes.iter().all(Option::is_some)
        });
        assert_eq!(hashes, [Some(offline(tick).state_hash()); 2]);
    }
}
