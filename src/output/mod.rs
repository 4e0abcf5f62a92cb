//! Everything that a run leaves behind: tables, figures, reports and the folder that holds them.

mod article;
mod columns;
mod downloads;
mod figures;
mod folder;
mod parquet_file;
mod parquet_pages;
mod planned;
mod raw;
mod record;
pub(crate) mod replay;
pub(crate) mod report;
mod report_migration;
pub(crate) mod shards;
mod stored_report;
mod stored_run;
mod tables;
mod template;
mod write;

pub(crate) use article::Article;
pub(crate) use downloads::Downloads;
pub(crate) use figures::{DrawnFiles, Figure, draw_all};
pub(crate) use folder::{
    Backup, Checkpoint, Clash, Folder, Written, check_file, is_stdout, is_stream, sealed,
    write_file, write_files,
};
pub(crate) use stored_report::StoredReport;
pub(crate) use stored_run::StoredRun;
pub(crate) use write::{claim_folder, write_results};
