//! An experiment as it was read, and what is played in each cell of its sweep.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use engine::input::{Error, Fault, Item, Settings};
use wargame::army::Side;
use wargame::mechanics::Procedure;

use super::setup::Compiled;
use super::{
    Armies, Cell, Change, ChartSpec, HouseRules, Invocation, Kind, Labels, Sampling, Setup, Style,
    Sweep,
};

/// Everything needed to make any cell.
pub struct Plan {
    pub title: String,
    pub rules: Arc<HouseRules>,
    pub kind: Kind,
    pub procedure: Option<&'static Procedure>,
    pub sampling: Sampling,
    /// What every cell starts from.
    pub settings: Settings,
    pub sweep: Sweep,
    /// The `[study]` table, if there is one.
    pub question: Option<Item>,
    /// Whether that study takes fights from other files.
    pub borrows_fights: bool,
    pub labels: Labels,
    pub charts: Vec<ChartSpec>,
    /// What `[look]` asks of every chart.
    pub look: Style,
    pub invocation: Invocation,
    pub armies: Armies,
    /// The paths of the assumed values that can matter in some cell.
    pub assumed: Vec<String>,
    /// And those of our readings of unclear text.
    pub readings: Vec<String>,
    pub warnings: Vec<Fault>,
    pub compiler: Compiler,
}

/// More compiled rulebooks than this are not kept.
const MOST_KEPT: usize = 256;

/// Cells that differ only in their troops share one compiled rulebook.
pub struct Compiler {
    /// The axes that change the rulebook.
    axes: Vec<usize>,
    kept: Mutex<HashMap<Vec<usize>, Compiled>>,
}

impl Compiler {
    pub fn new(sweep: &Sweep) -> Self {
        let changes_rules = |&axis: &usize| {
            sweep.axes[axis].points.iter().any(|point| !point.change.under("rulebook").is_empty())
        };
        Self { axes: (0..sweep.axes.len()).filter(changes_rules).collect(), kept: Mutex::default() }
    }

    fn shared(&self, sweep: &Sweep, cell: usize) -> Compiled {
        let key: Vec<usize> = self.axes.iter().map(|&axis| sweep.position(cell, axis)).collect();
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() < MOST_KEPT || kept.contains_key(&key) {
            return Arc::clone(kept.entry(key).or_default());
        }
        Compiled::default()
    }
}

impl Plan {
    fn swept(&self, mut settings: Settings, cell: usize) -> Settings {
        self.sweep.points(cell).for_each(|(_, point)| settings.lay(&point.change));
        settings
    }

    pub fn setup(&self, cell: usize) -> Setup {
        Setup {
            name: self.title.clone(),
            rules: Arc::clone(&self.rules),
            kind: self.kind,
            procedure: self.procedure,
            settings: self.swept(self.settings.clone(), cell),
            armies: self.armies.clone(),
            compiled: self.compiler.shared(&self.sweep, cell),
        }
    }

    /// Cells are made again when played, so that a large sweep holds only those in hand.
    pub fn cell(&self, cell: usize) -> Result<Cell, Error> {
        self.setup(cell).cell()
    }

    /// A side's `field`, if it is given and is the same in every fight.
    pub fn fixed(&self, side: Side, field: &str) -> Option<String> {
        let (path, studied) = (format!("{side}.{field}"), self.question.as_ref());
        let varies = self.sweep.settings().any(|(swept, _)| swept == path)
            || self.borrows_fights
            || studied.is_some_and(|table| {
                let paths = table.leaves(&|_| false);
                paths.iter().any(|own| own.key.ends_with(&path) || own.item.to_string() == path)
            });
        self.settings.text(&path).ok()?.filter(|_| !varies)
    }

    /// Whether it names troops for both sides, or only lends its paths to other files' fights.
    pub fn has_own_fight(&self) -> bool {
        let given = || self.settings.iter().chain(self.sweep.settings()).map(|(path, _)| path);
        let fields =
            |side: &str| ["type", "army", "units", "budget"].map(|field| format!("{side}.{field}"));
        ["red", "blue"].iter().all(|side| given().any(|path| fields(side).contains(&path.into())))
    }

    /// A fight from another file, under this one's house rules, `rulebook.` paths and sweep; and
    /// under all its paths, if they are not for a fight of its own.
    pub fn borrowed(&self, fight: &Setup, cell: usize) -> Setup {
        let (mut settings, lends_all) = (self.settings.clone(), !self.has_own_fight());
        settings.retain(|path| lends_all || path.starts_with("rulebook."));
        fight.with(&Change {
            name: String::new(),
            settings: self.swept(settings, cell),
            rules: (!self.rules.layers.is_empty()).then(|| Arc::clone(&self.rules)),
            armies: self.armies.clone(),
        })
    }

    /// Its own fight, if it has one, and the `others`.
    pub fn fights(&self, others: &[Setup], cell: usize) -> Vec<Setup> {
        let own = (others.is_empty() || self.has_own_fight()).then(|| self.setup(cell));
        own.into_iter().chain(others.iter().map(|fight| self.borrowed(fight, cell))).collect()
    }
}
