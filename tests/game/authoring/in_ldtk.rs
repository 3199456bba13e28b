//! Levels in LDtk.

use hbf::level::Level;
use serde_json::{Value as Json, json};

use crate::command_line::Desk;

impl Desk {
    fn change_json(&self, name: &str, change: impl FnOnce(&mut Json)) {
        let mut project = serde_json::from_str(&self.read(name)).unwrap();
        change(&mut project);
        std::fs::write(self.at(name), format!("{project:#}")).unwrap();
    }
}

#[test]
fn a_new_project_is_the_starter_and_has_no_problems() {
    let desk = Desk::new();
    desk.ok("new my-cave.ldtk");
    desk.ok("new my-cave.txt");
    let (project, sketch) = (desk.level("my-cave.ldtk"), desk.level("my-cave.txt"));
    assert_eq!((project.hash(), project.about), (sketch.hash(), sketch.about));
    desk.ok("check my-cave.ldtk");
    // The editor's pictures are not the author's art.
    desk.ok("render my-cave.ldtk -o a.png");
    desk.ok("render my-cave.txt -o b.png");
    assert!(desk.picture("a.png") == desk.picture("b.png"));
}

#[test]
fn routes_zones_and_turned_terrain_are_kept_in_a_project() {
    let sketch = "theme = 'cave'\n[legend]\np = { kind = 'platform', path = [[2, 0], [2, -1], [0, 0]] }\n\
        g = { kind = 'gravity', direction = 'left' }\nc = { kind = 'slope', gravity = 'up' }\n---\n\
        c.......\n..p....g\n@.~H~..D\n########\n";
    let desk = Desk::new().with("b.txt", sketch);
    desk.ok("convert b.txt -o b.ldtk");
    assert!(desk.read("b.ldtk").contains("\"slope_up\""));
    assert_eq!(desk.level("b.ldtk").hash(), desk.level("b.txt").hash());
    assert_eq!(desk.level("b.ldtk").about.theme, "cave");
}

#[test]
fn a_level_is_chosen_by_name_and_its_faults_are_in_its_own_file() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o a.ldtk");
    desk.change_json("a.ldtk", |project| {
        let mut second = project["levels"][0].clone();
        second["identifier"] = json!("Deep_end");
        second["fieldInstances"] = json!([]);
        std::fs::write(desk.at("deep.ldtkl"), format!("{second:#}")).unwrap();
        (second["layerInstances"], second["externalRelPath"]) = (Json::Null, json!("deep.ldtkl"));
        project["levels"].as_array_mut().unwrap().push(second);
    });
    let level = Level::open_named(&desk.at("a.ldtk"), Some("deep end")).unwrap();
    assert_eq!(level.reopen().unwrap().about.name, "Deep end");
    assert!(desk.ok("check a.ldtk").contains("Checked 2 levels"));
    desk.ok("replay a.ldtk a.replay --level Deep_end --headless");
    assert!(
        desk.refused("render a.ldtk --level Deep -o a.png").contains("did you mean `Deep_end`?")
    );

    desk.edit("deep.ldtkl", "\"mummy\"", "\"mumy\"");
    let said = desk.refused("check a.ldtk");
    assert!(said.starts_with("deep.ldtkl:") && said.contains("did you mean `mummy`?"), "{said}");
    desk.ok("check a.ldtk --level Level_0");
}
