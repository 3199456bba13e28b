//! A round that is played with another machine.
//!
//! The session's guess is what is drawn and heard. The round's own timeline follows a few ticks behind
//! with confirmed input alone, so endings, saves, hooks and the recording work as they do offline.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::rc::Rc;

use super::lineage::Lineage;
use super::online::Online;
use super::round::Round;
use super::shared::{self, Hold, REPLY, Shared};
use super::{Arcade, Effect};
use crate::app::{Bookmark, Context, Go, Menu};
use crate::input::{Player, PlayerInput, TickInput};
use crate::netplay::{Netplay, Once, Session};
use crate::world::Game;

/// The most speeches that wait for a player who is in a menu. Older ones are dropped.
const MOST_UNREAD: usize = 8;

impl<G: Game<Event = Effect>> Arcade<G> {
    /// Adds "Host a game" and "Join a game" to the title, except in a browser, and gives it
    /// [menus](Self::menus) if it has none. The host is the first player, and the guest the second.
    pub fn netplay(self, netplay: Netplay) -> Self {
        self.with_round(|round| (round.netplay, round.has_menus) = (Some(netplay), true))
    }

    /// Who is at this machine, while it is played over the network.
    pub fn online_player(&self) -> Option<Player> {
        self.round().online.as_ref().map(|online| online.session.player())
    }
}

/// Whether an effect cannot be taken back, and so waits for its tick to be confirmed.
fn is_lasting(effect: &Effect) -> bool {
    use Effect::*;
    matches!(effect, Win(_) | Lose(_) | Say(..) | Ask(..) | Save)
}

fn are_alike(one: &Effect, other: &Effect) -> bool {
    match (one, other) {
        (Effect::Sound(one), Effect::Sound(other))
        | (Effect::Show(one, _), Effect::Show(other, _))
        | (Effect::Text(one, ..), Effect::Text(other, ..)) => one == other,
        _ => discriminant(one) == discriminant(other),
    }
}

impl Round {
    pub(super) fn with_network_rows(&self, menu: Menu) -> Menu {
        let Some(netplay) = self.netplay.clone() else { return menu };
        let start = Shared::new(self.start.clone());
        let play = |session| Go::back_to(|round: &mut Self, context| round.share(session, context));
        menu.netplay(netplay, move |_| start.clone(), play)
    }

    fn share(&mut self, session: Session<Shared>, context: &mut Context) -> Go {
        self.view.seat = session.player().0.into();
        self.begin(session.state().world.clone());
        // A question from a game that was left at the title is not this one's.
        self.owes_question = false;
        let (once, unread) = (Once::alike(are_alike), VecDeque::new());
        let online = Online { session, once, unread, hold: 0, question: None, is_asking: false };
        (self.online, self.is_shared) = (Some(online), true);
        context.reveal();
        Go::Stay
    }

    pub(super) fn step_online(&mut self, mut input: TickInput, context: &mut Context) -> Go {
        let Some(mut online) = self.online.take() else { return Go::Stay };
        if let Some(PlayerInput { value: Some((REPLY, choice)), .. }) = &mut input.players[0] {
            (*choice, online.is_asking) = (shared::reply(online.hold, *choice), false);
        }
        let was_between_rounds = online.session.state().next.is_some();
        online.session.step(input);
        if was_between_rounds && online.session.state().next.is_none() {
            self.view.cut_to(online.world());
        } else if self.view.tick(online.world()) {
            context.reveal();
        }
        let guessed = online.once.take(&online.session, Shared::effects);
        guessed.into_iter().filter(|it| !is_lasting(it)).for_each(|it| self.carry_out(it, context));

        let mut go = Go::Stay;
        for state in online.session.confirmed() {
            let Some(input) = state.given else { continue };
            // The world has moved on, so any question has had the other player's answer.
            (online.hold, online.question) = (state.holds, None);
            if std::mem::take(&mut online.is_asking) {
                go = Go::Uncover;
            }
            self.timeline.step(input);
            for &effect in state.effects().iter().filter(|it| is_lasting(it)) {
                match effect {
                    Effect::Ask(_, _, [_, ..]) => _ = online.question.get_or_insert(effect),
                    Effect::Say(..) | Effect::Ask(..) if !online.unread.contains(&effect) => {
                        online.unread.push_back(effect);
                        online.unread.drain(..online.unread.len().saturating_sub(MOST_UNREAD));
                    }
                    Effect::Save if self.save_points.is_some() => {
                        self.carry_out(effect, context);
                        // An older bookmark would take the player back past the save.
                        *context.store.get_mut() = Bookmark::<Lineage>::default();
                    }
                    _ => self.carry_out(effect, context),
                }
            }
            if let Some(Hold::Ending(_)) = state.hold {
                (online.question, online.unread) = Default::default();
            }
            go = match self.run_tick_hooks(context) {
                Go::Stay => go,
                wanted => wanted,
            };
        }
        self.online = Some(online);
        go
    }

    pub(super) fn online_pause(&self) -> Option<Menu> {
        let ping = self.online.as_ref()?.session.ping();
        let ping = ping.map(|ping| format!(" Ping {} ms.", ping.as_millis())).unwrap_or_default();
        let menu = Menu::pause().text(format!("The game goes on.{ping}")).options();
        Some(menu.row("Leave the game", Self::action(Self::hang_up)).quit())
    }

    pub(super) fn online_ending(&self, words: &str, again: &str) -> Option<Menu> {
        self.online.as_ref()?;
        let menu = Menu::compulsory(words).text(&self.remarks);
        let menu = menu.row(again, |_| Go::back_to(Self::ask_for_another_round));
        Some(menu.row("Leave the game", Self::action(Self::hang_up)))
    }

    fn ask_for_another_round(&mut self, context: &mut Context) -> Go {
        let go = self.next_round(context);
        if let Some(online) = &mut self.online {
            let next = Rc::new(self.start.clone());
            online.session.amend(|state| state.next = Some(next.clone()));
            context.players.send(Player::FIRST, REPLY, 0);
            self.is_shared = true;
        }
        go
    }

    fn hang_up(&mut self, context: &mut Context) -> Go {
        (self.online, self.view.seat) = (None, 0);
        self.leave(context)
    }

    /// A player who is looking at an ending keeps it, and can then watch the replay.
    pub(super) fn go_offline(&mut self, context: &mut Context) -> Go {
        if self.ending.is_none() {
            return self.hang_up(context);
        }
        (self.online, self.view.seat, self.has_card) = (None, 0, false);
        Go::Uncover
    }
}
