//! The bindings in a file of settings.

use toml::{Table, Value};

use super::Faults;
use super::entries::{Entry, key};
use crate::input::{Bindings, Button, Device, Source};
use crate::names;

/// By [`Device`].
const TABLES: [&str; 2] = ["keys", "pad"];

/// `[bindings.keys]` and `[bindings.pad]`.
pub(super) fn table(bindings: &Bindings) -> Table {
    let lists = |device| {
        let names = |button| Vec::from_iter(bindings.of(button, device).iter().map(|it| it.name()));
        Table::from_iter(bindings.buttons().map(|it| (it.name().into(), names(it).into())))
    };
    let devices = Device::ALL.map(|device| (TABLES[device as usize].into(), lists(device).into()));
    Table::from_iter([("bindings".into(), Table::from_iter(devices).into())])
}

/// The lists that a player has chosen for some of the buttons, by device. No two of them clash.
#[derive(Default)]
pub(super) struct Chosen([Vec<(Button, Vec<Source>)>; 2]);

impl Chosen {
    pub(crate) fn changes(before: &Bindings, now: &Bindings) -> Self {
        Self(Device::ALL.map(|device| {
            let changed = now.buttons().filter(|&it| now.of(it, device) != before.of(it, device));
            changed.map(|button| (button, now.of(button, device).to_vec())).collect()
        }))
    }

    /// Takes what is sound in an entry, which is at `path` among the bindings.
    pub(crate) fn take(
        &mut self,
        usual: &Bindings,
        path: &[String],
        entry: &Entry,
        faults: &mut Faults,
    ) -> Result<(), String> {
        let [device, button] = path else {
            return Err(format!("{} is not a button under `keys` or `pad`", entry.name()));
        };
        let device = Device::ALL[usize::from(key("device", device, TABLES)? == "pad")];
        let name = key("button", button, usual.buttons().map(Button::name))?;
        let button = usual.buttons().find(|it| it.name() == name).expect("it is one of them");
        let (lists, slots) = (&mut self.0[device as usize], usual.slots(device));
        entry.fill(&mut lists.iter().find(|list| list.0 == button).map(drop), ())?;
        if entry.items().is_empty() && usual.is_needed(button, device) {
            return Err(format!("`{name}` must have from 1 to {slots} bindings"));
        }
        let mut own = Vec::new();
        for item in entry.items() {
            let source = match item {
                Value::String(name) => named(device, name),
                Value::Integer(digit) => named(device, &digit.to_string()),
                _ => Err(entry.must_be("a name in quotes, or a list of them", item)),
            };
            let is_taken = |source: Source| {
                let mut owners = lists.iter().filter(|list| list.1.contains(&source));
                own.contains(&source) || owners.any(|it| !usual.may_share(source, [it.0, button]))
            };
            let cause = match source {
                Err(cause) => cause,
                Ok(source) if usual.is_reserved(source) => format!("{source} cannot be bound"),
                Ok(source) if is_taken(source) => {
                    format!("{source} is bound twice, the second time to `{name}`")
                }
                Ok(source) if own.len() == slots => {
                    format!("{source} is more than the {slots} that `{name}` can have")
                }
                Ok(source) => {
                    own.push(source);
                    continue;
                }
            };
            faults.push((entry.line, cause));
        }
        if !own.is_empty() || entry.items().is_empty() {
            lists.push((button, own));
        }
        Ok(())
    }

    pub(crate) fn over(self, mut bindings: Bindings) -> Bindings {
        Device::ALL.into_iter().zip(self.0).for_each(|(device, it)| bindings.lay_over(device, &it));
        bindings
    }
}

fn named(device: Device, name: &str) -> Result<Source, String> {
    device.sources().find(|source| names::same(&source.name(), name)).ok_or_else(|| {
        let what = if device == Device::Keys { "key" } else { "pad button" };
        let known = Vec::from_iter(device.sources().map(Source::name));
        names::unknown(what, name, known.iter().map(String::as_str))
    })
}
