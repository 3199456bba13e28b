//! The results as a bar chart in SVG.

use std::fmt::{self, Write};

use crate::race::{Race, Role};

/// In pixels.
const WIDTH: f64 = 720.0;
const LEFT: f64 = 190.0;
const TOP: f64 = 56.0;
const BAR: f64 = 14.0;
const GAP: f64 = 10.0;

/// A bar for each race, as long as the engine's lead over the best peer, with a mark at the target.
pub fn svg(races: &[&Race]) -> Result<String, fmt::Error> {
    let leads = races.iter().filter_map(|race| Some((race, race.lead_over(Role::Peer)?)));
    let longest = leads.clone().map(|(race, lead)| lead.max(race.target)).fold(1.0, f64::max);
    let x = |lead: f64| (LEFT + lead / longest * (WIDTH - LEFT - 60.0)).round();
    let (mut body, mut y, mut last) = (String::new(), TOP - GAP, "");
    for (race, lead) in leads {
        let first = std::mem::replace(&mut last, race.workload) != race.workload;
        y += if first { GAP } else { 0.0 };
        let (line, length, mark) = (y + BAR - 3.0, x(lead) - LEFT, x(race.target));
        if first {
            writeln!(body, r#"<text x="12" y="{line}" font-weight="bold">{last}</text>"#)?;
        }
        let (size, fill) = (race.n, if first { "#7fb2e5" } else { "#3d7fc1" });
        writeln!(body, r#"<text x="{}" y="{line}" text-anchor="end">{size}</text>"#, LEFT - 8.0)?;
        writeln!(
            body,
            r#"<rect x="{LEFT}" y="{y}" width="{length}" height="{BAR}" fill="{fill}"/>"#
        )?;
        writeln!(body, r#"<rect x="{}" y="{y}" width="2" height="{BAR}"/>"#, mark - 1.0)?;
        writeln!(body, r#"<text x="{}" y="{line}">{lead:.1}x</text>"#, x(lead).max(mark) + 6.0)?;
        y += BAR + 1.0;
    }
    let height = y + GAP;
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="12" y="22" font-size="15" font-weight="bold">How many times as fast as the best peer, or as the yardstick where none does the work</text>
<text x="12" y="40">By workload and number of items. The dark mark is the target. swarm-cores and find race the engine itself.</text>
{body}</svg>
"##
    ))
}
