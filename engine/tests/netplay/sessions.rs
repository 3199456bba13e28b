//! Two sessions on a network in memory.

use std::time::Duration;

use bb_engine::Simulation;
use bb_engine::arcade::prelude::*;
use bb_engine::hash::{self, StateHash};
use bb_engine::netplay::{Once, Session, Status, Trouble};

use crate::rig::{self, CHOICE, GUEST, HOST, Network, Pair, address, netplay, until, world};

const NOTHING: Buttons = Buttons::NONE;

#[test]
fn both_reach_the_offline_state_on_a_slow_and_lossy_line() {
    for delay in [0, 6, 25] {
        let mut pair = Pair::new(&netplay(), world(), delay);
        pair.network.wires().loses = Some(7);
        pair.assert_in_sync_at(300);
        let mut replayed = world();
        pair.guest.replay().inputs().take(300).for_each(|input| replayed.step(input));
        assert_eq!(replayed.state_hash(), rig::offline(300).state_hash());
    }
}

#[test]
fn a_guess_runs_ahead_and_each_tick_is_confirmed_once_in_order() {
    let (mut pair, mut ticks) = (Pair::new(&netplay(), world(), 8), Vec::new());
    let mut lead = 0;
    until(|| {
        pair.step_by_script();
        ticks.extend(pair.host.confirmed().map(|world| world.tick().0));
        lead = lead.max(pair.host.state().tick().0 - ticks.len() as u32);
        ticks.len() >= 100
    });
    assert_eq!(ticks, Vec::from_iter(1..=pair.host.replay().duration().0));
    assert!((6..=16).contains(&lead), "{lead}");
}

#[test]
fn a_press_and_a_choice_that_are_made_during_a_wait_are_kept() {
    let mut pair = Pair::new(&netplay(), world(), 0);
    (0..60).for_each(|_| pair.host.step(NOTHING));
    assert_eq!((pair.host.status(), pair.host.tick()), (Status::Waiting, Ticks(16)));
    pair.host.step(PlayerInput::from(FIRE).with_value(CHOICE, 5));
    until(|| {
        pair.step(NOTHING, NOTHING);
        pair.guest.replay().duration() > Ticks(60)
    });
    let hosts = pair.guest.replay().inputs().map(|input| input.of(Player(0)).unwrap());
    let given = Vec::from_iter(hosts.filter(|&input| input != PlayerInput::default()));
    assert_eq!(given, [PlayerInput::from(FIRE).with_value(CHOICE, 5)]);
    assert_eq!(pair.host.status(), Status::Playing);
}

#[test]
fn a_pad_in_the_second_seat_plays_for_its_machine() {
    let mut pair = Pair::new(&netplay(), world(), 0);
    (0..10).for_each(|_| pair.step(NOTHING, TickInput::default().with(Player(1), FIRE)));
    assert!(pair.host.state().input_of(Player(1)).held(FIRE));
}

#[test]
fn a_machine_that_is_ahead_falls_back_to_the_others_time() {
    let mut pair = Pair::new(&netplay(), world(), 0);
    (0..12).for_each(|_| pair.host.step(NOTHING));
    until(|| {
        pair.step(NOTHING, NOTHING);
        pair.host.tick().0.abs_diff(pair.guest.tick().0) <= 6
    });
}

/// A ball goes a step a tick, or two while the guest holds a button. A bell rings at each 20th step.
#[derive(Clone, Default)]
struct Bells {
    steps: u32,
    rung: Vec<u32>,
}

impl Simulation for Bells {
    fn step(&mut self, input: TickInput) {
        let before = self.steps;
        self.steps += 1 + u32::from(input.of(Player(1)).unwrap().buttons.has(RIGHT));
        self.rung = Vec::from_iter(before / 20..self.steps / 20);
    }

    fn state_hash(&self) -> StateHash {
        hash::of(&self.steps)
    }
}

#[test]
fn an_event_is_given_once_though_rollbacks_run_it_again_and_move_it() {
    let (mut pair, mut once) = (Pair::new(&netplay(), Bells::default(), 7), Once::default());
    let (mut heard, mut early) = (Vec::new(), 0);
    for tick in 0..600 {
        pair.step(NOTHING, if tick % 11 < 5 { RIGHT.into() } else { NOTHING });
        let rung = once.take(&pair.host, |bells| &bells.rung);
        let is_confirmed =
            pair.host.confirmed().any(|bells| !rung.is_empty() && bells.rung == rung);
        early += rung.len() - usize::from(is_confirmed);
        heard.extend(rung);
    }
    assert!(early > 5, "events do not wait to be confirmed");
    assert_eq!(heard, Vec::from_iter(0..heard.len() as u32));
}

#[test]
fn a_guest_who_differs_is_told_how_and_the_host_waits_for_another() {
    let network = Network::default();
    let mut host = Session::host(&netplay(), network.port(HOST), world());
    let mut join = |netplay: Netplay, world| {
        let mut guest = Session::join(&netplay, network.port(GUEST), address(HOST), world);
        until(|| {
            host.poll();
            guest.poll();
            guest.status() != Status::Connecting
        });
        (guest.status(), host.refused().cloned())
    };
    let both = |trouble: Trouble| (Status::Ended(trouble.clone()), Some(trouble));
    assert_eq!(join(Netplay::new("golf", "1.0"), world()), both(Trouble::OtherGame));
    assert_eq!(join(netplay(), rig::offline(1)), both(Trouble::OtherStart));
    let told = join(Netplay::new("tag", "1.1\n"), world()).1.unwrap().to_string();
    assert!(told.contains("Yours is 1.0 (engine") && told.contains("is 1.1? (engine"), "{told}");
    assert_eq!(join(netplay(), world()), (Status::Playing, None));
}

#[test]
fn a_desync_ends_both_sessions_and_names_a_tick() {
    let network = Network::default();
    let world_that_scores = |points| {
        let mut world = world();
        world.spawn_with(Sprite::unseen("fault"), move |_, world| {
            world.state.0 += if world.tick() == Ticks(40) { points } else { 0 };
        });
        world
    };
    let mut host = Session::host(&netplay(), network.port(HOST), world_that_scores(1));
    let mut guest =
        Session::join(&netplay(), network.port(GUEST), address(HOST), world_that_scores(2));
    until(|| {
        host.step(NOTHING);
        guest.step(NOTHING);
        [host.status(), guest.status()].iter().all(|status| matches!(status, Status::Ended(_)))
    });
    let ended = Status::Ended(Trouble::Desync(Ticks(60)));
    assert_eq!([host.status(), guest.status()], [ended.clone(), ended]);
}

#[test]
fn a_player_who_leaves_is_missed_at_once() {
    let Pair { mut host, guest, .. } = Pair::new(&netplay(), world(), 0);
    drop(guest);
    host.step(NOTHING);
    assert_eq!(host.status(), Status::Ended(Trouble::Left));
}

#[test]
fn a_silent_machine_is_given_up_and_no_guess_is_ever_confirmed() {
    let netplay = netplay().timeout(Duration::from_secs(2));
    let mut pair = Pair::new(&netplay, world(), 0);
    let mut lonely = Session::join(&netplay, pair.network.port(3), address(4), world());
    until(|| {
        pair.host.step(NOTHING);
        lonely.poll();
        matches!((pair.host.status(), lonely.status()), (Status::Ended(_), Status::Ended(_)))
    });
    assert_eq!(pair.host.status(), Status::Ended(Trouble::Lost));
    assert_eq!(pair.host.replay().duration(), Ticks::ZERO);
    assert_eq!(lonely.status(), Status::Ended(Trouble::NoAnswer));
}
