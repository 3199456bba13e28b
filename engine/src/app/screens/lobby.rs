//! Hosting or joining a game over the network: the address, the wait, and what has gone wrong.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};

use serde::{Deserialize, Serialize};

use super::{IN_BROWSER, Menu};
use crate::app::{Context, Go, Scene};
use crate::backend::udp::{Address, Udp};
use crate::netplay::{Netplay, Session, Status};
use crate::simulation::Simulation;
use crate::store::Save;
use crate::ui::{Panel, TextField, Ui};

const WIDTH: i32 = 240;
const LONGEST_ADDRESS: usize = 100;
const EVERY_NETWORK: &str = "0.0.0.0";

impl Menu {
    /// Adds the rows "Host a game" and "Join a game", except in a browser. No socket is opened until
    /// the player has chosen one and confirmed its address.
    ///
    /// `start` makes the first state, which must be the same at both machines. `play` is given the
    /// session when they have agreed, and says where to go from the waiting screen: usually
    /// [`Go::replace`], with a scene that has a [`connection`](crate::app::Gameplay::connection).
    pub fn netplay<S: Simulation + 'static>(
        self,
        netplay: Netplay,
        start: impl Fn(&mut Context) -> S + 'static,
        play: impl Fn(Session<S>) -> Go + 'static,
    ) -> Self {
        let game = Rc::new(Game { netplay, start: Box::new(start), play: Box::new(play) });
        let roles = [Role::Host, Role::Guest].into_iter().filter(|_| !IN_BROWSER);
        roles.fold(self, |menu, role| {
            let game = game.clone();
            menu.row(role.title(), move |context| Go::open(Lobby::new(game.clone(), role, context)))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Host,
    Guest,
}

impl Role {
    fn title(self) -> &'static str {
        if self == Self::Host { "Host a game" } else { "Join a game" }
    }
}

struct Game<S> {
    netplay: Netplay,
    start: Box<dyn Fn(&mut Context) -> S>,
    play: Box<dyn Fn(Session<S>) -> Go>,
}

/// What the player last typed in each role.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Addresses([String; 2]);

impl Save for Addresses {
    const NAME: &str = "netplay";
}

enum Stage<S> {
    /// With what went wrong with the last try.
    Typing(String),
    LookingUp(Receiver<Result<SocketAddr, String>>),
    Connecting(SocketAddr, Box<Session<S>>),
}

struct Lobby<S> {
    game: Rc<Game<S>>,
    role: Role,
    field: TextField,
    stage: Stage<S>,
}

impl<S: Simulation> Lobby<S> {
    fn new(game: Rc<Game<S>>, role: Role, context: &Context) -> Self {
        let mut field = TextField::new(LONGEST_ADDRESS);
        match &*context.store.get::<Addresses>().0[role as usize] {
            "" if role == Role::Host => field.set(&game.netplay.port.to_string()),
            last => field.set(last),
        }
        Self { game, role, field, stage: Stage::Typing(String::new()) }
    }

    fn look_up(&self, context: &mut Context) -> Result<Stage<S>, String> {
        let machine = (self.role == Role::Host).then_some(EVERY_NETWORK);
        let address = Address::parse(self.field.text(), machine, self.game.netplay.port)?;
        context.store.get_mut::<Addresses>().0[self.role as usize] = self.field.text().into();
        let (tell, told) = channel();
        let thread = std::thread::Builder::new().spawn(move || _ = tell.send(address.resolve()));
        thread.map(|_| Stage::LookingUp(told)).map_err(|fault| fault.to_string())
    }

    fn connect(&self, address: SocketAddr, context: &mut Context) -> Result<Stage<S>, String> {
        let (netplay, state) = (&self.game.netplay, (self.game.start)(context));
        let session = match self.role {
            Role::Host => Udp::listen(address).map(|udp| Session::host(netplay, udp, state)),
            Role::Guest => {
                Udp::towards(address).map(|udp| Session::join(netplay, udp, address, state))
            }
        };
        session.map(|it| Stage::Connecting(address, Box::new(it))).map_err(|it| match it.kind() {
            ErrorKind::AddrInUse => format!("Port {} is in use. Try another.", address.port()),
            ErrorKind::AddrNotAvailable => format!("{} is not this machine.", address.ip()),
            _ => format!("The network cannot be used: {it}."),
        })
    }

    /// What is going on, and what has gone wrong.
    fn news(&self) -> (String, String) {
        let Stage::Connecting(address, session) = &self.stage else {
            return ("Looking for the address...".into(), String::new());
        };
        let doing = match self.role {
            Role::Guest => format!("Calling {address}..."),
            Role::Host if address.ip().is_unspecified() => format!(
                "Waiting for a player on UDP port {}...\nTell them this machine's address.",
                address.port()
            ),
            Role::Host => format!("Waiting for a player at {address}..."),
        };
        let refused = session.refused().map(|why| format!("A player was turned away. {why}"));
        (doing, refused.unwrap_or_default())
    }
}

impl<S: Simulation + 'static> Scene for Lobby<S> {
    fn tick(&mut self, context: &mut Context) -> Go {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Typing(String::new())) {
            Stage::LookingUp(told) => match told.try_recv() {
                Ok(found) => {
                    found.and_then(|it| self.connect(it, context)).unwrap_or_else(Stage::Typing)
                }
                Err(_) => Stage::LookingUp(told),
            },
            Stage::Connecting(address, mut session) => {
                session.poll();
                match session.status() {
                    Status::Connecting => Stage::Connecting(address, session),
                    Status::Ended(trouble) => Stage::Typing(trouble.to_string()),
                    Status::Playing | Status::Waiting => return (self.game.play)(*session),
                }
            }
            typing => typing,
        };
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let panel = Panel::new(WIDTH).heading(self.role.title()).dimming(0.6);
        let tell = |ui: &mut Ui<'_>, fault: &str| {
            if !fault.is_empty() {
                ui.styled(fault, ui.theme().style(ui.theme().fault));
            }
        };
        let Stage::Typing(fault) = &self.stage else {
            let (doing, fault) = self.news();
            ui.panel(panel, |ui| {
                ui.label(doing);
                tell(ui, &fault);
            });
            ui.footer("", "Cancel");
            if ui.back() {
                self.stage = Stage::Typing(String::new());
            }
            return Go::Stay;
        };
        let (asked, action) = match self.role {
            Role::Host => ("The port to listen on", "Host"),
            Role::Guest => ("The host's address", "Join"),
        };
        let is_confirmed = ui.panel(panel, |ui| {
            if fault.is_empty() {
                ui.label(asked);
            }
            tell(ui, fault);
            ui.text_field(&mut self.field) | ui.button(action)
        });
        ui.footer(action, "Back");
        if is_confirmed {
            self.stage = self.look_up(context).unwrap_or_else(Stage::Typing);
        }
        if ui.back() { Go::Back } else { Go::Stay }
    }
}
