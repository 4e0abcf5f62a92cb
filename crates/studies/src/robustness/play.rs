//! How far an answer moves when the assumed values are drawn from their ranges.

use engine::input::{Error, Fault};
use engine::stats::{Influence, Reading, SensitivityDesign, influences, mean};

use super::keys::{InnerStudy, Robustness};
use crate::balance::{Balance, trace};
use crate::effects::{Step, Tweak};
use crate::experiment::{Change, Method, Plan, Setup};
use crate::play::Player;
use crate::study::Parameter;

/// The answer in each draw, which gives the spread, has this many times the trials.
pub const CARE: u64 = 8;

/// How far each answer moved in one cell.
pub struct RobustnessResult {
    pub parameters: Vec<Parameter>,
    pub answers: Vec<Draws>,
    /// For each fight in each draw; none if they were solved.
    pub trials: u64,
}

/// One answer under the present rulebook and under each drawn one.
pub struct Draws {
    pub question: Question,
    /// As the rulebook stands.
    pub present: f64,
    pub draws: Vec<f64>,
    /// For each parameter.
    pub influences: Vec<Influence>,
}

/// What is asked of each drawn rulebook.
#[derive(Clone)]
pub enum Question {
    /// Red's score, after a remedy if there is one.
    Score(Option<Change>),
    Effect(Tweak),
    /// The value of this parameter at which red scores this. With no crossing, it is the nearer
    /// end.
    Balance(Parameter, f64),
}

pub fn questions(study: &Robustness, fights: &[Setup]) -> Result<Vec<Question>, Error> {
    Ok(match study.of.as_ref() {
        Some(InnerStudy::Effects(effects)) => {
            let cells = fights.iter().map(Setup::cell).collect::<Result<Vec<_>, _>>()?;
            // What a modifier is worth is its effect when off. The switches are among what is
            // drawn.
            let is_wanted = |tweak: &Tweak| {
                let is_asked = match tweak {
                    Tweak::Nudge(path, step) => *step == Step::Off && !path.contains(".switches."),
                    _ => true,
                };
                is_asked && cells.iter().any(|cell| tweak.can_matter(cell))
            };
            effects.tweaks(fights)?.into_iter().filter(is_wanted).map(Question::Effect).collect()
        }
        Some(InnerStudy::Remedies(remedies)) => {
            remedies.changes.iter().map(|change| Question::Score(Some(change.clone()))).collect()
        }
        Some(InnerStudy::Balance(balance @ Balance { target, .. })) => {
            vec![Question::Balance(balance.parameter(&fights[0])?, *target)]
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
        Question::Balance(parameter, target) => {
            let found = trace(parameter, &fights[0], *target, 3, player)?;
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

pub fn shake(
    study: &Robustness,
    plan: &Plan,
    cell: usize,
    player: &Player,
) -> Result<RobustnessResult, Error> {
    let (fights, parameters) = (plan.fights(study.fights(), cell), study.parameters(plan, cell)?);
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
        let drawn = Parameter::all_at(&parameters, values);
        let fights: Vec<Setup> = fights.iter().map(|fight| fight.with(&drawn)).collect();
        read(&fights, seed, player.trials * if is_careful { CARE } else { 1 }).ok()
    };
    let levels: Vec<usize> = parameters.iter().map(|parameter| parameter.values.len()).collect();
    let survey = SensitivityDesign {
        levels: &levels,
        draws: study.samples(fights[0].kind),
        seed: player.seed,
    };
    let surveyed = influences(&survey, &answer).ok_or_else(|| {
        Fault::new(
            "nearly every draw from these ranges is refused by the rules, or is too big to solve",
        )
        .help("narrow the ranges under `vary`, so that they do not clash; or use the method `auto`")
    })?;
    let shaking =
        |((question, present), (draws, influences))| Draws { question, present, draws, influences };
    Ok(RobustnessResult {
        answers: questions.iter().cloned().zip(present).zip(surveyed).map(shaking).collect(),
        trials: if player.method == Method::Sample { player.trials } else { 0 },
        parameters,
    })
}
