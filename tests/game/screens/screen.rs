//! What the game has on show, for the tests of its screens and of its web page.

use bb_engine::app::{App, Menu, Options, PressAnyKey, Rebinding};
use hbf::play::Run;
use hbf::screens::{
    Challenge, Complete, Cutscene, Ending, EnterCode, GameOver, Ghosts, LevelScene, LevelSelect,
    Spell, Splits, Title, WorldMap,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Changing,
    Title,
    Levels,
    MyLevels,
    Spell,
    EnterCode,
    Challenge,
    Ghosts,
    Splits,
    Options,
    Controls,
    Playing,
    Waiting,
    Pause,
    Complete,
    GameOver,
    Cutscene,
    Ending,
}

pub trait Shown {
    fn screen(&self) -> Screen;
    /// That of the level which is being played.
    fn level_run(&self) -> Option<&Run>;
}

impl Shown for App {
    fn screen(&self) -> Screen {
        let screens = [
            (self.is_changing(), Screen::Changing),
            (self.top::<Title>().is_some(), Screen::Title),
            (self.top::<WorldMap>().is_some(), Screen::Levels),
            (self.top::<LevelSelect>().is_some(), Screen::MyLevels),
            (self.top::<Spell>().is_some(), Screen::Spell),
            (self.top::<EnterCode>().is_some(), Screen::EnterCode),
            (self.top::<Challenge>().is_some(), Screen::Challenge),
            (self.top::<Ghosts>().is_some(), Screen::Ghosts),
            (self.top::<Splits>().is_some(), Screen::Splits),
            (self.top::<Options>().is_some(), Screen::Options),
            (self.top::<Rebinding>().is_some(), Screen::Controls),
            (self.top::<LevelScene>().is_some(), Screen::Playing),
            (self.top::<PressAnyKey>().is_some(), Screen::Waiting),
            (self.top::<Menu>().is_some(), Screen::Pause),
            (self.top::<Complete>().is_some(), Screen::Complete),
            (self.top::<GameOver>().is_some(), Screen::GameOver),
            (self.top::<Cutscene>().is_some(), Screen::Cutscene),
            (self.top::<Ending>().is_some(), Screen::Ending),
        ];
        screens.into_iter().find(|screen| screen.0).map_or(Screen::Changing, |screen| screen.1)
    }

    fn level_run(&self) -> Option<&Run> {
        self.scene().map(LevelScene::run)
    }
}
