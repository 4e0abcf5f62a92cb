//! The two engines, on games whose answers are known.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use sandtable::{Dice, Dist, Experiment, Flow, Game, Key, Outcome, Step};

use crate::support::*;

/// The pass line at craps: one turn, with a loop in it that need never end.
struct Craps(Dist);

impl Game for Craps {
    type State = i32;

    fn start(&self, _: &mut impl Dice) -> i32 {
        0
    }

    fn step(&self, at: Step, point: &mut i32, dice: &mut impl Dice) -> Flow {
        match (at, dice.roll(Key::new(0), &self.0) + dice.roll(Key::new(0), &self.0)) {
            (Step::FIRST, 7 | 11) => Flow::Done(Outcome::RedWin),
            (Step::FIRST, 2 | 3 | 12) | (_, 7) => Flow::Done(Outcome::BlueWin),
            (Step::FIRST, throw) => {
                *point = throw;
                Flow::Go(Step(1))
            }
            (_, throw) if throw == *point => Flow::Done(Outcome::RedWin),
            _ => Flow::Go(at),
        }
    }

    fn max_turns(&self) -> u32 {
        1
    }
}

#[test]
fn a_loop_within_a_turn_is_solved_and_sampled() {
    let (game, truth) = (Craps(Dist::die(6)), 244.0 / 495.0);
    assert!((sandtable::solve(&game).unwrap().of(Outcome::RedWin).value - truth).abs() < 1e-12);
    let sampled = sandtable::sample(&game, 1, 400_000).of(Outcome::RedWin);
    assert!((sampled.value - truth).abs() < 4.5 * standard_error(sampled));
}

/// Red wins if its last throw is its rare one. The state keeps the whole history.
struct Diary {
    die: Dist,
    turns: u32,
}

impl Game for Diary {
    type State = (u32, u128);

    fn start(&self, _: &mut impl Dice) -> (u32, u128) {
        (0, 0)
    }

    fn step(&self, _: Step, (turn, history): &mut (u32, u128), dice: &mut impl Dice) -> Flow {
        let throw = dice.roll(Key::new(0), &self.die);
        (*turn, *history) = (*turn + 1, *history << 4 | throw as u128);
        match (*turn == self.turns, throw) {
            (false, _) => Flow::EndTurn,
            (true, 1) => Flow::Done(Outcome::RedWin),
            (true, _) => Flow::Done(Outcome::BlueWin),
        }
    }

    fn max_turns(&self) -> u32 {
        self.turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        vec![0..=i64::from(self.turns)]
    }

    fn measure(&self, state: &(u32, u128), out: &mut [i64]) {
        out[0] = i64::from(state.1.count_ones());
    }
}

#[test]
fn what_the_solver_drops_is_inside_its_bounds() {
    let odds =
        sandtable::solve(&Diary { die: Dist::weighted([(0, 0.995), (1, 0.005)]), turns: 28 })
            .unwrap();
    for (estimate, truth) in [(odds.of(Outcome::RedWin), 0.005), (odds.measures()[0], 28.0 * 0.005)]
    {
        assert!(
            estimate.low < truth && truth < estimate.high && estimate.high - estimate.low < 1e-5,
            "{estimate:?}"
        );
    }
}

#[test]
fn a_game_with_too_many_states_is_refused_and_auto_samples_it() {
    assert!(sandtable::solve(&Diary { die: Dist::die(12), turns: 20 }).is_err());
    let units = ["red", "red2", "red3", "blue", "blue2", "blue3"]
        .map(|unit| format!("{unit}.type=native-infantry"))
        .join(" ");
    let desk = Desk::new();
    desk.refuses(&format!("odds john-company {units} --method exact"), &["2 GB", "sample"]);
    assert_eq!(desk.json(&format!("odds john-company {units} --trials 500"))["method"], "sample");
}

/// Each estimate is judged where its outcome is expected at least 50 times.
#[test]
fn intervals_hold_the_exact_value_in_93_to_97_of_a_hundred_seeds() {
    const SEEDS: u32 = 2_000;
    for fight in [
        "rules = 'mutiny'\nrange = 40\nred.type = 'queens-cavalry'\nblue = { type = 'gurkhas', \
         leader = 'average' }",
        "rules = 'john-company'\nmax_turns = 3\nred = { type = 'european-heavy-cavalry', stands = \
         8 }\nblue = { type = 'sepoy-infantry', stands = 14 }",
    ] {
        let exact = Experiment::parse(fight, &["method=exact"]).unwrap().run().unwrap();
        for effort in ["trials=1000", "precision=0.02"] {
            let experiment = Experiment::parse(fight, &["method=sample", effort]).unwrap();
            let runs: Vec<_> = (0..SEEDS)
                .into_par_iter()
                .map(|seed| experiment.run_with_seed(u64::from(seed)).unwrap())
                .collect();
            for column in [
                "red_win",
                "blue_win",
                "draw",
                "timeout",
                "red_score",
                "red_lost",
                "blue_lost",
                "turns",
            ] {
                let truth = exact.column(column).unwrap()[0].value;
                let held = runs
                    .iter()
                    .map(|run| run.column(column).unwrap()[0])
                    .filter(|own| (own.low..=own.high).contains(&truth))
                    .count();
                let share = held as f64 / f64::from(SEEDS);
                println!("{effort} {column}: {share}");
                assert!(
                    truth < 0.05 || (0.93..=0.97).contains(&share),
                    "{effort}, {column}: {share}"
                );
            }
        }
    }
}

#[test]
fn precision_stops_at_the_first_doubling_that_is_narrow_enough() {
    // An even fight needs (0.98 / 0.01)² = 9,604 trials.
    let odds = odds_of_file("tests/fixtures/mutiny/engagement.toml", "precision=0.01");
    assert_eq!(odds.trials(), Some(16_000));
    assert!(odds.red_score().high - odds.red_score().low < 0.02);
}
