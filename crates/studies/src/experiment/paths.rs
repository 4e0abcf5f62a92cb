//! Which paths there are, for each kind of experiment.

use engine::input::{Fault, Parsed, PathInfo, Place, Word, did_you_mean, nearest, words};
use wargame::RuleSet;
use wargame::army::Side;
use wargame::doctrine::{Doctrine, Weights};
use wargame::mechanics::battle::Scenario;
use wargame::mechanics::{Engagement, Procedure, UNIT_PATHS};

use super::{HouseRules, Sampling};

words! {
    /// What an experiment plays.
    Kind, "kind" { Engagement = "engagement", Battle = "battle", Roll = "roll" }
}

/// Tables that are not paths.
pub const SECTIONS: [&str; 7] = ["format", "study", "sweep", "variants", "chart", "labels", "look"];
/// Keys that hold for the whole experiment.
pub const HEADINGS: [&str; 4] = ["title", "rules", "kind", "procedure"];

pub fn is_heading(key: &str) -> bool {
    key != "kind" && (HEADINGS.contains(&key) || Sampling::KEYS.contains(&key))
}

const TIMEOUT_WINNER: &[PathInfo] = &[PathInfo::of::<Side>(
    "timeout_winner",
    "the side for which holding out is a win; it changes `red_score` alone",
)];

/// Paths that share a start: the starts, and the paths under each.
pub struct PathGroup {
    pub prefixes: Vec<&'static str>,
    pub paths: Vec<PathInfo>,
}

/// A battle's `UNITS` and `OFFICERS` stand for any word that picks some out.
pub fn listed_paths(set: &RuleSet, kind: Kind, procedure: Option<&Procedure>) -> Vec<PathGroup> {
    let family = |prefixes: &[&'static str], paths: &[&[PathInfo]]| PathGroup {
        prefixes: prefixes.to_vec(),
        paths: paths.concat(),
    };
    if !set.has_table {
        let limit = Engagement::PATHS.iter().copied().filter(|path| path.name == "max_turns");
        let of_fight: Vec<_> =
            limit.chain(TIMEOUT_WINNER.to_vec()).filter(|_| procedure.is_none()).collect();
        return vec![
            family(&[""], &[set.paths, &of_fight]),
            family(Side::WORDS, &[set.unit_paths]),
        ];
    }
    let unit: &[&[PathInfo]] = &[UNIT_PATHS, set.unit_paths, set.engagement_unit_paths];
    match (kind, procedure) {
        (Kind::Battle, _) => vec![
            family(&[""], &[Scenario::PATHS, set.paths, TIMEOUT_WINNER]),
            family(
                Side::WORDS,
                &[Scenario::SIDE_PATHS, set.side_paths, Doctrine::PATHS, Weights::PATHS],
            ),
            family(
                &["red.UNITS", "blue.UNITS"],
                &[
                    UNIT_PATHS,
                    set.unit_paths,
                    Scenario::UNIT_PATHS,
                    &[PathInfo::new("count", "how many such units")],
                ],
            ),
            family(&["red.OFFICERS", "blue.OFFICERS"], &[set.officer_paths]),
        ],
        (_, Some(procedure)) => {
            let sides: Vec<&str> = procedure.uses.iter().map(|side| side.word()).collect();
            vec![family(&[""], &[procedure.paths, set.paths]), family(&sides, unit)]
        }
        _ => vec![
            family(&[""], &[Engagement::PATHS, set.paths, TIMEOUT_WINNER]),
            family(&Engagement::UNITS.map(|(id, _)| id), &[&unit.concat(), Engagement::UNIT_PATHS]),
        ],
    }
}

fn spelt_out(families: &[PathGroup]) -> Vec<String> {
    let join = |prefix: &str, path: &PathInfo| {
        format!("{prefix}.{}", path.name).trim_start_matches('.').to_owned()
    };
    families
        .iter()
        .flat_map(|f| {
            f.prefixes
                .iter()
                .flat_map(move |prefix| f.paths.iter().map(move |path| join(prefix, path)))
        })
        .collect()
}

/// A battle's selectors are checked later, against the armies.
pub fn check(
    path: &str,
    place: &Place,
    rules: &HouseRules,
    kind: Kind,
    procedure: Option<&Procedure>,
) -> Parsed<()> {
    if let Some(inner) = path.strip_prefix("rulebook.") {
        return rules.book.require(inner, place).map(drop);
    }
    let known = spelt_out(&listed_paths(rules.set, kind, procedure));
    let parts: Vec<&str> = path.split('.').collect();
    let selects = kind == Kind::Battle
        && parts.len() > 2
        && Side::from_word(parts[0]).is_some()
        && parts[1] != "doctrine";
    if selects || known.iter().any(|known| known == path) {
        return Ok(());
    }
    let headings = [&HEADINGS[..], &Sampling::KEYS, &SECTIONS].concat();
    let fault =
        Fault::new(format!("unknown {} `{path}`", if parts.len() == 1 { "key" } else { "path" }))
            .at(place);
    let last = parts[parts.len() - 1];
    let in_battle = |stand_in: &str| known.contains(&format!("{}.{stand_in}.{last}", parts[0]));
    let other = [Kind::Engagement, Kind::Battle].into_iter().find(|&other| {
        other != kind
            && rules.set.has_table
            && spelt_out(&listed_paths(rules.set, other, None)).iter().any(|known| known == path)
    });
    let candidates =
        known.iter().map(|known| known.replace("UNITS", "all").replace("OFFICERS", "officers"));
    let near =
        nearest(path, candidates.chain(headings.iter().map(|key| key.to_string()))).or_else(|| {
            nearest(parts[0], SECTIONS.into_iter().chain(["rulebook"]))
                .filter(|section| section != parts[0])
        });
    Err(match (other, near) {
        _ if headings.contains(&path) || parts[0] == "study" => {
            Fault::new(format!("`{path}` cannot be swept or changed"))
                .at(place)
                .help("run the experiment once for each value")
        }
        _ if parts.len() == 2 && in_battle("UNITS") => {
            fault.help(format!("say which units: `{}.all.{last}`", parts[0]))
        }
        _ if parts.len() == 2 && in_battle("OFFICERS") => {
            fault.help(format!("say which officers: `{}.officers.{last}`", parts[0]))
        }
        _ if rules.book.find(path).is_some() => {
            fault.help(format!("did you mean `rulebook.{path}`?"))
        }
        _ if parts.len() > 1
            && (headings.contains(&last) || known.iter().any(|known| known == last)) =>
        {
            fault.help(format!(
                "move `{last}` above the first [heading]: every key below a heading belongs to it"
            ))
        }
        (Some(other), _) => {
            fault.help(format!("it belongs to the kind `{other}`, and this is `{kind}`"))
        }
        (_, Some(near)) => fault.help(did_you_mean(path, &near)),
        _ => fault.help(format!("`sandtable rules {} --paths` lists them all", rules.name)),
    })
}
