//! `sandtable replay`.

use std::path::{Path, PathBuf};

use engine::input::{Error, Fault, Word, plural};
use studies::experiment::{Cell, Format, Style};
use studies::findings::caption;
use studies::play::{WantedTrial, find_trial};
use studies::run::CheckedExperiment;
use studies::sharing::redaction;

use super::arguments::{borrowed, typed};
use super::chart::write;
use super::{flags, terminal};
use crate::games::GAMES;
use crate::output::replay::Replay;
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
    let (cells, seed) = (plan.sweep.cells(), plan.sampling.seed);
    if flags.cell >= cells {
        let fault = Fault::new(format!("there is no cell {}", flags.cell));
        return Err(fault
            .help(format!("this experiment has {}, numbered from 0", plural(cells as u64, "cell")))
            .into());
    }
    let setup = plan.setup(flags.cell);
    let Cell::Fight(any_fight, _) = setup.cell()? else {
        return Err(Fault::new("a `roll` has no trials to replay")
            .help("replay an engagement or a battle")
            .into());
    };
    let (trial, swapped) = match &flags.find {
        None => (flags.trial, flags.swapped),
        Some(word) => {
            let sought: WantedTrial = typed(&word.to_lowercase().replace('-', "_")).word()?;
            let found =
                find_trial(&*any_fight, seed, plan.sampling.effort.expected_trials(), sought)
                    .map_err(|searched| {
                        Fault::new(format!(
                            "none of the first {} ended in `{}`",
                            plural(searched, "trial"),
                            sought.word()
                        ))
                        .help("try another --cell, or more trials with --set trials=N")
                    })?;
            (found.trial, found.swapped)
        }
    };
    let log = any_fight.replay(seed, trial, swapped).ok_or_else(|| {
        Fault::new("sides are not swapped in this experiment")
            .help("leave --swapped out, or set `swap_sides`")
    })?;
    setup.playing()?.check()?;
    let values = if plan.sweep.axes.is_empty() {
        String::new()
    } else {
        format!(" ({})", redaction(&plan).text(&plan.sweep.captions(flags.cell)))
    };
    let ends = if swapped { ", sides swapped" } else { "" };
    let which = format!(
        "{}. Cell {}{values}, trial {trial}{ends}, seed {seed}.",
        plan.rules.title(),
        flags.cell
    );
    let (notes, look) = (vec![which, caption::assumptions(&plan)], style.over(&plan.look).look());
    let replay = Replay { log, title: plan.title.clone(), notes, look };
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
