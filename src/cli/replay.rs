//! `sandtable replay`.

use super::flags::{self, borrowed, typed};
use super::terminal;
use crate::experiment::{Cell, Experiment};
use crate::input::{Error, Fault, Word, plural};
use crate::output::replay::Replay;
use crate::output::{words, write_file};
use crate::study::{Sought, find_trial};

pub(super) fn replay(flags: &flags::Replay) -> Result<String, Error> {
    let changes: Vec<String> = flags
        .set
        .iter()
        .cloned()
        .chain(flags.seed.iter().map(|seed| format!("seed={seed}")))
        .collect();
    let Experiment(plan) = Experiment::load(&flags.experiment, &borrowed(&changes))?;
    terminal::warn(&plan.warnings);
    if plan.study.is_some() {
        terminal::note(
            "This is the fight as it stands, without the study. To watch a change, give its paths after --set.",
        );
    }
    let (cells, seed) = (plan.sweep.cells(), plan.sampling.seed);
    if flags.cell >= cells {
        let fault = Fault::new(format!("there is no cell {}", flags.cell));
        return Err(fault
            .help(format!("this experiment has {}, numbered from 0", plural(cells as u64, "cell")))
            .into());
    }
    let Cell::Fight(contest, _) = plan.cell(flags.cell)? else {
        return Err(Fault::new("a `roll` has no trials to replay")
            .help("replay an engagement or a battle")
            .into());
    };
    let (trial, swapped) = match &flags.find {
        None => (flags.trial, flags.swapped),
        Some(word) => {
            let sought: Sought = typed(&word.to_lowercase().replace('-', "_")).word()?;
            let found = find_trial(&*contest, seed, plan.sampling.effort.expected_trials(), sought)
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
    let story = contest.replay(seed, trial, swapped).ok_or_else(|| {
        Fault::new("sides are not swapped in this experiment")
            .help("leave --swapped out, or set `swap_sides`")
    })?;
    let values = if plan.sweep.axes.is_empty() {
        String::new()
    } else {
        format!(" ({})", plan.sweep.captions(flags.cell))
    };
    let ends = if swapped { ", sides swapped" } else { "" };
    let which = format!(
        "{}. Cell {}{values}, trial {trial}{ends}, seed {seed}.",
        plan.rules.title(),
        flags.cell
    );
    let replay =
        Replay { story, title: plan.title.clone(), notes: vec![which, words::assumptions(&plan)] };
    if flags.html.is_none() && flags.svg.is_none() {
        return Ok(replay.text());
    }
    if let Some(path) = &flags.svg {
        let last = replay.story.turns.len() - 1;
        let svg =
            replay.map(flags.turn.unwrap_or(last)).ok_or_else(|| match replay.story.scenery {
                None => Fault::new("an engagement has no table to map")
                    .help("use --html, or replay a battle"),
                Some(_) => Fault::new(format!("this battle ended on turn {last}"))
                    .help(format!("give --turn 0 to {last}")),
            })?;
        let as_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        write_file(path, &if as_png { Replay::map_png(&svg)? } else { svg.into_bytes() })?;
    }
    if let Some(path) = &flags.html {
        write_file(path, replay.page().as_bytes())?;
    }
    let files: Vec<String> =
        flags.html.iter().chain(&flags.svg).map(|path| path.display().to_string()).collect();
    Ok(format!(
        "{}\n{}\nOutcome: {}\nWrote {}.",
        replay.notes[0],
        replay.verdict(),
        replay.story.outcome.word(),
        files.join(" and ")
    ))
}
