//! What each change does to red's score, how often it comes up, and what it is worth.

use engine::input::Error;
use engine::stats::{Estimate, Paired, crossings, within_noise};
use rayon::prelude::*;
use wargame::rulebook::is_modifier;

use super::keys::{Effects, Tweak};
use crate::experiment::{Kind, Setup};
use crate::play::Player;

/// The amounts of the currency that are tried, each way.
pub const RUNGS: [i64; 13] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16];

/// The effects of all the changes in one cell.
pub struct EffectsResult {
    /// Red's score as things stand.
    pub score: Estimate,
    /// The share of those fights that neither side wins.
    pub ties: f64,
    pub fights: Vec<String>,
    pub effects: Vec<Effect>,
    /// The least and the most of the currency that could be tried, if it does anything.
    pub priced: Option<(f64, f64)>,
    /// The currency clearly helps red at some amounts and hurts at others, or hardly matters.
    pub is_poor_currency: bool,
    /// None if the fights as they stand were solved.
    pub trials: u64,
}

/// What one change does.
pub struct Effect {
    pub tweak: Tweak,
    pub score: Estimate,
    pub ties: f64,
    pub effect: Estimate,
    /// None if it was solved.
    pub trials: u64,
    pub by_fight: Vec<Estimate>,
    /// The share of fights in which the modifiers that it changes came up.
    pub applied: Option<Estimate>,
    /// None where no amount of the currency does as much.
    pub worth: Option<Estimate>,
    pub within_noise: bool,
    /// No trial ended otherwise. Gains and losses that happen to cancel do not make it so.
    pub is_nothing: bool,
}

impl Effect {
    pub fn never_applied(&self) -> bool {
        self.applied.is_some_and(|applied| applied.value == 0.0) && self.effect.value == 0.0
    }
}

/// A fight as things stand.
struct BaseFight<'a> {
    setup: &'a Setup,
    score: Paired,
    player: Player<'a>,
    met: ModifiersMet,
}

/// For each trial, the places in the rulebook of the modifiers that came up.
struct ModifiersMet(Vec<Vec<u32>>);

impl ModifiersMet {
    fn of(setup: &Setup, player: &Player) -> Result<Self, Error> {
        let most = if setup.kind == Kind::Battle { 2_000 } else { 50_000 };
        Ok(Self(player.fight(setup)?.modifiers_met(player.trials.min(most))?))
    }

    fn share(&self, setup: &Setup, paths: &[&str]) -> Result<Estimate, Error> {
        let entries = (0..).zip(setup.book()?.entries());
        let places: Vec<u32> = entries.filter(|(_, e)| paths.contains(&e.0)).map(|e| e.0).collect();
        let hits = self.0.iter().filter(|met| met.iter().any(|place| places.contains(place)));
        Ok(Estimate::share(hits.count() as u64, self.0.len() as u64))
    }
}

impl<'a> BaseFight<'a> {
    fn new(setup: &'a Setup, player: &Player<'a>) -> Result<Self, Error> {
        let (score, met) = (player.score(setup)?, ModifiersMet::of(setup, player)?);
        Ok(Self { setup, player: player.after(score.is_sampled()), score, met })
    }

    /// What red gains by `changed`: a certain nothing, if it differs only in what cannot come up.
    fn gain(&self, changed: &Setup) -> Result<Paired, Error> {
        let cells = [self.setup.cell()?, changed.cell()?];
        let is_idle = |path: &&str| cells.iter().all(|cell| !cell.plays(path));
        let [ours, theirs] =
            [self.setup.book()?, changed.book()?].map(|book| book.procedures.plain());
        if ours == theirs
            && self.setup.has_troops_of(changed)
            && self.setup.differences(changed)?.iter().all(is_idle)
        {
            return Ok(Paired::default());
        }
        self.player.gain(changed, &self.score)
    }

    fn applied(&self, tweak: &Tweak, changed: &Setup) -> Result<Option<Estimate>, Error> {
        let mut paths = self.setup.differences(changed)?;
        let named: Vec<&str> = match tweak {
            Tweak::Nudge(path, _) => vec![path],
            Tweak::Listed(change) => change.settings.iter().map(|(path, _)| path).collect(),
        };
        paths.extend(named.iter().filter_map(|path| path.strip_prefix("rulebook.")));
        paths.retain(|path| is_modifier(path));
        let book = self.setup.book()?;
        let is_new =
            paths.iter().any(|path| book.find(path).is_none() || self.setup.is_replaced(path));
        match tweak {
            _ if paths.is_empty() => Ok(None),
            Tweak::Listed(_) if is_new || !self.setup.has_troops_of(changed) => {
                ModifiersMet::of(changed, &self.player)?.share(changed, &paths).map(Some)
            }
            _ => self.met.share(self.setup, &paths).map(Some),
        }
    }
}

/// What red gains by each amount of the currency, in rising order of the amount.
struct CurrencyScale(Vec<(f64, Paired)>);

impl CurrencyScale {
    fn new(bases: &[BaseFight], study: &Effects) -> Result<Self, Error> {
        let is_legal = |&amount: &i64| {
            let paid = study.paid(amount);
            paid.is_some_and(|paid| bases.iter().all(|base| base.setup.with(&paid).cell().is_ok()))
        };
        let each_way = [-1, 1].map(|sign| RUNGS.map(|n| sign * n).into_iter().take_while(is_legal));
        let mut amounts: Vec<i64> = each_way.into_iter().flatten().chain([0]).collect();
        amounts.sort_unstable();
        let rung = |amount: i64| {
            let paid = study.paid(amount).unwrap_or_default();
            let gains = bases.iter().map(|base| base.gain(&base.setup.with(&paid)));
            Ok((amount as f64, Paired::average(&gains.collect::<Result<Vec<_>, _>>()?)))
        };
        amounts.into_par_iter().map(rung).collect::<Result<_, _>>().map(Self)
    }

    fn reach(&self) -> Option<(f64, f64)> {
        let pays = self.0.iter().any(|(_, gain)| gain.value() != 0.0);
        pays.then(|| (self.0[0].0, self.0[self.0.len() - 1].0))
    }

    fn is_poor(&self) -> bool {
        let steps: Vec<Estimate> =
            self.0.windows(2).map(|two| two[1].1.minus(&two[0].1).estimate()).collect();
        let turns = steps.iter().any(|step| step.low > 0.005)
            && steps.iter().any(|step| step.high < -0.005);
        self.reach().is_some()
            && (turns || self.0.iter().all(|(_, gain)| gain.value().abs() < 0.02))
    }

    /// The amount nearest to none that gains as much.
    fn worth(&self, gain: &Paired) -> Option<Estimate> {
        self.reach()?;
        if gain.estimate().half_width() == 0.0 && gain.value() == 0.0 {
            return Some(Estimate::new(0.0, 0.0, 0.0));
        }
        let gaps: Vec<_> =
            self.0.iter().map(|(n, paid)| (*n, paid.minus(gain).estimate())).collect();
        let found = crossings(&gaps, 0.0).into_iter().map(|crossing| crossing.at);
        let nearest = found.min_by(|a, b| a.value.abs().total_cmp(&b.value.abs()))?;
        Some(if gain.value() == 0.0 {
            Estimate::new(0.0, nearest.low, nearest.high)
        } else {
            nearest
        })
    }
}

/// The mean effect of each tweak over `fights`. They are priced if `study` has a currency.
pub fn measure<'a>(
    fights: &'a [Setup],
    tweaks: Vec<Tweak>,
    study: Option<&Effects>,
    player: &Player<'a>,
) -> Result<EffectsResult, Error> {
    let bases: Vec<BaseFight> =
        fights.par_iter().map(|f| BaseFight::new(f, player)).collect::<Result<_, _>>()?;
    let weight = 1.0 / bases.len() as f64;
    let score = bases.iter().fold(Paired::default(), |sum, base| sum.plus(weight, &base.score));
    let currency_scale = study.map(|study| CurrencyScale::new(&bases, study)).transpose()?;
    let effect = |tweak: Tweak| {
        let (mut gain, mut by_fight, mut shares) = (Paired::default(), Vec::new(), Vec::new());
        for base in &bases {
            let changed = tweak.made(base.setup);
            let own = base.gain(&changed)?;
            by_fight.push(own.estimate());
            shares.extend(base.applied(&tweak, &changed)?);
            gain = gain.plus(weight, &own);
        }
        let part = |of: fn(&Estimate) -> f64| shares.iter().map(of).sum::<f64>() * weight;
        let applied = Estimate::new(part(|s| s.value), part(|s| s.low), part(|s| s.high));
        Ok(Effect {
            score: score.clone().plus(1.0, &gain).into_score().estimate(),
            ties: score.ties + gain.ties,
            effect: gain.estimate(),
            trials: gain.trials(),
            applied: (!shares.is_empty()).then_some(applied),
            worth: currency_scale.as_ref().and_then(|currency_scale| currency_scale.worth(&gain)),
            within_noise: false,
            is_nothing: gain.value() == 0.0 && (gain.trials() == 0 || gain.variance() == 0.0),
            by_fight,
            tweak,
        })
    };
    let effects = tweaks.into_par_iter().with_max_len(1).map(effect);
    Ok(EffectsResult {
        effects: effects.collect::<Result<_, Error>>()?,
        score: score.estimate(),
        ties: score.ties,
        fights: fights.iter().map(|fight| fight.name.clone()).collect(),
        is_poor_currency: currency_scale.as_ref().is_some_and(CurrencyScale::is_poor),
        trials: score.trials(),
        priced: currency_scale.and_then(|currency_scale| currency_scale.reach()),
    })
}

/// Marks what is within the noise, allowing for every comparison in every cell.
pub fn mark_noise(cells: &mut [EffectsResult]) {
    let all = cells.iter().flat_map(|cell| &cell.effects);
    let marks = within_noise(&all.map(|own| (own.effect, own.trials > 0)).collect::<Vec<_>>());
    let all = cells.iter_mut().flat_map(|cell| &mut cell.effects);
    all.zip(marks).for_each(|(own, mark)| own.within_noise = mark);
}
