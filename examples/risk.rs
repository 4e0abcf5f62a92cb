//! A game from outside: one attack in Risk, solved and sampled through the public API.
//!
//! `cargo run --release --example risk` prints the attacker's chances for 1 to 10 armies a side.

use sandtable::{Dice, Dist, Flow, Game, Key, Outcome, Step, TooBig};

/// Red attacks and Blue defends, until one has no armies left.
pub struct Risk {
    armies: [u8; 2],
    /// The attacker's losses in one throw, by the number of dice on each side, less one.
    losses: [[Dist; 2]; 3],
}

impl Risk {
    /// An attack with so many armies on each side.
    pub fn new(attackers: u8, defenders: u8) -> Self {
        let losses = [1, 2, 3].map(|attack| [1, 2].map(|defence| losses(attack, defence)));
        Self { armies: [attackers, defenders], losses }
    }
}

/// Goes through every throw. Highest meets highest and second meets second; ties go to the
/// defender.
fn losses(attack: u32, defence: u32) -> Dist {
    Dist::weighted((0..6u32.pow(attack + defence)).map(|throw| {
        let mut faces: Vec<u32> =
            (0..attack + defence).map(|die| throw / 6u32.pow(die) % 6).collect();
        let (attacker, defender) = faces.split_at_mut(attack as usize);
        attacker.sort_unstable();
        defender.sort_unstable();
        let pairs = attacker.iter().rev().zip(defender.iter().rev());
        (pairs.filter(|(attacker, defender)| attacker <= defender).count() as i32, 1.0)
    }))
}

impl Game for Risk {
    type State = [u8; 2];

    fn start(&self, _: &mut impl Dice) -> [u8; 2] {
        self.armies
    }

    fn step(&self, _: Step, [attackers, defenders]: &mut [u8; 2], dice: &mut impl Dice) -> Flow {
        let (attack, defence) = ((*attackers).min(3), (*defenders).min(2));
        let chart = &self.losses[usize::from(attack - 1)][usize::from(defence - 1)];
        let lost = dice.roll(Key::new(0), chart) as u8;
        *attackers -= lost;
        *defenders -= attack.min(defence) - lost;
        match (*attackers, *defenders) {
            (0, _) => Flow::Done(Outcome::BlueWin),
            (_, 0) => Flow::Done(Outcome::RedWin),
            _ => Flow::EndTurn,
        }
    }

    /// Every throw costs someone an army, so this is never reached.
    fn max_turns(&self) -> u32 {
        self.armies.iter().map(|&armies| u32::from(armies)).sum()
    }
}

/// Prints the table.
pub fn main() -> Result<(), TooBig> {
    println!("The attacker's chance. Attackers down, defenders across.");
    for attackers in 1..=10 {
        print!("{attackers:>2}");
        for defenders in 1..=10 {
            let odds = sandtable::solve(&Risk::new(attackers, defenders))?;
            print!("  {:.3}", odds.of(Outcome::RedWin).value);
        }
        println!();
    }
    let sampled = sandtable::sample(&Risk::new(10, 10), 1, 1_000_000).of(Outcome::RedWin);
    println!("Ten against ten, in a million trials: {:.4} to {:.4}.", sampled.low, sampled.high);
    Ok(())
}
