//! Tells the name of a command, such as `2nd Bde (Gough)`, from a note that only speaks of one.

use engine::input::slug;

use super::Rank;
use super::cell::{MEASURES, is_total, words};
use super::multiplier::multiplier;

/// No command's name has one of these.
const PROSE: &str = "to with in on at from for by as is are was were be has have may must can \
                     will not if or this that these each every all any per see only also plus \
                     same other attached detached join joins support supports follows needs add \
                     use arrives includes note notes nb source commander commanders officer co hq \
                     headquarters staff end rest";
/// After a rank, these make something that a command has, and not its name.
const BELONGINGS: &str =
    "general major leader troops assets units orders rules strength reserve morale rating";
const ARMS: &str = "infantry foot cavalry horse artillery guns batteries";
/// Words that a name may have in lower case.
const QUALIFIERS: &str = "first second third fourth fifth sixth one two three four light heavy \
                          native sepoy european irregular regular guard guards mixed field siege \
                          line army main advance advanced rear and de du la von a b c d i ii iii \
                          iv v";
/// What a command may be called after its place in the line.
const PLACES: &str =
    "reserve reserves vanguard van rearguard centre center left right flank column park train";

/// What a caption says of the rows under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CommandCaption {
    Ranked(Rank),
    /// A command that does not give its rank: "Artillery Reserve".
    Unranked,
    /// "Cavalry", which may be a command or only sort the list.
    Arm,
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}

pub(super) fn mentions_rank(text: &str) -> bool {
    let is_formation = |rank| Rank::Army < rank && rank < Rank::Regiment;
    let words = words(text);
    words.len() <= 4
        && words.iter().any(|word| word != "brig" && Rank::spelt(word).is_some_and(is_formation))
}

/// Whether it reads as a remark, where any name would do: "Source: returns".
pub(super) fn is_remark(text: &str) -> bool {
    let words = words(&without_brackets(text));
    (words.len() > 2 || text.contains(':'))
        && words.iter().any(|word| word != "co" && is_among(word, PROSE))
}

/// "Sikh Army",  "Army of the Punjab", "Blue".
pub(super) fn names_army(text: &str) -> bool {
    let words = words(&without_brackets(text));
    let is_army = |word: &String| is_among(word, "army side force forces");
    match &words[..] {
        _ if words.iter().any(|word| is_among(word, PROSE)) => false,
        [only] => is_among(only, "red blue attacker attackers defender defenders enemy"),
        [first, second, ..] if is_army(first) => second == "of" || second.len() == 1,
        _ => words.last().is_some_and(is_army),
    }
}

/// What `text` is, if it names a command. A commander or a subtotal may follow the name.
pub(super) fn read(text: &str, levels: &[Rank]) -> Option<CommandCaption> {
    let says_total = words(text).last().is_some_and(|word| is_total(word));
    let is_footer = says_total && !words(text).iter().any(|word| MEASURES.contains(&&**word));
    let mut bare = without_brackets(text);
    let is_many = multiplier(text).is_some_and(|found| !found.is_in_words);
    if is_footer || is_many || text.len() > 200 {
        return None;
    }
    for join in [" - ", " under ", " commanded by ", " led by "] {
        bare = bare.replace(join, ":");
    }
    let parts: Vec<Vec<&str>> = (bare.split([':', ',', ';', '–', '—']))
        .map(|part| {
            let words =
                part.split([' ', '-']).map(|w| w.trim_matches(|c: char| !c.is_alphanumeric()));
            words.filter(|word| !word.is_empty()).collect()
        })
        .collect();
    if !parts.iter().flatten().skip(1).all(|word| may_be_in_name(word)) {
        return None;
    }
    let is_prose = |word: &&str| is_among(word, PROSE) || is_total(&word.to_lowercase());
    let mut names = parts.iter().take_while(|part| !part.iter().any(is_prose));
    // "Left Wing: 1st Brigade" is a brigade.
    let rank = names.clone().filter_map(|part| rank(part, levels)).max();
    rank.map(CommandCaption::Ranked).or_else(|| unranked(names.next()?))
}

fn without_brackets(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        depth += i32::from("([".contains(*letter));
        let is_outside = depth <= 0;
        depth -= i32::from(")]".contains(*letter));
        is_outside
    };
    text.trim_start_matches(|c: char| !c.is_alphanumeric()).chars().filter(is_outside).collect()
}

fn may_be_in_name(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
        || word.contains(char::is_uppercase)
        || [QUALIFIERS, ARMS, PLACES, "of the"].iter().any(|list| is_among(word, list))
        || MEASURES.contains(&word)
        || is_total(word)
        || Rank::spelt(word).is_some()
}

/// The lowest rank in a name, so that "Left Wing Brigade" is a brigade.
fn rank(words: &[&str], levels: &[Rank]) -> Option<Rank> {
    let ranks = words.iter().enumerate().filter_map(|(at, w)| Some((Rank::spelt(&slug(w))?, at)));
    let (rank, at) = ranks.filter(|(rank, _)| levels.contains(rank)).max()?;
    let (before, after) = (&words[..at], &words[at + 1..]);
    let is_owned = before.last().is_some_and(|word| word.contains(['\'', '’']));
    let is_spoken_of = before.iter().skip(1).any(|word| is_among(word, "of the")) && !is_owned
        || before.last().is_some_and(|word| is_among(word, "no"));
    let is_belonging =
        after.first().is_some_and(|word| is_among(word, BELONGINGS) || is_among(word, ARMS));
    let is_brigadier = is_among(words[at], "brig") && !after.is_empty();
    (!is_spoken_of && !is_belonging && !is_brigadier && words.len() <= 7).then_some(rank)
}

/// "3rd Cavalry" and "57th Line" are units, so an arm or a line needs a place to go with it.
fn unranked(words: &[&str]) -> Option<CommandCaption> {
    let all =
        |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| is_among(word, list)));
    let is_placed = words.iter().any(|word| is_among(word, PLACES));
    match words {
        [] => None,
        _ if all(&[ARMS, "the"]) && words.iter().filter(|w| is_among(w, ARMS)).count() == 1 => {
            Some(CommandCaption::Arm)
        }
        [.., one, two]
            if is_among(one, "advance advanced rear") && is_among(two, "guard")
                || is_among(one, "first second third front") && is_among(two, "line")
                || is_among(one, "main") && is_among(two, "body") =>
        {
            Some(CommandCaption::Unranked)
        }
        [.., last] => {
            let is_place = is_among(last, PLACES) || is_placed && all(&[PLACES, ARMS, QUALIFIERS]);
            (is_place && words.len() <= 4).then_some(CommandCaption::Unranked)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::army::LowestCommand;

    #[test]
    fn a_command_is_told_from_a_note_and_from_a_unit() {
        let brigades = "2nd Bde|2nd Bde.|1st BRIGADE|Light cavalry brigade|Brigade 2|Brigade of \
                        Guards|Brigade Pohlmann|1st (Highland) Brigade|1st Brigade (Sir Hugh, \
                        wounded)|No. 1 Bgde|1st Brigade: Col. Wallace|1st Brigade - 350 pts|Duke \
                        of York's Brigade|Left Wing Brigade|1st Division, 2nd Brigade|2nd Brigade \
                        under Gough|--- first brigade ---|2nd Brig|1st Brigade (350 pts \
                        total)|1st Brigade (3 battalions)";
        let others = "Attached to the brigade|Brigade commander: to be diced|Brigade \
                      Commander|ATTACHED TO 1ST BRIGADE|Brigade artillery|2nd Brigade arrives \
                      late|Note: 2nd Brigade|Rest of brigade|No brigade|A weak brigade|1st \
                      Brigade total|1st Brigade (total)|2x Infantry Brigade|Brig. \
                      Gough|Guards|3rd Cavalry|57th Line|Horse Artillery|Held in reserve|Sikh \
                      Army|Reinforcements|1st Brigade: to be painted|";
        for (texts, caption) in [
            (brigades, Some(CommandCaption::Ranked(Rank::Brigade))),
            ("1st Div|Cavalry Division (2 brigades)", Some(CommandCaption::Ranked(Rank::Division))),
            ("Left Wing|right wing:", Some(CommandCaption::Ranked(Rank::Wing))),
            (
                "Artillery Reserve|Reserve Cavalry|Centre|Advance Guard",
                Some(CommandCaption::Unranked),
            ),
            ("Cavalry|GUNS", Some(CommandCaption::Arm)),
            (others, None),
        ] {
            for text in texts.split('|') {
                assert_eq!(read(text, LowestCommand::BRIGADE.levels()), caption, "{text}");
            }
        }
    }
}
