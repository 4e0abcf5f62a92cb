//! "Did you mean…?"

use super::Fault;
use super::typography::{as_typed, oddity};

/// In letters. Nothing longer is a slip for a word.
const LONGEST: usize = 200;

/// The known word that `word` is most likely a slip for, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > LONGEST {
        return None;
    }
    let allowed = (length / 3).clamp(1, 4);
    known
        .into_iter()
        .filter_map(|candidate| {
            let candidate = candidate.as_ref();
            // Comparing takes time by the product of the lengths.
            if candidate.len() > 4 * LONGEST {
                return None;
            }
            let slips = strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
            let cut_short = length >= 4 && candidate.contains(&word);
            (slips <= allowed || cut_short).then(|| (slips, candidate.to_owned()))
        })
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, candidate)| candidate)
}

/// Suggests `near`, and names a difference from `word` that is easy to overlook.
pub fn did_you_mean(word: &str, near: &str) -> String {
    let cause = match oddity(word) {
        Some(oddity) if as_typed(word).trim() == near => format!("it has {oddity} in it: "),
        _ if word != near && word.to_lowercase() == near.to_lowercase() => {
            "letter case matters here: ".into()
        }
        _ => String::new(),
    };
    format!("{cause}did you mean `{near}`?")
}

/// The fault for a `what` (a key, a troop type) that is none of the `known` ones.
pub fn unknown<S: AsRef<str>>(what: &str, word: &str, known: impl IntoIterator<Item = S>) -> Fault {
    const MOST_LISTED: usize = 60;
    let known: Vec<S> = known.into_iter().collect();
    let listed: Vec<&str> = known.iter().map(AsRef::as_ref).take(MOST_LISTED).collect();
    let more = if known.len() > MOST_LISTED { ", …" } else { "" };
    let fault = Fault::new(format!("unknown {what} `{word}`"));
    match nearest(word, &known) {
        Some(near) => fault.help(did_you_mean(word, &near)),
        None if known.is_empty() => fault.help("there are none here"),
        None => fault.help(format!("choose from: {}{more}", listed.join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_slips_and_ignores_strangers() {
        let known = ["resolve", "stands", "sepoy-infantry"];
        assert_eq!(nearest("reslove", known).as_deref(), Some("resolve"));
        assert_eq!(nearest("Sepoy", known).as_deref(), Some("sepoy-infantry"));
        assert_eq!(nearest("elephant", known), None);
    }
}
