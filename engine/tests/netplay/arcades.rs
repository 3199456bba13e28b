//! Two arcades, worked by their menus, through the relay.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use bb_engine::app::{App, Context, Dialogue, Gameplay, Go, Menu, Scene};
use bb_engine::arcade::{self, prelude::*};
use bb_engine::files::Memory;
use bb_engine::netplay::{Session, Status};
use serde::{Deserialize, Serialize};

use crate::driver::Driver;
use crate::relay::Relay;
use crate::rig::{CHOICE, netplay, until};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Quest {
    /// Each answer, with the ticks since its question.
    answers: Vec<(i32, u32)>,
    asked_at: u32,
    held_for: u32,
    steps: [u32; 2],
}

impl Game for Quest {
    type Message = ();
    type Event = Effect;
}

impl Save for Quest {
    const NAME: &str = "quest";
}

/// Either player's FIRE asks, UP speaks and DOWN rings. The guest's LEFT, held so long, saves and wins.
fn quest(state: Quest, wins_after: u32) -> World<Quest> {
    let mut world = World::new(state, TileMap::default(), 0);
    world.spawn_with(Sprite::new("rules", Rect::new(150, 80, 20, 20)), move |_, world| {
        let (now, both) = (world.tick().0, [0, 1].map(|player| world.input_of(Player(player))));
        if let Some(answer) = world.input().value(CHOICE) {
            world.state.answers.push((answer, now - world.state.asked_at));
        }
        if both.iter().any(|input| input.pressed(FIRE)) {
            world.state.asked_at = now;
            world.emit(Effect::Ask(CHOICE, "Which?", &["Speed", "Power"]));
        }
        if both.iter().any(|input| input.pressed(UP)) {
            world.emit(Effect::Say("Owl", "Hoo."));
        }
        if both.iter().any(|input| input.pressed(DOWN)) {
            world.emit(Effect::Sound("coin"));
        }
        (0..2).for_each(|at| world.state.steps[at] += u32::from(both[at].held(RIGHT)));
        world.state.held_for = if both[1].held(LEFT) { world.state.held_for + 1 } else { 0 };
        if world.state.held_for == wins_after {
            world.emit(Effect::Save);
            world.emit(Effect::Win("Won"));
        }
    });
    world
}

fn arcade(netplay: Netplay, wins_after: u32) -> Arcade<Quest> {
    Arcade::plain("Quest", quest(Quest::default(), wins_after))
        .save_points(move |state| quest(state, wins_after))
        .netplay(netplay)
}

fn free_address() -> SocketAddr {
    UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

fn is_listening(address: SocketAddr) -> bool {
    UdpSocket::bind(address).is_err()
}

/// Opens the title's row that is so far down, and confirms an address.
fn enter(app: &mut App, row: usize, address: impl ToString) {
    app.wait(1).tap(&vec![Key::Down; row]).tap(&[Key::Enter]).tap(&[Key::Backspace; 4]);
    app.paste(&address.to_string()).tap(&[Key::Enter]);
}

struct Table<G: Game<Event = Effect> = Quest> {
    both: [Arcade<G>; 2],
    host_address: SocketAddr,
    relay: Option<Relay>,
}

impl Table {
    fn new() -> Self {
        Self::playing([(); 2].map(|()| arcade(netplay(), 5)))
    }
}

impl<G: Game<Event = Effect>> Table<G> {
    fn calling(mut both: [Arcade<G>; 2]) -> Self {
        let host_address = free_address();
        let relay = Relay::to(host_address);
        enter(both[0].app(), 1, host_address);
        enter(both[1].app(), 2, relay.address);
        Self { both, host_address, relay: Some(relay) }
    }

    fn playing(both: [Arcade<G>; 2]) -> Self {
        let mut table = Self::calling(both);
        table.until(|both| both.iter().all(|arcade| arcade.world().tick() > Ticks(20)));
        table
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut [Arcade<G>; 2]) -> bool) {
        until(|| {
            std::thread::sleep(Duration::from_millis(14));
            self.both.iter_mut().for_each(Arcade::tick);
            is_done(&mut self.both)
        });
    }

    fn wait(&mut self, ticks: u32) {
        let mut left = Ticks(ticks);
        self.until(|_| left.count_down());
    }

    /// Lets both worlds run for some ticks.
    fn run(&mut self, ticks: u32) {
        let goal = self.both.iter().map(|it| it.world().tick().0).max().unwrap() + ticks;
        self.until(|both| both.iter().all(|arcade| arcade.world().tick().0 >= goal));
    }

    fn tap(&mut self, who: usize, keys: &[Key]) {
        for &key in keys {
            for event in [DeviceEvent::Down(key.into()), DeviceEvent::Up(key.into())] {
                self.both[who].handle(event);
                self.wait(1);
            }
        }
    }

    fn until_shown<S: Scene>(&mut self) {
        self.until(|both| both.iter_mut().all(|arcade| arcade.app().top::<S>().is_some()));
    }

    fn look(&mut self, who: usize, name: &str) -> image::RgbaImage {
        self.wait(30);
        self.both[who].app().look(name)
    }
}

fn is_red_anywhere(app: &mut App, name: &str) -> bool {
    let Colour { r, g, b, .. } = app.context().theme().fault;
    app.look(name).pixels().any(|pixel| pixel.0[..3] == [r, g, b])
}

#[test]
fn nothing_listens_until_the_player_hosts_or_after_a_cancel() {
    let (address, mut arcade) = (free_address(), arcade(netplay(), 5));
    let app = arcade.app();
    app.wait(30).look("net-title");
    app.tap(&[Key::Down, Key::Enter]).wait(30).look("net-host");
    app.tap(&[Key::Backspace; 4]).paste(&address.to_string()).wait(30);
    assert!(!is_listening(address));
    app.tap(&[Key::Enter]);
    // Looking by binding could take the port from under it, so a guest looks.
    let udp = bb_engine::backend::udp::Udp::towards(address).unwrap();
    let mut guest = Session::join(&netplay(), udp, address, crate::rig::world());
    until(|| {
        app.wait(1);
        guest.poll();
        guest.status() != Status::Connecting
    });
    assert!(is_listening(address));
    app.tap(&[Key::Escape]);
    assert!(!is_listening(address));
}

#[test]
fn a_bad_address_a_port_in_use_and_another_version_are_told_on_screen() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    for (row, text) in [(1, taken.local_addr().unwrap().to_string()), (2, "127,0,0,1".into())] {
        let mut arcade = arcade(netplay(), 5);
        assert!(!is_red_anywhere(arcade.app(), "net-blank"));
        enter(arcade.app(), row, text);
        until(|| is_red_anywhere(arcade.app().wait(30), &format!("net-bad-address-{row}")));
    }
    let mut table = Table::calling([netplay(), Netplay::new("tag", "1.1")].map(|it| arcade(it, 5)));
    table.wait(30);
    table.until(|[_, guest]| is_red_anywhere(guest.app(), "net-version-guest"));
    assert!(is_red_anywhere(table.both[0].app(), "net-version-host"));
    assert_eq!(table.both[0].online_player(), None);
}

#[test]
fn a_pause_or_a_speech_at_one_machine_holds_up_neither() {
    let mut table = Table::new();
    assert_eq!(table.both.each_ref().map(Arcade::online_player), [0, 1].map(|it| Some(Player(it))));
    table.both[1].handle(DeviceEvent::FocusLost);
    assert!(table.both[1].app().top::<Menu>().is_none());
    table.tap(0, &[Key::F2, Key::Escape]);
    table.both.iter_mut().for_each(|it| it.handle(DeviceEvent::Down(Key::Right.into())));
    table.run(60);
    table.look(0, "net-pause");
    let [host, guest] = table.both[0].world().state.steps;
    assert!(host == 0 && guest > 30, "keys in a menu do not reach the game");

    table.tap(1, &[Key::Up]);
    table.until(|[_, guest]| guest.app().top::<Dialogue>().is_some());
    table.run(60);
    assert!(table.both[0].app().top::<Menu>().is_some());
    table.tap(0, &[Key::Escape]);
    table.until_shown::<Dialogue>();
}

#[test]
fn a_question_holds_both_worlds_until_the_first_answer_from_either() {
    let mut table = Table::new();
    for (answering, expected) in [(&[1][..], &[(1, 1)][..]), (&[0, 1], &[(1, 1), (1, 1)])] {
        table.tap(0, &[Key::X]);
        table.until_shown::<Dialogue>();
        table.wait(40);
        table.look(1, "net-question");
        assert_eq!(table.both[0].world().state_hash(), table.both[1].world().state_hash());
        answering.iter().for_each(|&who| table.tap(who, &[Key::Down, Key::Enter]));
        table.run(40);
        for arcade in &mut table.both {
            assert_eq!(arcade.world().state.answers, expected);
            assert!(arcade.app().top::<Dialogue>().is_none());
        }
    }
}

#[test]
fn a_win_and_a_save_count_only_when_confirmed_and_both_must_want_another_round() {
    let mut table = Table::new();
    // The host guesses that this short press goes on, and so wins in its guess.
    table.tap(1, &[Key::Left]);
    table.run(60);
    assert_eq!(table.both[0].ending(), None);
    assert_eq!(table.both[0].app().context().store.get::<Quest>(), &Quest::default());

    table.both[1].handle(DeviceEvent::Down(Key::Left.into()));
    table.until_shown::<Menu>();
    table.both[1].handle(DeviceEvent::Up(Key::Left.into()));
    table.look(0, "net-ending");
    assert_eq!(table.both[0].replay(), table.both[1].replay());
    for arcade in &mut table.both {
        assert_eq!(arcade.ending(), Some(Effect::Win("Won")));
        assert_eq!(arcade.app().context().store.get::<Quest>().held_for, 5);
    }

    table.tap(0, &[Key::Enter]);
    table.look(0, "net-waiting");
    assert_eq!(table.both[0].world().tick(), Ticks::ZERO);
    table.tap(1, &[Key::Enter]);
    table.run(90);
    assert!(table.both.iter().all(|it| it.ending().is_none() && it.online_player().is_some()));
}

#[test]
fn a_sound_plays_once_at_each_machine_through_rollbacks() {
    let files = Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets").into());
    let heard = |()| Arcade::new("Quest", files.clone(), quest(Quest::default(), 5));
    let mut table = Table::playing([(); 2].map(heard).map(|it| it.netplay(netplay())));
    // Nothing renders the mix, so no voice ever ends.
    let voices =
        |table: &mut Table| table.both.each_mut().map(|it| it.app().context().audio.voices());
    assert_eq!(voices(&mut table), [0, 0]);
    table.tap(1, &[Key::Right; 10]);
    table.tap(0, &[Key::Down]);
    table.tap(1, &[Key::Right; 10]);
    table.run(40);
    assert_eq!(voices(&mut table), [1, 1]);
}

#[test]
fn a_game_over_the_network_leaves_the_bookmark_of_a_game_alone() {
    let mut host = arcade(netplay(), 5);
    host.app().wait(1).tap(&[Key::Enter]).wait(50);
    host.app().tap(&[Key::Escape, Key::Up, Key::Up, Key::Enter]).wait(60);
    // The title now has "Continue" and "New game".
    host.app().tap(&[Key::Down]);
    let mut table = Table::playing([host, arcade(netplay(), 5)]);
    table.tap(0, &[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    table.wait(60);
    table.tap(0, &[Key::Enter]);
    table.wait(60);
    let replay = table.both[0].replay();
    assert!(replay.duration() > Ticks(50) && replay.inputs().all(|it| it.of(Player(1)).is_none()));
}

#[test]
fn each_camera_follows_its_own_players_sprite() {
    let mut world = quest(Quest::default(), 5);
    for x in [1000, 5000] {
        world.spawn(Sprite::new("hero", Rect::new(x, 0, 8, 8)), ());
    }
    let arcade = |()| Arcade::plain("Quest", world.clone()).follow("hero").netplay(netplay());
    let mut table = Table::playing([(); 2].map(arcade));
    for (arcade, x) in table.both.iter_mut().zip([1000, 5000]) {
        assert!(arcade.draw().view().centre().x.abs_diff(x) < 100);
    }
}

#[test]
fn a_player_who_leaves_closes_the_port_and_the_other_is_told() {
    let mut table = Table::new();
    table.tap(0, &[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    table.until(|both| both.iter().all(|arcade| arcade.online_player().is_none()));
    assert!(!is_listening(table.host_address));
    let [title, told] = [(0, "net-left-title"), (1, "net-left")].map(|it| table.look(it.0, it.1));
    assert!(told != title);
    table.tap(1, &[Key::Enter]);
    assert!(table.look(1, "net-left-after") != told);
    assert!(table.both[1].app().top::<Menu>().is_some());
}

#[test]
fn a_desync_and_a_dead_line_each_end_the_game_with_a_card() {
    let mut table = Table::playing([5, 500].map(|wins_after| arcade(netplay(), wins_after)));
    table.both[1].handle(DeviceEvent::Down(Key::Left.into()));
    table.until(|both| both.iter().all(|arcade| arcade.online_player().is_none()));
    table.until_shown::<Menu>();
    table.look(1, "net-desync");

    let mut table =
        Table::playing([(); 2].map(|()| arcade(netplay().timeout(Duration::from_secs(4)), 5)));
    let before = table.both[0].app().look("net-playing");
    table.relay = None;
    table.until(|[host, _]| host.app().look("net-interrupted") != before);
    table.until_shown::<Menu>();
    table.look(0, "net-lost");
    assert_eq!(table.both[0].online_player(), None);
}

struct Level(Session<World<Score>>);

impl Scene for Level {
    fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
        Some(self)
    }
}

impl Gameplay for Level {
    fn step(&mut self, input: TickInput, _: &mut Context) -> Go {
        self.0.step(input);
        Go::Stay
    }

    fn connection(&self) -> Option<Status> {
        Some(self.0.status())
    }
}

#[test]
fn a_scene_of_a_games_own_is_played_over_the_network_and_closed_when_it_ends() {
    let [mut host, mut guest] = [(); 2].map(|()| {
        let play = |session| Go::replace(Level(session));
        let title = Menu::title("Tag").netplay(netplay(), |_| crate::rig::world(), play);
        App::new("Tag", Memory::default(), title).controls(arcade::controls())
    });
    let address = free_address();
    enter(&mut host, 0, address);
    enter(&mut guest, 1, address);
    guest.down(Key::Right);
    until(|| {
        guest.wait(1);
        let level = host.wait(1).top::<Level>();
        level.is_some_and(|level| level.0.state().input_of(Player(1)).held(RIGHT))
    });
    drop(guest);
    until(|| host.wait(1).scene::<Level>().is_none());
    assert!(host.top::<Menu>().is_some() && !host.is_over());
}

#[test]
fn the_example_survivors_is_shared_through_a_level_up_that_the_guest_answers() {
    let night = || crate::survivors::arcade().unwrap();
    let mut table = Table::playing([(); 2].map(|()| night().netplay(netplay())));
    table.tap(1, &[Key::A; 8]);
    table.until(|both| {
        for arcade in both.iter_mut() {
            assert_eq!(arcade.ending(), None);
            let (viewport, world) = (arcade.draw().viewport(), arcade.world());
            let imps = world.swarms[world.state.imps].members().map(|imp| imp.at.as_ivec2());
            let nearest = imps.min_by_key(|imp| imp.distance_squared(viewport.view().centre()));
            arcade.handle(DeviceEvent::Pointer(viewport.to_screen(nearest.unwrap_or_default())));
        }
        both.iter_mut().all(|arcade| arcade.app().top::<Dialogue>().is_some())
    });
    table.wait(120);
    table.tap(1, &[Key::Down, Key::Enter]);
    table.run(20);
    for arcade in &table.both {
        let mut offline = night().world().clone();
        arcade.replay().inputs().for_each(|input| offline.step(input));
        assert_eq!(offline.state_hash(), arcade.world().state_hash());
        assert_eq!((offline.count_kind("witch"), offline.state.taken), (2, [0, 1, 0, 0]));
    }
}
