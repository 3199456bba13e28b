//! What an arcade opens over its world: cards or, if it has them, menus.

use super::Effect;
use super::cards::{Card, EndCard};
use super::round::Round;
use crate::app::{Context, Go, Menu, PressAnyKey};

impl Round {
    /// What a row does: `then`, back at the round and behind a transition.
    pub(super) fn action(
        then: fn(&mut Self, &mut Context) -> Go,
    ) -> impl FnMut(&mut Context) -> Go {
        move |_| Go::back_to(then).with_transition()
    }

    pub(super) fn title_card(&self) -> Go {
        let card = Card::title(&self.title, &self.help);
        Go::open(PressAnyKey::new(move |ui| card.draw(ui)))
    }

    pub(super) fn go_to_title(&mut self, context: &mut Context) -> Go {
        self.start_from_save(&context.store);
        self.is_at_title = true;
        let mut menu = Menu::title(&self.title).text(&self.help);
        menu = match (self.has_bookmark(&context.store), self.has_saved_state(&context.store)) {
            (false, false) => menu.row("Play", |_| Go::Back),
            (_, false) => menu
                .row("Continue", Self::action(Self::resume))
                .row("New game", Self::action(Self::new_game)),
            (_, true) => menu.row("Continue", Self::action(Self::resume)).row("New game", |_| {
                let asking = Menu::new("New game").text("This erases your save.");
                Go::open(
                    asking
                        .row("Keep it", |_| Go::Back)
                        .row("Erase it", Self::action(Self::new_game)),
                )
            }),
        };
        #[cfg(feature = "netplay")]
        let menu = self.with_network_rows(menu);
        let menu = self.hooks.title.iter().fold(menu, |menu, add| add(menu, &context.store));
        Go::open(menu.options().quit())
    }

    pub(super) fn leave(&mut self, context: &mut Context) -> Go {
        crate::app::Scene::suspended(self, context);
        self.go_to_title(context)
    }

    pub(super) fn pause_menu(&self) -> Menu {
        #[cfg(feature = "netplay")]
        if let Some(menu) = self.online_pause() {
            return menu;
        }
        let menu = Menu::pause().row("Restart", Self::action(Self::restart)).options();
        menu.row("To the title", Self::action(Self::leave)).quit()
    }

    pub(super) fn end_card(&self, ending: Effect) -> Go {
        let (is_win, words) = match ending {
            Effect::Lose(words) => (false, words),
            Effect::Win(words) => (true, words),
            _ => return Go::Stay,
        };
        if !self.has_menus {
            let card = Card::end(words, is_win, &self.remarks);
            let again = || Go::back_to(Self::next_round);
            return Go::open(EndCard { card, again, age: Default::default() });
        }
        let again = if is_win { "Play again" } else { "Try again" };
        #[cfg(feature = "netplay")]
        if let Some(menu) = self.online_ending(words, again) {
            return Go::open(menu);
        }
        let mut menu = Menu::compulsory(words)
            .over_play()
            .text(&self.remarks)
            .row(again, Self::action(Self::next_round));
        if self.timeline.is_replayable() {
            menu = menu.row("Watch the replay", Self::action(Self::watch));
        }
        Go::open(menu.row("To the title", Self::action(Self::leave)))
    }

    /// It never goes back past a save point, since the next would then be stored over that.
    fn restart(&mut self, context: &mut Context) -> Go {
        match self.has_saved_since_start(&context.store) {
            true => self.start_from_save(&context.store),
            false => self.begin(self.start.clone()),
        }
        Go::Stay
    }

    fn watch(&mut self, _: &mut Context) -> Go {
        let replay = self.timeline.replay().clone();
        self.begin(self.start.clone());
        self.recorder.play(&replay);
        Go::Stay
    }
}
