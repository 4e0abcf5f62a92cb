//! `kind = "self-play"`.

use engine::input::{Fault, Item, Parsed, PathInfo, Value, Word};
use wargame::army::Arm;
use wargame::doctrine::Weight;

use crate::experiment::{Change, Kind, Plan, Setup};
use crate::study::reader::{KIND, allow};

/// The study's keys.
pub struct SelfPlay {
    table: Item,
    /// If not, the weights are only put to the test.
    pub tunes: bool,
}

/// What the study plays in one cell.
pub struct Terms {
    pub setup: Setup,
    /// The troop types of each arm to draw armies from, unless the experiment names its armies.
    pub types: Option<Vec<Vec<String>>>,
    /// For each weight.
    pub spans: Vec<Span>,
    /// Lends its place to the values that the study makes up.
    pub table: Item,
}

/// A weight's present value, and the range in which it is sought.
pub struct Span {
    pub present: f64,
    pub least: f64,
    pub most: f64,
}

impl SelfPlay {
    pub const USUAL_TRIALS: u64 = 400_000;

    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("types", "the troop types that armies are drawn from; by default, all"),
        PathInfo::new("tune", "false only tests the weights as they are (true)"),
    ];

    pub fn read(table: &Item) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let tunes = table.get("tune").map_or(Ok(true), Item::flag)?;
        Ok(Self { table: table.clone(), tunes })
    }

    pub fn terms(&self, plan: &Plan, cell: usize) -> Parsed<Terms> {
        let mut setup = plan.setup(cell);
        if setup.kind != Kind::Battle {
            let fault = self.table.fault("the expert learns from battles");
            return Err(fault.help("above the first [heading], write: kind = \"battle\""));
        }
        let draws = !plan.has_own_fight();
        for (path, own) in setup.settings.iter() {
            let field = path.strip_prefix("red.").or(path.strip_prefix("blue.")).unwrap_or("");
            let help = match field {
                _ if field.starts_with("doctrine") => "remove it; the study picks the commanders",
                "army" | "units" | "budget" if draws => "give both sides an army, or neither",
                _ => continue,
            };
            let fault = Fault::new(format!("this `self-play` study takes no `{path}`"));
            return Err(fault.at(&own.key_place).help(help));
        }
        if let Some(types) = self.table.get("types").filter(|_| !draws) {
            let fault =
                types.fault("`types` is for drawn armies, and this experiment names its own");
            return Err(fault.help("remove `types`, or both armies"));
        }
        let usual = [("terrain", Value::Text("random".into())), ("swap_sides", Value::Flag(true))];
        for (path, value) in usual.into_iter().filter(|_| draws) {
            if setup.settings.get(path).is_none() {
                setup = setup.with(&Change::of([(path, &self.table.with(value))]));
            }
        }
        let types = draws.then(|| self.types(&setup)).transpose()?;
        Ok(Terms { spans: spans(&setup)?, types, setup, table: self.table.clone() })
    }

    fn types(&self, setup: &Setup) -> Parsed<Vec<Vec<String>>> {
        let all = setup.compiled()?.1.troop_types();
        let chosen: Vec<usize> = match self.table.get("types") {
            Some(types) if types.list().is_empty() => return Err(types.expected("a troop type")),
            Some(types) => types.list().iter().map(|name| all.find(name)).collect::<Parsed<_>>()?,
            None => (0..all.ids.len()).collect(),
        };
        let of_arm = |arm: &Arm| {
            let own = chosen.iter().filter(|&&kind| all.arms[kind] == *arm);
            own.map(|&kind| all.ids[kind].clone()).collect()
        };
        Ok(Arm::ALL.iter().map(of_arm).collect())
    }
}

/// A house rule that gives a weight no range keeps the rule set's.
fn spans(setup: &Setup) -> Parsed<Vec<Span>> {
    let (book, plain) = (setup.book()?, &setup.rules.base);
    let span = |word: &&str| {
        let entries =
            [book, plain].map(|book| book.find(&format!("expert.{word}")).map(|own| own.1));
        let present = entries[0].and_then(|entry| entry.item.as_number()).unwrap_or(0.0);
        let range = entries.iter().find_map(|entry| entry.as_ref()?.range.as_ref());
        let ends = range.iter().flat_map(|range| range.list()).filter_map(Item::as_number);
        let (least, most) =
            ends.fold((present, present), |(low, high), end| (end.min(low), end.max(high)));
        Span { present, least, most }
    };
    Ok(Weight::WORDS.iter().map(span).collect())
}
