//! Tests from the outside: the real binary and the public API. They are one program, because each
//! separate one would link everything again.

mod bad_input;
mod battles;
mod check;
mod commanders;
mod commands;
mod engine;
mod every_rule_set;
mod file_games;
mod findings;
mod format_1;
mod house_rules;
mod john_company;
mod le_kriegspiel;
mod limits;
mod list_forms;
mod lists;
mod long_runs;
mod look_up_charts;
#[cfg(unix)]
mod manual;
mod manual_figures;
mod overwriting;
mod points;
mod procedures;
mod progress;
mod reference;
mod replay_page;
mod serve;
mod settings;
#[cfg(unix)]
mod sharing;
mod showing;
mod studies;
mod study_input;
mod study_statistics;
mod support;
mod table_games;
mod word_processors;
