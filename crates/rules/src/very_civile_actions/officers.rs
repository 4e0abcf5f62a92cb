//! Officer counters, and the throw for first move.

use engine::dice::{Dice, Dist, Key};
use engine::input::{Parsed, Settings, Word};
use wargame::army::Side;
use wargame::rulebook::Rulebook;
use wargame::script::{Call, Is, Limit, Script, Scripts, Signature};

use super::troop::Troop;
use super::words::{COUNTER, Counter, INITIATIVE, Post};

pub(super) const FIRST_MOVE: Signature = Signature {
    name: "first-move",
    about: "whether red, which is `own`, moves first",
    givens: &[("better-by", Is::NUMBER, "the grades by which its general is the better, from -2")],
    limits: &[Limit::Whole("battle.general", 0, 10)],
    ..Signature::PLAIN
};

/// What a user may say of an officer: `draw`, or a counter.
pub(super) const CHOICES: &[&str] = &["draw", "poor", "average", "good"];

/// `None` if it is left to the draw.
pub(super) fn given_counter(fields: &Settings, path: &str) -> Parsed<Option<Counter>> {
    let chosen = fields.item(path)?.map(|item| item.one_of(Counter::KIND, CHOICES)).transpose()?;
    Ok(chosen.and_then(|index| index.checked_sub(1)).map(|index| Counter::ALL[index]))
}

/// The rulebook's numbers for drawing officers' counters.
pub(super) struct Officers {
    pub regimental_colonel: bool,
    pub one_a_regiment: bool,
    one: Dist,
    better_of_two: Dist,
    first_move: Script,
}

impl Officers {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, switches) = (rulebook.section("officers"), rulebook.section("switches"));
        let cup = section.each::<Counter, _>(|cup, counter| cup.whole(counter, 0..=1000))?;
        if cup.iter().sum::<i32>() < 2 {
            let fault =
                section.item("average")?.fault("the cup has fewer than two officer counters");
            return Err(fault.help("a colonel draws two; add some of any kind"));
        }
        // The better of two is the best grade of any pair; the first is not put back.
        let pairs_below = |grade: usize| {
            let counters = f64::from(cup[..grade].iter().sum::<i32>());
            counters * (counters - 1.0)
        };
        Ok(Self {
            regimental_colonel: switches.flag("regimental-colonel")?,
            one_a_regiment: switches.flag("one-counter-a-regiment")?,
            one: Dist::weighted((0..).zip(&cup).map(|(grade, &count)| (grade, f64::from(count)))),
            better_of_two: Dist::weighted(
                (0..cup.len()).map(|grade| {
                    (grade as i32, (pairs_below(grade + 1) - pairs_below(grade)).abs())
                }),
            ),
            first_move: scripts.read(&FIRST_MOVE)?,
        })
    }

    #[inline(always)]
    pub fn draws_two(&self, post: Post) -> bool {
        post == Post::General || post == Post::Colonel && self.regimental_colonel
    }

    #[inline]
    pub fn draw(&self, two: bool, why: Key, dice: &mut impl Dice) -> Counter {
        let cup = if two { &self.better_of_two } else { &self.one };
        Counter::ALL[dice.roll(why, cup) as usize]
    }

    /// The counter of a company's own officer.
    #[inline]
    pub fn appoint(&self, number: usize, troop: &Troop, dice: &mut impl Dice) -> Counter {
        let post = if troop.colonel == Some(number) { Post::Colonel } else { Post::Captain };
        troop.captain.unwrap_or_else(|| {
            let two = troop.draws_two.unwrap_or(self.draws_two(post));
            let counter = self.draw(two, COUNTER.of(number as u16), dice);
            if two {
                dice.narrate(|| {
                    format!(
                        "The {post} with {} draws two counters, and keeps {counter}.",
                        troop.name
                    )
                });
            }
            counter
        })
    }

    #[inline]
    pub fn first_move(&self, [red, blue]: [Counter; 2], dice: &mut impl Dice) -> Side {
        let call = Call::without_units(INITIATIVE, "Red", [red as i32 - blue as i32]);
        if self.first_move.test(Call { names: ["Red", "Blue"], ..call }, dice).0 {
            Side::Red
        } else {
            Side::Blue
        }
    }
}
