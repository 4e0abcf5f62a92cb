//! How far an answer moves when the assumed values are drawn from their ranges.

use super::balance::trace;
use super::player::Player;
use crate::experiment::studies::{Balance, Knob, Robustness, Step, Tweak};
use crate::experiment::{Change, Method, Plan, Setup, Study};
use crate::input::{Error, Fault};
use crate::stats::{Influence, Reading, Survey, influences, mean};

/// The answer in each draw, which gives the spread, has this many times the trials.
pub(crate) const CARE: u64 = 8;

pub(crate) struct Shaken {
    pub knobs: Vec<Knob>,
    pub answers: Vec<Shaking>,
    /// For each fight in each draw; none if they were solved.
    pub trials: u64,
}

pub(crate) struct Shaking {
    pub question: Question,
    /// As the rulebook stands.
    pub present: f64,
    pub draws: Vec<f64>,
    /// For each knob.
    pub influences: Vec<Influence>,
}

#[derive(Clone)]
pub(crate) enum Question {
    /// Red's score, after a remedy if there is one.
    Score(Option<Change>),
    Effect(Tweak),
    /// The value of this knob at which red scores this. With no crossing, it is the nearer end.
    Balance(Knob, f64),
}

pub(super) fn questions(study: &Robustness, fights: &[Setup]) -> Result<Vec<Question>, Error> {
    Ok(match study.of.as_deref() {
        Some(Study::Effects(effects)) => {
            let cells = fights.iter().map(Setup::cell).collect::<Result<Vec<_>, _>>()?;
            // What a modifier is worth is its effect when off. The switches are among what is drawn.
            let is_wanted = |tweak: &Tweak| {
                !matches!(tweak, Tweak::Nudge(path, step) if *step != Step::Off || path.contains(".switches."))
                    && cells.iter().any(|cell| tweak.can_matter(cell))
            };
            effects.tweaks(fights)?.into_iter().filter(is_wanted).map(Question::Effect).collect()
        }
        Some(Study::Remedies(remedies)) => {
            remedies.changes.iter().map(|change| Question::Score(Some(change.clone()))).collect()
        }
        Some(Study::Balance(balance @ Balance { target, .. })) => {
            vec![Question::Balance(balance.knob(&fights[0])?, *target)]
        }
        _ => vec![Question::Score(None)],
    })
}

/// Also says whether any fight was sampled.
fn answers(
    questions: &[Question],
    fights: &[Setup],
    player: &Player,
) -> Result<(Vec<f64>, bool), Error> {
    let is_sampled = std::cell::Cell::new(false);
    let score = |made: &dyn Fn(&Setup) -> Setup| {
        let all =
            fights.iter().map(|fight| player.odds(&made(fight))).collect::<Result<Vec<_>, _>>()?;
        is_sampled.update(|was| was || all.iter().any(|odds| odds.trials().is_some()));
        Ok::<_, Error>(mean(all.iter().map(|odds| odds.red_score().value)))
    };
    let has_effects = matches!(questions.first(), Some(Question::Effect(_)));
    let before = if has_effects { score(&Setup::clone)? } else { 0.0 };
    let answer = |question: &Question| match question {
        Question::Score(None) => score(&Setup::clone),
        Question::Score(Some(change)) => score(&|fight| fight.with(change)),
        Question::Effect(tweak) => Ok(score(&|fight| tweak.made(fight))? - before),
        Question::Balance(knob, target) => {
            let found = trace(knob, &fights[0], *target, 3, player)?;
            is_sampled.update(|was| was || found.trials > 0);
            let (first, last) = (found.curve[0], found.curve[found.curve.len() - 1]);
            let nearer = if (first.1.value - target).abs() < (last.1.value - target).abs() {
                first
            } else {
                last
            };
            Ok(found.crossings.first().map_or(nearer.0, |crossing| crossing.at.value))
        }
    };
    Ok((questions.iter().map(answer).collect::<Result<_, _>>()?, is_sampled.get()))
}

pub(super) fn shake(
    study: &Robustness,
    plan: &Plan,
    cell: usize,
    player: &Player,
) -> Result<Shaken, Error> {
    let (fights, knobs) = (plan.fights(study.others(), cell), study.knobs(plan, cell)?);
    let questions = questions(study, &fights)?;
    let spelt_out = study.of.as_ref().map(|of| of.setups(plan, cell)).transpose()?;
    let largest = spelt_out.as_ref().and_then(|setups| setups.last()).unwrap_or(&fights[0]);
    let player = player.suited_to(largest)?;
    let read = |fights: &[Setup], seed: u64, trials: u64| -> Result<Vec<Reading>, Error> {
        let half = |seed| {
            answers(&questions, fights, &Player { seed, trials: trials.div_ceil(2), ..player })
        };
        let (first, is_sampled) = half(seed)?;
        let second = if is_sampled { half(!seed)?.0 } else { first.clone() };
        Ok(first.into_iter().zip(second).map(Reading::from).collect())
    };
    let (present, _) =
        answers(&questions, &fights, &Player { trials: player.trials * CARE * CARE, ..player })?;
    let answer = |values: &[usize], seed: u64, is_careful: bool| {
        let drawn = Knob::all_at(&knobs, values);
        let fights: Vec<Setup> = fights.iter().map(|fight| fight.with(&drawn)).collect();
        read(&fights, seed, player.trials * if is_careful { CARE } else { 1 }).ok()
    };
    let levels: Vec<usize> = knobs.iter().map(|knob| knob.values.len()).collect();
    let survey =
        Survey { levels: &levels, draws: study.samples(fights[0].kind), seed: player.seed };
    let surveyed = influences(&survey, &answer).ok_or_else(|| {
        Fault::new(
            "nearly every draw from these ranges is refused by the rules, or is too big to solve",
        )
        .help("narrow the ranges under `vary`, so that they do not clash; or use the method `auto`")
    })?;
    let shaking = |((question, present), (draws, influences))| Shaking {
        question,
        present,
        draws,
        influences,
    };
    Ok(Shaken {
        answers: questions.iter().cloned().zip(present).zip(surveyed).map(shaking).collect(),
        trials: if player.method == Method::Sample { player.trials } else { 0 },
        knobs,
    })
}
