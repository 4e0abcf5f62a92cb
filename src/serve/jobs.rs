//! Experiments that are being played, and the latest that have been. A job is known by what it was
//! asked, so a page that is reloaded finds its own again.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use engine::Monitor;
use engine::input::{Error, Fault};
use engine::stats::Estimate;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use studies::experiment::{Kind, Loader};
use studies::play::Journal;
use studies::run::CheckedExperiment;

use super::documents::{Document, loader};
use super::folder::{Folder, version};
use super::{faults, views};
use crate::output::Downloads;

pub(super) const STACK_BYTES: usize = 8 << 20;
/// A request waits this long for news, and then tells of progress alone.
const PATIENCE: Duration = Duration::from_millis(250);
const MOST_RUNNING: usize = 32;
/// Of those that have ended: the quick, and the slow, which sliders must not push out.
const MOST_KEPT: [usize; 2] = [100, 10];
const SLOW_SECONDS: f64 = 2.0;

/// Asks that the first of the files be played.
#[derive(Deserialize)]
pub(super) struct Play {
    files: Vec<Document>,
    /// The folder's, since the files may name others.
    #[serde(default)]
    stamp: String,
    /// A job that is no longer wanted.
    replaces: Option<String>,
    #[serde(default)]
    against: Vec<[f64; 3]>,
}

/// Asks after a job.
#[derive(Deserialize)]
pub(super) struct Watch {
    job: String,
    /// The `edition` that the page has.
    #[serde(default)]
    seen: u64,
    /// Scores to compare its own with, each with its interval.
    #[serde(default)]
    against: Vec<[f64; 3]>,
}

/// By name, the longest unasked for first.
#[derive(Default)]
pub(super) struct Jobs(Mutex<IndexMap<String, Arc<Job>>>);

/// One experiment, from when it is read until it is forgotten.
#[derive(Default)]
struct Job {
    stop: AtomicBool,
    work: AtomicU64,
    work_done: AtomicU64,
    news: Mutex<News>,
    has_news: Condvar,
}

/// What is known of a job so far.
#[derive(Default)]
struct News {
    /// It counts the changes.
    edition: u64,
    is_done: bool,
    interim: String,
    view: Value,
    score: Option<Estimate>,
    faults: Vec<Fault>,
    downloads: Option<Arc<Downloads>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn tell(&self, change: impl FnOnce(&mut News)) {
        let mut news = locked(&self.news);
        change(&mut news);
        news.edition += 1;
        self.has_news.notify_all();
    }

    fn play(&self, loader: Loader, name: &str) -> Result<(), Error> {
        let experiment = CheckedExperiment::load(loader, name.as_ref(), &[])?;
        let (plan, is_one) = (&experiment.plan, experiment.is_one_case());
        let progress = &|work| _ = self.work_done.fetch_add(work, Relaxed);
        let interim = &|text: &str| self.tell(|news| news.interim = text.into());
        let monitor = Monitor { progress, interim, stop: &self.stop };
        let (modifiers, first) = rayon::join(
            || (is_one && plan.kind != Kind::Battle).then(|| views::modifiers(&experiment)),
            || (is_one && plan.kind != Kind::Roll).then(|| experiment.first_estimate(monitor)),
        );
        let modifiers = modifiers.transpose()?.unwrap_or_default();
        if let Some(first) = first.transpose()? {
            let (view, score) = views::odds(&first, &modifiers);
            self.tell(|news| (news.view, news.score) = (view, score));
        }
        self.work.store(experiment.work(plan.sampling)?, Relaxed);
        let results = experiment.run(plan.sampling, &Journal::default(), monitor)?;
        let (mut view, score) = views::odds(&results, &modifiers);
        let downloads = Downloads::of(results)?;
        view["report"] = views::report(&downloads);
        self.tell(|news| {
            (news.view, news.score, news.is_done) = (view, score, true);
            news.downloads = Some(downloads.into());
        });
        Ok(())
    }

    /// It has threads of its own. On shared ones, a slider would wait its turn behind a study.
    fn start(self: Arc<Self>, loader: Loader, name: String) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        pool.map_err(|cause| Error::failure("start the threads", cause))?.spawn(move || {
            let played = catch_unwind(AssertUnwindSafe(|| self.play(loader, &name)));
            let bug = |_| Err(Error::failure("play this", "Sandtable has a fault of its own"));
            if let Err(error) = played.unwrap_or_else(bug) {
                self.tell(|news| (news.faults, news.is_done) = (error.faults().into(), true));
            }
        });
        Ok(())
    }

    /// `None` until it has ended.
    fn is_slow(&self) -> Option<bool> {
        let news = locked(&self.news);
        let is_slow = |own: &Arc<Downloads>| own.results.seconds > SLOW_SECONDS;
        news.is_done.then(|| news.downloads.as_ref().is_some_and(is_slow))
    }
}

impl Jobs {
    pub fn play(&self, folder: &Folder, request: Play) -> Result<Value, Error> {
        let Play { files, stamp, replaces, against } = request;
        let main = files.first().ok_or_else(|| Fault::new("there is no experiment to play"))?;
        let loader = loader(folder, &files)?;
        let texts = std::collections::BTreeMap::from_iter(&loader.files.drafts);
        let name = version(format!("{:?}", (&main.name, stamp, texts)).as_bytes());
        if let Some(job) = replaces.filter(|old| *old != name) {
            self.cancel(Watch { job, seen: 0, against: Vec::new() });
        }
        let mut jobs = locked(&self.0);
        if !jobs.contains_key(&name) {
            Self::make_room(&mut jobs)?;
            let job = Arc::new(Job::default());
            Arc::clone(&job).start(loader, main.name.clone())?;
            jobs.insert(name.clone(), job);
        }
        drop(jobs);
        Ok(self.watch(Watch { job: name, seen: 0, against }))
    }

    fn make_room(jobs: &mut IndexMap<String, Arc<Job>>) -> Result<(), Fault> {
        for (is_slow, most) in [false, true].into_iter().zip(MOST_KEPT) {
            let alike = jobs.values().enumerate().filter(|own| own.1.is_slow() == Some(is_slow));
            let places = Vec::from_iter(alike.map(|own| own.0));
            if places.len() >= most {
                jobs.shift_remove_index(places[0]);
            }
        }
        if jobs.values().filter(|job| job.is_slow().is_none()).count() < MOST_RUNNING {
            return Ok(());
        }
        Err(Fault::new(format!("{MOST_RUNNING} experiments are being played already"))
            .help("wait for some to end"))
    }

    fn find(&self, name: &str) -> Option<Arc<Job>> {
        let mut jobs = locked(&self.0);
        let job = jobs.shift_remove(name)?;
        jobs.insert(name.into(), Arc::clone(&job));
        Some(job)
    }

    pub fn watch(&self, Watch { job: name, seen, against }: Watch) -> Value {
        let Some(job) = self.find(&name) else { return json!({ "isGone": true }) };
        let is_stale = |news: &mut News| news.edition <= seen;
        let waited = job.has_news.wait_timeout_while(locked(&job.news), PATIENCE, is_stale);
        let (news, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let done = job.work_done.load(Relaxed) as f64 / job.work.load(Relaxed).max(1) as f64;
        json!({
            "job": name,
            "edition": news.edition,
            "isDone": news.is_done,
            "isGone": job.stop.load(Relaxed),
            "progress": done.min(1.0),
            "interim": news.interim,
            "faults": faults::listed(&news.faults),
            "view": news.view,
            "gains": news.score.map(|score| views::gains(score, &against)),
        })
    }

    /// One that has ended is kept.
    pub fn cancel(&self, Watch { job: name, .. }: Watch) -> Value {
        let mut jobs = locked(&self.0);
        if jobs.get(&name).is_some_and(|job| job.is_slow().is_none())
            && let Some(job) = jobs.shift_remove(&name)
        {
            job.stop.store(true, Relaxed);
            job.tell(|_| {});
        }
        json!({})
    }

    pub fn downloads(&self, name: &str) -> Result<Arc<Downloads>, Fault> {
        let downloads = self.find(name).and_then(|job| locked(&job.news).downloads.clone());
        downloads.ok_or_else(|| Fault::new("these results are not kept").help("reload the page"))
    }
}
