//! Packets that no sound peer sends, put on the network in memory.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bb_engine::arcade::prelude::*;
use bb_engine::netplay::{Session, Status};
use bincode::Options;
use serde::Serialize;

use crate::rig::{GUEST, HOST, Packet, Pair, address, netplay, world};

/// The magic and the token.
const HEADER: usize = 12;

fn encode(value: impl Serialize) -> Vec<u8> {
    bincode::DefaultOptions::new().serialize(&value).unwrap()
}

/// The body of a message of input, as `ggrs` lays it out.
fn input(statuses: &[(bool, i32)], leaves: bool, start: i32, runs: &[u8]) -> Vec<u8> {
    encode((2_u32, statuses, leaves, start, 0_i32, runs))
}

/// Runs that hold some ticks of input in which nothing changes.
fn idle(ticks: usize) -> Vec<u8> {
    [2, 25, 26 << 2 | 1].repeat(ticks)
}

/// Bodies on which `ggrs` panics, at the start of a game.
fn fatal() -> Vec<Vec<u8>> {
    let both = [(false, 0); 2];
    vec![
        input(&both, false, 0, &[0x80]),
        input(&both, false, 0, &[0xff; 12]),
        input(&both, false, 0, &idle(200)),
        input(&both, false, 1000, &idle(1)),
    ]
}

fn harmful() -> Vec<Vec<u8>> {
    let both = [(false, 0); 2];
    let mut bodies = vec![
        // A terabyte of zeros.
        input(&both, false, 0, &[0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 0x01]),
        input(&both, false, i32::MAX, &idle(2)),
        input(&both, true, 0, &idle(1)),
        input(&[(true, -9); 2], false, 0, &idle(1)),
        encode((2_u32, u64::MAX)),
        // A ping of decades, and a hash from before time.
        encode((5_u32, 0_u128)),
        encode((6_u32, 0_u128, i32::MIN)),
    ];
    bodies.extend(fatal());
    bodies
}

fn last_of_guest(pair: &Pair<World<Score>>) -> Vec<u8> {
    pair.network.wires().sent.iter().rfind(|it| it.from == GUEST).unwrap().bytes.clone()
}

fn deliver(pair: &Pair<World<Score>>, from: u16, bytes: Vec<u8>) {
    pair.network.wires().flying.push(Packet { from, to: HOST, due: 0, bytes });
}

/// A packet that is the guest's in all but the body of its message.
fn forged(pair: &Pair<World<Score>>, body: &[u8]) -> Vec<u8> {
    let real = last_of_guest(pair);
    let options = bincode::DefaultOptions::new().allow_trailing_bytes();
    let (kind, _, magic): (u32, u64, u16) = options.deserialize(&real[HEADER..]).unwrap();
    [&real[..HEADER], &encode((kind, [&encode(magic), body].concat()))].concat()
}

#[test]
fn ggrs_alone_panics_on_what_the_guard_holds_back() {
    struct Types;
    impl ggrs::Config for Types {
        type Input = [u8; 25];
        type InputPredictor = ggrs::PredictRepeatLast;
        type State = ();
        type Address = ();
    }
    struct Inbox(Vec<((), ggrs::Message)>);
    impl ggrs::NonBlockingSocket<()> for Inbox {
        fn send_to(&mut self, _: &ggrs::Message, (): &()) {}
        fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
            std::mem::take(&mut self.0)
        }
    }
    for body in fatal() {
        let message = bincode::DefaultOptions::new().deserialize(&[&[1], &*body].concat()).unwrap();
        let mut session = ggrs::SessionBuilder::<Types>::new()
            .add_player(ggrs::PlayerType::Local, 0)
            .and_then(|it| it.add_player(ggrs::PlayerType::Remote(()), 1))
            .and_then(|it| it.start_p2p_session(Inbox(vec![((), message)])))
            .unwrap();
        assert!(catch_unwind(AssertUnwindSafe(|| session.poll_remote_clients())).is_err());
    }
}

#[test]
fn harmful_messages_from_the_peer_are_dropped_unread_and_the_game_goes_on() {
    let mut pair = Pair::new(&netplay(), world(), 3);
    harmful().iter().for_each(|body| deliver(&pair, GUEST, forged(&pair, body)));
    let used = allocation_counter::measure(|| pair.host.poll());
    assert!(used.bytes_total < 50_000, "{used:?}");
    pair.assert_in_sync_at(90);
}

#[test]
fn a_sound_message_that_is_forged_in_the_same_way_is_taken() {
    let mut pair = Pair::new(&netplay(), world(), 0);
    deliver(&pair, GUEST, forged(&pair, &input(&[(false, 0); 2], false, 0, &idle(5))));
    (0..10).for_each(|_| pair.host.step(Buttons::NONE));
    assert_eq!(pair.host.replay().duration(), Ticks(5));
}

#[test]
fn a_stranger_can_neither_end_a_game_nor_get_an_answer() {
    let mut pair = Pair::new(&netplay(), world(), 3);
    let goodbye = [&last_of_guest(&pair)[..HEADER], &[3, 0]].concat();
    let mut without_token = goodbye.clone();
    without_token[HEADER - 1] ^= 1;
    deliver(&pair, 3, goodbye.clone());
    deliver(&pair, GUEST, without_token);
    Session::join(&netplay(), pair.network.port(3), address(HOST), world()).poll();
    pair.assert_in_sync_at(60);
    assert!(pair.network.wires().sent.iter().all(|packet| packet.to != 3));

    deliver(&pair, GUEST, goodbye);
    pair.host.poll();
    assert!(matches!(pair.host.status(), Status::Ended(_)));
}

#[test]
fn no_damage_to_a_real_packet_panics() {
    let (mut chance, mut ticks) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..60 {
        let mut pair = Pair::new(&netplay(), world(), chance.u32(0..8));
        for _ in 0..80 {
            pair.step_by_script();
            for _ in 0..10 {
                let sent = pair.network.wires().sent.iter().filter(|it| it.from == GUEST).count();
                let mut bytes = {
                    let wires = pair.network.wires();
                    let mut guests = wires.sent.iter().rev().filter(|it| it.from == GUEST);
                    guests.nth(chance.usize(..sent.min(20))).unwrap().bytes.clone()
                };
                let at = chance.usize(HEADER..bytes.len());
                match chance.u8(..5) {
                    0 => bytes.truncate(chance.usize(..at)),
                    1 => bytes[at] ^= 1 << chance.u8(..8),
                    2 => bytes[at] = chance.u8(250..),
                    3 => bytes[at] = chance.u8(..),
                    _ => chance.fill(&mut bytes[at..]),
                }
                deliver(&pair, GUEST, bytes);
            }
        }
        ticks += pair.host.replay().duration().0;
    }
    assert!(ticks > 1000, "the damage has reached games in play");
}
