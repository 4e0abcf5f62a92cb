//! The commands that the docs show, run as a reader would run them.

use crate::support::*;

fn pages(folder: &str) -> Vec<String> {
    let paths = std::fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| path.display().to_string()).collect()
}

/// With few trials. Building, benchmarks and scripts have checks of their own.
fn quick(line: &str) -> Option<String> {
    let line = line.split("  #").next()?.trim().replace("cargo run --release --", "sandtable");
    let plays = line.starts_with("sandtable run") || line.starts_with("sandtable odds");
    let has_effort = line.contains("--trials") || line.contains("--precision");
    let fewer = if plays && !has_effort { " --trials 24 --method sample" } else { "" };
    // A server never ends.
    (line.starts_with("sandtable") && !line.starts_with("sandtable serve")).then(|| line + fewer)
}

/// A block whose first line is a comment with a file's name is that file.
#[test]
fn every_command_shown_works() {
    let mut count = 0;
    for page in [pages(""), pages("docs"), pages("docs/rules")].concat() {
        let (desk, text) = (Desk::new(), std::fs::read_to_string(&page).unwrap());
        desk.succeeds(&format!("cp -R '{}' '{}' .", repo("experiments"), repo("docs")));
        for (kind, block) in
            text.split("```").skip(1).step_by(2).filter_map(|own| own.split_once('\n'))
        {
            let first = block.lines().next().and_then(|line| line.strip_prefix("# "));
            if let Some(name) = first.filter(|name| {
                [".toml", ".txt"].iter().any(|end| name.ends_with(end)) && !name.contains(' ')
            }) {
                desk.write(name, block);
            }
            for line in block.lines().filter(|_| kind == "sh").filter_map(quick) {
                desk.succeeds(&line);
                count += 1;
            }
        }
    }
    assert!(count > 25, "only {count} commands were found");
}

#[test]
fn every_link_leads_somewhere() {
    for page in [pages(""), pages("docs"), pages("docs/rules"), pages("notebooks")].concat() {
        let (text, folder) = (
            std::fs::read_to_string(&page).unwrap(),
            std::path::Path::new(&page).parent().unwrap(),
        );
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone().into() } else { folder.join(file) };
            assert!(path.exists(), "{page}: {link}");
            let anchor = |line: &str| {
                let words = line.trim_start_matches('#').trim().to_lowercase();
                words
                    .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "")
                    .replace(' ', "-")
            };
            let has_heading = || {
                std::fs::read_to_string(&path)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{page}: {link}");
        }
    }
}

#[test]
fn the_shell_completes_commands_and_flags() {
    let desk = Desk::new();
    let ask = "source <(sandtable completions bash); COMP_WORDS=(sandtable run --sh); \
               COMP_CWORD=2; _sandtable sandtable --sh run; echo $COMPREPLY";
    assert_eq!(desk.succeeds(ask), "--shard\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert_has(&desk.run(&format!("completions {shell}")), &["merge", "shard"]);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["rules john-company --export", "completions bash", "schema", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let desk = Desk::new();
        let output = desk.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
#[ignore = "needs util-linux's `script` for a terminal; .ci/run runs this"]
fn no_color_keeps_a_terminal_plain() {
    let desk = Desk::new();
    for line in ["sandtable odds mutiny red.type=sikh", "sandtable --help"] {
        let is_coloured = |setting: &str| {
            let seen = desk.shell(&format!("{setting} TERM=xterm script -qc '{line}' /dev/null"));
            seen.stdout.contains(&0x1b)
        };
        assert_eq!((is_coloured("NO_COLOR="), is_coloured("NO_COLOR=1")), (true, false), "{line}");
    }
}
