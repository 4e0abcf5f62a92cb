//! Army lists, and the paths that pick units out of them.

use crate::support::*;

const CLEAN: &str = "name,type,stands,count,brigade,generalship\nCôte,sepoy-infantry,14,2,First,\nHorse,sepoy-light-cavalry,,2,Second,\n,officer,,,First,genius\n";

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let read = |name: &str, bytes: &[u8]| desk.write(name, bytes).run(&format!("check {name}"));
    let clean = read("a.csv", CLEAN.as_bytes());
    assert_has(&clean, &["4 units", "Côte 2", "generalship genius"]);
    let utf16: Vec<u8> = format!("\u{feff}{}", CLEAN.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let windows: Vec<u8> =
        CLEAN.replace(',', ";").replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    let untidy = format!(
        "\u{feff}My army,,\n\n{},,,\nTotal,,28,4\n",
        CLEAN.replace("type", "Type").replace("sepoy-infantry", " Sepoy Infantry ")
    );
    let toml = "units = [{ name = 'Côte', type = 'sepoy-infantry', stands = 14, count = 2, brigade = 'First' },\
                { name = 'Horse', type = 'sepoy-light-cavalry', count = 2, brigade = 'Second' }, { type = 'officer', brigade = 'First', generalship = 'genius' }]";
    for (name, bytes) in [
        ("a.tsv", &utf16[..]),
        ("a.csv", &windows),
        ("a.csv", untidy.as_bytes()),
        ("a.toml", toml.as_bytes()),
    ] {
        assert_eq!(read(name, bytes), clean);
    }
}

#[test]
fn a_doubtful_list_is_refused_at_its_cell() {
    for (list, words) in [
        ("type,stnads\nfanatics,3", &["a.csv:1:6", "did you mean `stands`?"][..]),
        ("type,stands\nfanatics,3,4", &["a.csv:2:12", "no heading"]),
        ("type,stands\n,3", &["a.csv:2:", "no `type`"]),
        ("kind,stands\nfanatics,3", &["no `type` column"]),
        ("type,generalship\nfanatics,genius", &["a.csv:2:10", "a unit has no `generalship`"]),
        ("type,brigade\nfanatics,First\nofficer,Frist", &["a.csv:3:9", "did you mean `first`?"]),
        ("type\nfanatics\nofficer\nofficer", &["a.csv:4:", "two officers"]),
    ] {
        Desk::new().write("a.csv", list).refuses("check a.csv --rules john-company", words);
    }
}

#[test]
fn paths_pick_units_by_arm_type_brigade_and_name() {
    let desk = Desk::new();
    desk.write("a.csv", CLEAN).write(
        "a.toml",
        "rules = 'john-company'\nmax_turns = 1\nred.army = 'a.csv'\nblue.army = 'a.csv'",
    );
    let start = |setting: &str| {
        desk.run(&format!("replay a.toml --set {setting}"))
            .split("Turn 1")
            .next()
            .unwrap()
            .to_owned()
    };
    for (setting, words, count) in [
        ("red.all.resolve=18", "Resolve 18", 4),
        ("red.cavalry.resolve=18", "Resolve 18", 2),
        ("red.sepoy-infantry.formation=column", "column", 2),
        ("red.brigade.second.count=3", "Red Horse", 3),
        ("red.côte.stands={add=1}", "15 stands", 2),
        ("red.horse.count=0", "Red Horse", 0),
        ("red.officers.generalship=witless", "witless", 3),
        ("blue.commander.leadership=7", "Leadership +7", 1),
        ("blue.second.leadership=7", "Leadership +7", 1),
    ] {
        let text = start(setting);
        let red_only =
            text.lines().filter(|line| words != "witless" || line.trim().starts_with("Red"));
        assert_eq!(
            red_only.filter(|line| line.contains(words)).count(),
            count,
            "{setting}\n{text}"
        );
    }
}
