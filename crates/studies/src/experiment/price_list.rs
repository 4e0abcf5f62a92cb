//! Points files, read under some rules, and the lists that they price.

use std::path::Path;
use std::sync::Arc;

use engine::input::{Diagnostics, InputFiles, Item, Parsed, Settings};
use wargame::army::{Row, read_list};

use super::armies::muster;
use super::{Games, HouseRules, Kind, Setup};
use crate::pricing::{Bill, Catalogue, PointsValues};

impl Setup {
    pub fn catalogue(&self) -> Parsed<Arc<Catalogue>> {
        let (book, rules) = self.compiled()?;
        Catalogue::new(self.rules.set, book, &**rules, &self.settings).map(Arc::new)
    }

    /// Reads a points file under these rules.
    pub fn points_values(&self, file: &Item) -> Parsed<PointsValues> {
        let set = self.rules.set;
        let mut settings = PointsValues::settings(file, set.paths)?;
        settings.lay(&self.settings);
        let catalogue = Self { settings, ..self.clone() }.catalogue()?;
        PointsValues::read(file, &catalogue, &self.book()?.members("weapons"))
    }
}

/// A points file, under the rules that it names.
pub struct PriceList {
    rules: Arc<HouseRules>,
    pub points_values: PointsValues,
}

impl PriceList {
    pub fn load(path: &Path, games: Games) -> Parsed<Self> {
        let (mut loader, folder) = (games.loader(), path.parent().unwrap_or(Path::new("")));
        let file = loader.points_at(path, &path.to_string_lossy())?;
        let unnamed =
            || file.fault("this points file names no `rules`").help(games.suggest("rules"));
        let rules = Arc::new(HouseRules::load(
            file.get("rules").ok_or_else(unnamed)?,
            folder,
            &mut loader,
        )?);
        Self::under(rules, &file)
    }

    /// Under other rules than those that the `file` names.
    pub fn under(rules: Arc<HouseRules>, file: &Item) -> Parsed<Self> {
        let setup = Setup {
            name: String::new(),
            rules: Arc::clone(&rules),
            kind: Kind::Battle,
            procedure: None,
            settings: Settings::default(),
            armies: Default::default(),
            compiled: Default::default(),
        };
        Ok(Self { points_values: setup.points_values(file)?, rules })
    }

    pub fn bill(
        &self,
        list: &Path,
        budget: Option<f64>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Bill> {
        let rows = read_list(
            list,
            &mut InputFiles::default(),
            &self.rules.set.columns_under(&self.rules.book),
            diagnostics,
        );
        self.bill_of_rows(&diagnostics.take(rows)?, budget, diagnostics)
    }

    pub fn bill_of_rows(
        &self,
        rows: &[Row],
        budget: Option<f64>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Bill> {
        let mut mustering = Diagnostics::default();
        let roster = muster(rows, &self.rules, &mut mustering);
        // What the rules warn of, the bill lists as broken.
        mustering.errors.into_iter().for_each(|fault| diagnostics.error(fault));
        diagnostics.take(self.points_values.bill(&roster?, budget))
    }
}
