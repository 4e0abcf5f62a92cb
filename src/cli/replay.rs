//! `sandtable replay`.

use std::path::{Path, PathBuf};

use engine::input::{Error, Fault, Word};
use studies::experiment::{Format, Style};
use studies::run::CheckedExperiment;

use super::arguments::{borrowed, typed};
use super::chart::write;
use super::{flags, terminal};
use crate::games::GAMES;
use crate::output::replay::{Replay, TrialChoice};
use crate::output::{check_file, is_stream, sealed};

pub(super) fn replay(flags: &flags::Replay) -> Result<String, Error> {
    let style = Style::take(&mut flags.look.fields()?)?;
    let maps = flags.svg.as_ref().map(|path| map_files(path, &style)).transpose()?;
    let maps = maps.unwrap_or_default();
    let mut paths = flags.html.iter().chain(maps.iter().map(|(path, _)| path));
    paths.try_for_each(|path| check_file("replay", path))?;
    let changes: Vec<String> = flags
        .set
        .iter()
        .cloned()
        .chain(flags.seed.iter().map(|seed| format!("seed={seed}")))
        .collect();
    let CheckedExperiment { plan, study } =
        CheckedExperiment::load(GAMES.loader(), &flags.experiment, &borrowed(&changes))?;
    terminal::warn(&plan.warnings);
    if study.is_some() {
        terminal::note(
            "This is the fight as it stands, without the study. To watch a change, give its paths \
             after --set.",
        );
    }
    let find = flags.find.as_ref().map(|word| typed(&word.to_lowercase().replace('-', "_")).word());
    let given = TrialChoice::Numbered(flags.trial, flags.swapped);
    let choice = find.transpose()?.map_or(given, TrialChoice::Found);
    let replay = Replay::of(&plan, flags.cell, choice, &style)?;
    if flags.html.is_none() && flags.svg.is_none() {
        return Ok(replay.text());
    }
    let mut files = Vec::new();
    if !maps.is_empty() {
        let last = replay.log.turns.len() - 1;
        let map =
            replay.map(flags.turn.unwrap_or(last)).ok_or_else(|| match replay.log.scenery {
                None => Fault::new("an engagement has no table to map")
                    .help("use --html, or replay a battle"),
                Some(_) => Fault::new(format!("this battle ended on turn {last}"))
                    .help(format!("give --turn 0 to {last}")),
            })?;
        terminal::warn(map.warning().as_slice());
        for (path, format) in maps {
            files.push((path, sealed(map.bytes(format)?)));
        }
    }
    files.extend(flags.html.iter().map(|path| (path.clone(), sealed(replay.page()))));
    let (wrote, outcome) = (write("replay", &files)?, replay.log.outcome.word());
    if wrote.is_empty() {
        return Ok(wrote);
    }
    Ok(format!("{}\n{}\nOutcome: {outcome}\n{wrote}", replay.notes[0], replay.verdict()))
}

/// One for each of `--formats`, or else by the file's ending, which a pipe need not have.
fn map_files(path: &Path, style: &Style) -> Result<Vec<(PathBuf, Format)>, Fault> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let own = Format::from_word(&ending);
    let stem = if own.is_some() { path.with_extension("") } else { path.into() };
    let asked = Format::ALL.iter().filter(|&&format| style.wants(format));
    match (style.formats.as_deref(), own) {
        (Some(&[format]), _) if is_stream(path) => Ok(vec![(path.into(), format)]),
        (Some(_), _) if is_stream(path) => Err(Fault::new("a pipe takes only one of `--formats`")),
        (Some(_), _) => {
            Ok(asked.map(|&format| (stem.with_added_extension(format.word()), format)).collect())
        }
        (None, Some(format)) => Ok(vec![(path.into(), format)]),
        (None, None) if is_stream(path) => Ok(vec![(path.into(), Format::Svg)]),
        (None, None) => {
            Err(Fault::new(format!("cannot tell the format of the map `{}`", path.display()))
                .help("end its name in .svg, .png or .pdf, or give --formats"))
        }
    }
}
