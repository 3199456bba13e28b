//! A swarm's tick: finding what it can meet, moving it on one core or many, and gathering the news.

use super::buckets::Buckets;
use super::columns::LANES;
use super::crew::Crew;
use super::layout::Survey;
use super::marks::Marks;
use super::member::box_at;
use super::pass::{Pass, Stretch};
use super::rules::{AtSprite, Rules};
use super::sweep::{Report, Scene, Strike};
use super::targets::{Target, Targets};
use super::{Member, Swarm};
use crate::Name;
use crate::collision::Layer;
use crate::geom::{Rect, Vec2};
use crate::grid::FlowField;
use crate::terrain::Terrain;
use crate::tiles::TileMap;

/// The members in one piece of work for a thread. The last to finish keeps the others waiting for one.
const STRETCH: usize = 1 << 12;
/// With more sprites to meet than this for each member, each member looks for its own.
const MOST_TARGETS_A_MEMBER: usize = 2;

/// Adds to a list the sprites that a layer meets in an area, up to a number of them.
type FindTargets<'a> = &'a dyn Fn(Layer, Rect, usize, &mut Vec<Target>);

/// What a swarm needs of its world.
pub(crate) struct Surroundings<'a> {
    pub tiles: &'a TileMap,
    pub terrain: &'a Terrain,
    pub find: FindTargets<'a>,
    /// Adds to a list the middle of each sprite of a kind.
    pub find_goals: &'a dyn Fn(Name, &mut Vec<Vec2>),
}

/// What cannot change play, and is kept only so that a tick need not make it again.
#[derive(Default)]
pub(super) struct Scratch {
    marks: Marks,
    targets: Targets,
    /// One for each stretch.
    reports: Vec<Report>,
    strikes: Vec<Strike>,
    pierced: Vec<(u64, u32)>,
    pub places: Vec<usize>,
    goals: Vec<Vec2>,
    pub field: FlowField,
    pub buckets: Buckets,
    /// The places of the members of another swarm that one has met, each with how far along its way.
    pub met: Vec<(f32, usize)>,
    pub is_gone: Vec<bool>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Swarm {
    /// Runs one tick, and returns the strikes that sprites are to hear of, by the sprite's age and
    /// then the member's.
    pub(super) fn step(&mut self, around: &Surroundings<'_>) -> &[Strike] {
        let &Surroundings { tiles, terrain, find, find_goals } = around;
        self.members.clock = self.members.clock.wrapping_add(1);
        self.impacts.clear();
        self.scratch.strikes.clear();
        if !self.is_empty() {
            if let Some(chase) = self.chase {
                let mut goals = std::mem::take(&mut self.scratch.goals);
                goals.clear();
                find_goals(chase.target, &mut goals);
                self.steer(chase, tiles, &goals);
                self.scratch.goals = goals;
            }
            let (rules, crew) = (self.rules.checked(), Crew::rouse(self.len()));
            self.find_targets(&rules, find);
            let Scratch { marks, targets, .. } = &mut self.scratch;
            marks.renew(&Survey::of(&self.members, rules.size), &rules, tiles, terrain);
            targets.list.iter().for_each(|target| marks.mark_target(target.rect, rules.size));
            targets.file();
            self.fly(&rules, tiles, terrain, crew);
        }
        self.sort_strikes();
        &self.scratch.strikes
    }

    fn find_targets(&mut self, rules: &Rules, find: FindTargets<'_>) {
        let list = &mut self.scratch.targets.list;
        list.clear();
        let most = self.members.len() * MOST_TARGETS_A_MEMBER;
        let everywhere = Member::FURTHEST + Member::TOP_SPEED as i32 + 2 * rules.size.max_element();
        find(rules.layer, Rect::default().grown(everywhere), most + 1, list);
        if list.len() <= most {
            return;
        }
        list.clear();
        for (at, vel) in (0..self.members.len()).map(|index| self.members.motion(index)) {
            let reach = (vel.abs() + rules.acceleration.abs()).max_element() as i32 + 2;
            find(rules.layer, box_at(at, rules.size).grown(reach), usize::MAX, list);
        }
        list.sort_unstable_by_key(|target| target.serial);
        list.dedup_by_key(|target| target.serial);
    }

    /// Each member's move depends on no other's, and the reports are joined in order, so the number
    /// of threads cannot change the result.
    fn fly(&mut self, rules: &Rules, tiles: &TileMap, terrain: &Terrain, crew: Crew) {
        let (members, Scratch { marks, targets, reports, strikes, .. }) =
            (&mut self.members, &mut self.scratch);
        let stretches = members.len().div_ceil(STRETCH);
        reports.resize_with(stretches.max(reports.len()), Report::default);
        let scene = Scene { rules, tiles, terrain, targets };
        let pass = Pass { scene, marks, clock: members.clock, may_expire: members.may_expire };
        let (ends, labels) = (&members.ends, &members.labels);
        let run = |batch: &mut _, (nth, (blocks, report))| {
            let start = nth * STRETCH;
            let range = start..labels.len().min(start + STRETCH);
            pass.run(
                batch,
                Stretch { start, blocks, ends: &ends[range.clone()], labels: &labels[range] },
                report,
            );
        };
        let work = members.blocks.chunks_mut(STRETCH / LANES).zip(reports.iter_mut()).enumerate();
        crew.share(work, || pass.batch(), run);

        members.remove(
            reports
                .iter_mut()
                .rev()
                .flat_map(|report| report.removed.drain(..).rev())
                .map(|index| index as usize),
        );
        for report in reports {
            self.impacts.append(&mut report.impacts);
            strikes.append(&mut report.strikes);
        }
    }

    /// Puts the strikes in order, and leaves out those of a member that is still piercing a sprite.
    fn sort_strikes(&mut self) {
        let Scratch { strikes, pierced: earlier, .. } = &mut self.scratch;
        let spawned = self.spawned;
        strikes.sort_unstable_by_key(|strike| {
            (strike.serial, strike.member.serial.wrapping_sub(spawned))
        });
        earlier.clear();
        earlier.append(&mut self.piercing);
        if self.rules.at_sprite == AtSprite::Pierce {
            let pair = |strike: &Strike| (strike.serial, strike.member.serial);
            self.piercing.extend(strikes.iter().map(pair));
            self.piercing.sort_unstable();
            strikes.retain(|strike| earlier.binary_search(&pair(strike)).is_err());
        }
    }
}
