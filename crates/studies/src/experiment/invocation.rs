//! What was typed to ask for an experiment, and the files that it read.

use std::path::Path;

use engine::input::InputFiles;

/// How an experiment was asked for.
#[derive(Clone, Default)]
pub struct Invocation {
    /// As it was typed. `None` if the experiment was not read from a file.
    pub file: Option<String>,
    pub changes: Vec<String>,
    pub input_files: InputFiles,
}

impl Invocation {
    /// The files on this disk that it read.
    pub fn inputs(&self) -> Vec<&Path> {
        let paths = self.input_files.files.keys().filter(|_| !self.input_files.is_packed);
        paths.map(|path| path.as_path()).collect()
    }
}
