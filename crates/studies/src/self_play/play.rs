//! Tunes the expert against himself and the styles, then searches for the best reply to him, and
//! then tries him on armies and dice that neither search saw.

use engine::Monitor;
use engine::input::{Error, Value, Word};
use engine::stats::{Estimate, SeededRandom, mean};
use wargame::army::Side;
use wargame::doctrine::{Plan as Doctrine, Weight};

use super::arena::{Arena, Commander, MatchResult};
use super::keys::{SelfPlay, Terms};
use super::search::{Effort, climb};
use crate::experiment::Change;
use crate::play::{Journal, Player, WorkDone};
use crate::study::{over_draws, repeat};

/// In each match. It is even, so that sides can be swapped.
const TRIALS: u64 = 4;
/// The shares of all the trials that go on tuning and on the final checks. The reply has the rest.
const TUNING: f64 = 0.6;
const CHECKING: f64 = 0.08;
/// What a battle that lasts to the turn limit costs in tuning, beside a win. Without it two experts
/// learn to wait for each other.
const DELAY: f64 = 0.25;
const STYLES: [Doctrine; 3] = [Doctrine::Attack, Doctrine::Flank, Doctrine::Defend];
/// A style's `charge_odds` and `supports`.
const USUAL: [f64; 2] = [0.5, 0.25];

/// Whom the expert is tried against.
#[derive(Clone, Copy, PartialEq)]
pub enum Opponent {
    Style(Doctrine),
    Himself,
    /// With the weights that he had before tuning.
    Before,
    Reply,
}

/// How the expert fared against one opponent.
pub struct Trial {
    pub opponent: Opponent,
    pub score: Estimate,
    pub undecided: f64,
    pub turns: f64,
    pub battles: u64,
}

/// What was found in one cell.
pub struct SelfPlayResult {
    /// For each weight: as it was, as tuned, and in the best reply.
    pub weights: [Vec<f64>; 3],
    pub trials: Vec<Trial>,
    /// The battles that the search for a reply took.
    pub searched: u64,
    pub house_rules: Option<String>,
}

/// How the trials are shared out.
pub struct Budget {
    tuning: Option<Effort>,
    reply: Effort,
    opponents: Vec<Opponent>,
    /// Against each of those.
    matches: usize,
}

impl Effort {
    fn of(trials: f64) -> Self {
        let probes = trials / (2 * TRIALS) as f64;
        let rounds = (probes.sqrt() / 3.0).ceil().clamp(1.0, 80.0);
        Self { rounds: rounds as usize, probes: (probes / rounds).ceil() as usize }
    }

    fn trials(self) -> u64 {
        2 * TRIALS * (self.rounds * self.probes) as u64
    }
}

impl Budget {
    pub fn of(study: &SelfPlay, trials: u64) -> Self {
        let (trials, tuning) = (trials as f64, if study.tunes { TUNING } else { 0.0 });
        let mut opponents = STYLES.map(Opponent::Style).to_vec();
        opponents.extend(study.tunes.then_some(Opponent::Before));
        opponents.extend([Opponent::Himself, Opponent::Reply]);
        Self {
            tuning: study.tunes.then(|| Effort::of(trials * tuning)),
            reply: Effort::of(trials * (1.0 - tuning - CHECKING)),
            matches: (trials * CHECKING / (TRIALS as usize * opponents.len()) as f64)
                .ceil()
                .max(2.0) as usize,
            opponents,
        }
    }

    pub fn trials(&self) -> u64 {
        let checks = TRIALS * (self.matches * self.opponents.len()) as u64;
        self.tuning.map_or(0, Effort::trials) + self.reply.trials() + checks
    }
}

/// How long a trial takes here, on all threads.
pub fn seconds_a_trial(terms: &Terms) -> Result<f64, Error> {
    const MATCHES: usize = 50;
    let journal = Journal::default();
    let work = WorkDone::new(&journal, Monitor::NONE);
    let (arena, expert) = (Arena::new(terms, &work), &Commander::Expert(&[]));
    let play = || {
        repeat(&mut SeededRandom::new(0, 0), MATCHES, |_, random| {
            arena.fight(&arena.draw(false, TRIALS, random), [expert; 2])
        })
    };
    // The first time, most of the work is in learning the odds.
    play()?;
    let started = std::time::Instant::now();
    play()?;
    Ok(started.elapsed().as_secs_f64() / (MATCHES as f64 * TRIALS as f64))
}

/// How much better the first of two candidates does in a match such as the expert should be ready
/// for: either side, any opponent, and now and then unlike armies or a side that must attack.
fn spar(
    arena: &Arena,
    present: &[f64],
    candidates: [&[f64]; 2],
    random: &mut SeededRandom,
) -> Result<f64, Error> {
    let mut game = arena.draw(random.below(4) == 0, TRIALS, random);
    let opponent = match STYLES.get(random.below(2 * STYLES.len())) {
        Some(&style) => {
            let settings =
                [[0.3, 0.5, 0.5, 0.7, 0.95][random.below(5)], 0.25 * random.below(3) as f64];
            Commander::Style(style, settings)
        }
        None => Commander::Expert(present),
    };
    let (side, holder) = (Side::BOTH[random.below(2)], Side::BOTH.get(random.below(8)).copied());
    game.holder = holder.filter(|_| arena.terms.types.is_some());
    let [first, second] = candidates.map(|weights| {
        let fared = fare(arena, &game, (side, weights), &opponent)?;
        Ok::<_, Error>(fared.score - DELAY * fared.length)
    });
    Ok(first? - second?)
}

/// A match as an expert on one side sees it.
fn fare(
    arena: &Arena,
    game: &super::arena::Match,
    (side, weights): (Side, &[f64]),
    opponent: &Commander,
) -> Result<MatchResult, Error> {
    let expert = &Commander::Expert(weights);
    match side {
        Side::Red => arena.fight(game, [expert, opponent]),
        Side::Blue => arena
            .fight(game, [opponent, expert])
            .map(|own| MatchResult { score: 1.0 - own.score, ..own }),
    }
}

pub fn play(study: &SelfPlay, terms: &Terms, player: &Player) -> Result<SelfPlayResult, Error> {
    let (arena, budget) = (Arena::new(terms, player.work), Budget::of(study, player.trials));
    let random = &mut SeededRandom::new(player.seed, 0);
    let before: Vec<f64> = terms.spans.iter().map(|span| span.present).collect();
    let tune = |effort| {
        climb((&terms.spans, &before), effort, random, |present, candidates, random| {
            spar(&arena, present, candidates, random)
        })
    };
    let tuned = budget.tuning.map(tune).transpose()?.unwrap_or_else(|| before.clone());
    let reply = climb((&terms.spans, &tuned), budget.reply, random, |_, candidates, random| {
        let (game, side) = (arena.draw(false, TRIALS, random), Side::BOTH[random.below(2)]);
        let [first, second] =
            candidates.map(|own| fare(&arena, &game, (side, own), &Commander::Expert(&tuned)));
        Ok(first?.score - second?.score)
    })?;
    let try_against = |&opponent: &Opponent| {
        let commander = match opponent {
            Opponent::Style(style) => Commander::Style(style, USUAL),
            Opponent::Himself => Commander::Expert(&tuned),
            Opponent::Before => Commander::Expert(&before),
            Opponent::Reply => Commander::Expert(&reply),
        };
        let fared = repeat(random, budget.matches, |number, random| {
            let side =
                if opponent == Opponent::Himself { Side::Red } else { Side::BOTH[number % 2] };
            fare(&arena, &arena.draw(false, TRIALS, random), (side, &tuned), &commander)
        })?;
        Ok(Trial {
            opponent,
            score: over_draws(&fared.iter().map(|own| own.score).collect::<Vec<_>>()),
            undecided: mean(fared.iter().map(|own| own.undecided)),
            turns: mean(fared.iter().map(|own| own.turns)),
            battles: TRIALS * fared.len() as u64,
        })
    };
    Ok(SelfPlayResult {
        trials: budget.opponents.iter().map(try_against).collect::<Result<_, Error>>()?,
        searched: budget.reply.trials(),
        house_rules: study.tunes.then(|| house_rules(terms, &tuned)).transpose()?,
        weights: [before, tuned, reply],
    })
}

fn house_rules(terms: &Terms, tuned: &[f64]) -> Result<String, Error> {
    let value = |(word, &weight)| {
        (format!("rulebook.expert.{word}"), terms.table.with(Value::Number(weight)))
    };
    let values: Vec<_> = Weight::WORDS.iter().zip(tuned).map(value).collect();
    let change = Change::of(values.iter().map(|(path, item)| (&**path, item)));
    Ok(terms.setup.fitted_rules(&change, "self-play")?)
}
