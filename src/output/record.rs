//! `run.json`: all that is needed to know what was run, and to run it again.

use engine::input::{FORMAT, Word};
use serde_json::{Map, Value, json};
use studies::experiment::{Effort, Plan, Point};
use studies::play::Shard;
use studies::run::RunResults;
use studies::sharing::Redaction;
use wargame::rulebook::Rulebook;

/// Its folder adds the files, and what tells this experiment from another.
pub(super) fn record(results: &RunResults, book: &Rulebook, redaction: &Redaction) -> Value {
    let plan = results.plan();
    let rulebook: Map<String, Value> =
        book.entries().map(|(path, entry)| (path.to_owned(), json!(entry))).collect();
    let mut record = redaction.json(json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "seed": results.seed,
        "cells": plan.sweep.cells(),
        "trials": results.trials,
        "unit_turns": results.unit_turns,
        "seconds": results.seconds,
        "warnings": results.shared_warnings(),
        "findings": results.findings,
        "assumed": plan.assumed,
        "readings": plan.readings,
        "experiment": experiment(plan),
        "rulebook": rulebook,
    }));
    let procedures = book.own_procedures();
    if !procedures.is_empty() {
        record["procedures"] = procedures.plain().into();
    }
    // Else their order would follow the paths that were typed.
    for files in ["armies", "points"] {
        record["experiment"][files].as_object_mut().into_iter().for_each(Map::sort_keys);
    }
    record
}

pub(super) fn of_shard(plan: &Plan, shard: Shard) -> Value {
    json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "seed": plan.sampling.seed,
        "shard": shard,
        "packed_identity": plan.identity(plan.sampling.seed),
        "experiment": experiment(plan),
    })
}

fn point(Point { values, label, change }: &Point) -> Value {
    json!({ "values": values, "label": label, "change": change })
}

fn experiment(plan: &Plan) -> Value {
    let axes = plan.sweep.axes.iter().map(|axis| {
        let points = Vec::from_iter(axis.points.iter().map(point));
        json!({ "columns": axis.columns, "label": axis.label, "points": points })
    });
    let (trials, precision) = match plan.sampling.effort {
        Effort::Trials(trials) => (Some(trials), None),
        Effort::Precision(precision) => (None, Some(precision)),
    };
    json!({
        "title": plan.title,
        "rules": plan.rules.set.name,
        "house_rules": plan.rules.layers,
        "kind": plan.kind.word(),
        "procedure": plan.procedure.map(|procedure| procedure.name),
        "method": plan.sampling.method.word(),
        "trials": trials,
        "precision": precision,
        "settings": plan.settings,
        "sweep": axes.collect::<Vec<_>>(),
        "study": plan.question,
        "armies": plan.armies.files(),
        "points": plan.armies.prices(),
    })
}
