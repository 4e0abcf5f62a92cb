use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use sandtable::{Estimate, Experiment, Odds};

pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// `SANDTABLE` names another build to test, such as an installed one.
pub fn program() -> PathBuf {
    std::env::var_os("SANDTABLE").map_or(env!("CARGO_BIN_EXE_sandtable").into(), PathBuf::from)
}

pub type Row = HashMap<String, String>;

pub fn parquet_rows(path: &Path) -> Vec<HashMap<String, Field>> {
    let rows = SerializedFileReader::try_from(path).unwrap().into_iter();
    rows.map(|row| row.unwrap().into_columns().into_iter().collect()).collect()
}

pub fn csv_rows(path: impl AsRef<Path>) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The odds for a text, with `PATH=VALUE` words laid over it.
pub fn odds(text: &str, words: &str) -> Odds {
    first(Experiment::parse(text, &words.split_whitespace().collect::<Vec<_>>()))
}

pub fn odds_of_file(path: &str, words: &str) -> Odds {
    first(Experiment::load(repo(path), &words.split_whitespace().collect::<Vec<_>>()))
}

fn first(experiment: Result<Experiment, sandtable::Error>) -> Odds {
    let experiment = experiment.unwrap_or_else(|error| panic!("{error}"));
    experiment.run().unwrap().odds().next().unwrap().clone()
}

pub fn standard_error(estimate: Estimate) -> f64 {
    (estimate.high - estimate.low) / 2.0 / 1.96
}

/// Those that have fixtures; `table_games` holds every folder to the laws. `SANDTABLE_ONLY` names
/// one to try alone.
pub fn rule_sets() -> Vec<String> {
    let listing = Desk::new().run("rules");
    let names: Vec<String> = listing
        .lines()
        .filter(|line| !line.is_empty() && !line.contains(' '))
        .map(String::from)
        .collect();
    assert!(names.len() >= 2);
    names
        .into_iter()
        .filter(|name| Path::new(&repo(&format!("tests/fixtures/{name}"))).exists())
        .filter(|name| std::env::var("SANDTABLE_ONLY").map_or(true, |only| only == *name))
        .collect()
}

/// An empty folder in which to run the program.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs an experiment, and returns what it printed, on one line, and its main table.
    #[track_caller]
    pub fn study(&self, text: &str, flags: &str) -> (String, Vec<Row>) {
        let said = self
            .write("study.toml", text)
            .run(&format!("run study.toml --out out --replace {flags}"));
        (
            said.split_whitespace().collect::<Vec<_>>().join(" "),
            csv_rows(self.path("out/results.csv")),
        )
    }

    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Every file under a folder, with its bytes. The time that a run took is left out.
    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let within = |name: String| match format!("{folder}/{name}") {
            path if self.path(&path).is_dir() => {
                let inner = self.contents(&path).into_iter();
                inner.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)).collect()
            }
            path if name == "run.json" => {
                let text = self.read(&path);
                let lines = text.lines().filter(|line| !line.contains("\"seconds\""));
                vec![(name, lines.collect::<String>().into_bytes())]
            }
            path => vec![(name, std::fs::read(self.path(&path)).unwrap())],
        };
        self.files(folder).into_iter().flat_map(within).collect()
    }

    /// Runs a line in Bash, where `sandtable` is the program under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> std::process::Output {
        let bin = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(program(), bin.path().join("sandtable")).unwrap();
        let path = format!("{}:{}", bin.path().display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        bash.args(["-c", line]).env("PATH", path).current_dir(self.0.path()).output().unwrap()
    }

    #[cfg(unix)]
    #[track_caller]
    pub fn succeeds(&self, line: &str) -> String {
        let output = self.shell(line);
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The page as Chromium leaves it, after `reader` has run. That script finds any `errors`.
    pub fn browse(&self, page: &str, reader: &str, width: u32) -> String {
        let watch = "<head><script>const errors = []; addEventListener('error', (error) => \
                     errors.push(error), true);</script>";
        let text = self.read(page).replace("<head>", watch);
        self.write("watched.html", text.replace("</body>", &format!("{reader}</body>")));
        let mut chromium = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        chromium.args(
            "--headless --disable-gpu --disable-quic --no-first-run \
             --disable-background-networking --disable-component-update --disable-sync --dump-dom"
                .split(' '),
        );
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&self.path(page).metadata().unwrap()) == 0 {
            // Chromium will not start as root otherwise.
            chromium.arg("--no-sandbox");
        }
        chromium.arg(format!("--window-size={width},900"));
        chromium.arg(format!("--user-data-dir={}", self.path("profile").display()));
        let output = chromium.arg(self.path("watched.html")).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// `~/` in an argument stands for the repository.
    pub fn command(&self, line: &str) -> Command {
        let arguments = line
            .split_whitespace()
            .map(|word| word.strip_prefix("~/").map_or(word.to_owned(), repo));
        let mut command = Command::new(program());
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn output(&self, line: &str) -> (Option<i32>, String, String) {
        let output = self.command(line).output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    /// Standard output and standard error of a command that must succeed.
    #[track_caller]
    pub fn run_both(&self, line: &str) -> (String, String) {
        let (status, said, complained) = self.output(line);
        assert_eq!(status, Some(0), "{line}\n{complained}");
        (said, complained)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.run_both(line).0
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// The command must be refused as bad input, with all these words in the message.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let (status, said, complained) = self.output(line);
        assert_eq!((status, said.as_str()), (Some(2), ""), "{line}\n{complained}");
        assert_has(&complained, words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}
