//! Army lists, and the paths that pick units out of them.

use crate::support::*;

const CLEAN: &str = "name,type,stands,count,brigade,generalship\nCôte,sepoy-infantry,14,2,First,\n\
                     Horse,sepoy-light-cavalry,,2,Second,\n,officer,,,First,genius\n";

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
    let toml = "units = [{ name = 'Côte', type = 'sepoy-infantry', stands = 14, count = 2, \
                brigade = 'First' },{ name = 'Horse', type = 'sepoy-light-cavalry', count = 2, \
                brigade = 'Second' }, { type = 'officer', brigade = 'First', generalship = \
                'genius' }]";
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
        ("sort,stands\nfanatics,3", &["no `type` column"]),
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

const SPREADSHEETS: [&str; 3] = ["xlsx", "ods", "xls"];

/// What `check` says of a list and its warnings. `F`, `H`, `G` and `O` as a whole cell
/// stand for foot, horse, guns and an officer, and `/` for a new line.
fn check(list: &str) -> (String, String) {
    let spell = |cell| match cell {
        "F" => "sepoy-infantry",
        "H" => "sepoy-light-cavalry",
        "G" => "european-field-artillery",
        "O" => "officer",
        other => other,
    };
    let lines =
        list.split('/').map(|line| line.split(',').map(spell).collect::<Vec<_>>().join(","));
    let text = lines.collect::<Vec<_>>().join("\n");
    Desk::new().write("a.csv", text).run_both("check a.csv --rules john-company")
}

/// The list must give the roster of the `plain` one. Of warnings, other than the rules'
/// guidelines, it must have one with the `doubt`'s words, or else none.
#[track_caller]
fn assert_reads_as(list: &str, plain: &str, doubt: &[&str]) {
    let (roster, warned) = check(list);
    assert_eq!(roster, check(plain).0, "{list}");
    let doubts = warned.matches("warning:").count() - warned.matches("the guideline").count();
    assert_eq!(doubts, usize::from(!doubt.is_empty()), "{list}\n{warned}");
    assert_has(&warned, doubt);
}

#[test]
fn a_spreadsheet_reads_as_the_clean_list() {
    let (clean, _) = check(
        "name,type,stands,count,brigade,generalship/Côte \
         Regiment,F,14,2,First/,O,,,First,genius/Guns,G,6,,First/Horse,H,,2,Second/Park,G,6,,-",
    );
    for ending in SPREADSHEETS {
        let read = Desk::new().run_both(&format!("check ~/tests/fixtures/lists/kept.{ending}"));
        assert_eq!(read, (clean.clone(), String::new()), "{ending}");
    }
}

#[test]
fn a_sheet_is_chosen_by_name_and_its_faults_name_the_cell() {
    let desk = Desk::new();
    for ending in SPREADSHEETS {
        let file = format!("tests/fixtures/lists/sheets.{ending}");
        desk.write(&format!("#1.{ending}"), std::fs::read(repo(&file)).unwrap());
        let battle = format!(
            "rules = 'john-company'\nmax_turns = 1\nred.army = '#1.{ending}#light \
             horse'\nblue.army = '#1.{ending}#Foot'"
        );
        let replay = desk.write("a.toml", battle).run("replay a.toml");
        assert_has(&replay, &["Red Sepoy light cavalry 3", "Blue Sepoy infantry"]);
        for (sheet, words) in [
            ("", &["several sheets: `Foot`, `Light Horse`", "#Foot`"][..]),
            ("#Fooot", &["unknown sheet", "did you mean `Foot`?"]),
            ("#Date", &["sheet Date, cell C4]", "4 │ Sepoy Infantry | 2024-03-04", "date"]),
            ("#Error", &["sheet Error, cell B2]", "`count` holds the error `#DIV/0!`"]),
            ("#Slip", &["sheet Slip, cell B2]", "did you mean `sepoy-infantry`?"]),
        ] {
            desk.refuses(&format!("check ~/{file}{sheet}"), words);
        }
    }
    desk.refuses("check ~/tests/fixtures/lists/uncalculated.xlsx", &["cell B2", "`=1+1`"]);
}

#[test]
fn a_damaged_or_sprawling_spreadsheet_is_refused() {
    let desk = Desk::new();
    for ending in SPREADSHEETS {
        let whole = std::fs::read(repo(&format!("tests/fixtures/lists/kept.{ending}"))).unwrap();
        for length in [8, whole.len() / 2] {
            let name = format!("a.{ending}");
            desk.write(&name, &whole[..length]).refuses(&format!("check {name}"), &["damaged"]);
        }
        let words = if ending == "xlsx" { "cell IV65000" } else { "stray cell" };
        desk.refuses(&format!("check ~/tests/fixtures/lists/stray.{ending}"), &[words]);
    }
    desk.write("a.xlsx", "").refuses("check a.xlsx", &["not a spreadsheet"]);
    assert_has(&desk.write("a.xls", CLEAN.replace(',', "\t")).run("check a.xls"), &["4 units"]);
    let endless = format!("type,count\n{}", "fanatics,0\n".repeat(4_000));
    desk.write("a.csv", endless).refuses("check a.csv", &["more than 3000 rows"]);
}

#[test]
fn a_brigade_named_once_is_filled_down() {
    let plain =
        "type,brigade/F,1st Brigade/F,1st Brigade/G,1st Brigade/H,2nd Brigade/H,2nd Brigade";
    for list in [
        "type,brigade/F,1st Brigade/F//G/H,2nd Brigade/H",
        "type,brigade/F,1st Brigade/F,ditto/G,\"\"\"\"/H,2nd Brigade/H,do.",
        "type,brigade,points/,1st Brigade,90/F/F/G/,2nd Brigade/H/H",
        "name,type/1st Brigade/,F/,F/,G/1st Brigade total/2nd Brigade/,H/,H",
        "1st Brigade/type/F/F/G/2nd Brigade/type/H/H",
    ] {
        assert_reads_as(list, plain, &[]);
    }
    let plain = "type,brigade,division/F,A,L/F,A,L/F,B,L/F,B,L/G,-,R/F,A,R/F,A,R/H,C,-/G,-,-";
    for list in [
        "type,brigade,division/F,A,L/F/F,B/F/G,,R/F,A/F/H,C,none/G,-",
        "type,brigade,division/F,A,L/F/F,B,L/F/G,,R/F,A,R/F/H,C/G,-",
        "type,brigade,division/F,A,L/F,,L/F,B,L/F,,L/G,,R/F,A,R/F,,R/H,C/G,-",
        "type,brigade,division/,,L/,A/F/F/,B/F/F/,,R/G/,A/F/F/,C,-/H/G,-",
    ] {
        assert_reads_as(list, plain, &[]);
    }
}

#[test]
fn a_blank_on_purpose_stays_blank_and_a_doubtful_one_is_named() {
    for (list, plain, doubt) in [
        ("F,A/F,A/G/H,B", "F,A/F,A/G,-/H,B", &[][..]),
        ("F,A/H,B/G/G", "F,A/H,B/G,-/G,-", &[]),
        ("F,A/F/G,-/G/H,None", "F,A/F,A/G,-/G,-/H,-", &[]),
        ("F,A/F,A/F", "F,A/F,A/F,-", &["a.csv:4:", "has no brigade"]),
        ("F,A/G,/H,B", "F,A/G,-/H,B", &["a.csv:3:26", "mean no brigade, but could mean `A`"]),
        ("F,A/F,B/H,", "F,A/F,B/H,-", &["a.csv:4:21", "taken to mean no brigade"]),
        ("F,A/F,B/F,", "F,A/F,B/F,B", &["a.csv:4:16", "taken to mean `B`"]),
        ("F,A/F/H,B/G,", "F,A/F,A/H,B/G,B", &["a.csv:5:26", "taken to mean `B`"]),
        ("F,A/,B", "F,A", &["a.csv:3:2", "heads no command"]),
    ] {
        assert_reads_as(&format!("type,brigade/{list}"), &format!("type,brigade/{plain}"), doubt);
    }
}

#[test]
fn no_shipped_list_is_filled_down() {
    for file in std::fs::read_dir(repo("experiments/armies")).unwrap() {
        let path = file.unwrap().path();
        let pair = |(key, value): (&String, &String)| format!("{key} = \"{value}\"\n");
        let tables = csv_rows(&path).into_iter().map(|row| {
            let fields: String = row.iter().filter(|cell| !cell.1.is_empty()).map(pair).collect();
            format!("[[units]]\n{fields}")
        });
        let desk = Desk::new();
        desk.write("a.csv", std::fs::read(&path).unwrap());
        desk.write("a.toml", tables.collect::<String>());
        let (roster, warned) = desk.run_both("check a.csv");
        assert_eq!(roster, desk.run("check a.toml"), "{}", path.display());
        assert!(!warned.contains("blank"), "{warned}");
    }
}

#[test]
fn an_officer_with_no_command_in_a_filled_down_list() {
    let units = "F,A/F,A/H,B/H,B";
    for (list, officers, doubt) in [
        ("O,,1/F,A/F/H,B/H", "O,,1", &[][..]),
        ("F,A/F/H,B/H/O,,1", "O,,1", &[]),
        ("F,A/O,-,1/F/H,B/H", "O,,1", &[]),
        ("F,A/O,,1/F/H,B/H", "O,,1", &["a.csv:3:9", "be the C-in-C, but could command `A`"]),
        ("O,,1/F,A/O,,2/F/H,B/H", "O,,1/O,A,2", &[]),
        (",A/O,,2/F/F/,B/H/H", "O,A,2", &[]),
        ("O,A,2/F/F/O,B,3/H/H/O,,1", "O,,1/O,A,2/O,B,3", &[]),
        ("F,A/F/H,B/H/O,A,2/O,B,3", "O,A,2/O,B,3", &[]),
    ] {
        let header = "type,brigade,leadership";
        let plain = format!("{header}/{units}/{officers}");
        assert_reads_as(&format!("{header}/{list}"), &plain, doubt);
    }
    let (roster, warned) = check("type,brigade,leadership/F,A/O,,2/F/H,B/O,,3/H");
    assert_eq!(roster, check(&format!("type,brigade,leadership/{units}/O,A,2/O,B,3")).0);
    assert_has(&warned, &["taken to command `A`", "taken to command `B`"]);
}

#[test]
fn totals_and_prices_are_passed_over_and_numbers_read_as_written() {
    let (header, rows) = ("name,type,stands,Points,Cost (each)", "A,F,12,60,5/B,F,14,70,5");
    let plain = "name,type,stands/A,F,12/B,F,14";
    for total in
        ["Total:,,26", ",Total points,,130", "Grand total,,,130", ",,,130", ",,26,130", ",,,,,130"]
    {
        assert_reads_as(&format!("{header}/{rows}/{total}"), plain, &[]);
    }
    assert_reads_as("name,type/Total War,F/'=A,F", "name,type/Total War,F/=A,F", &[]);
    assert_has(&check("name,type/Total War,F/'=A,F").0, &["Total War", " =A"]);
    let typed = "type,brigade,stands/F,Côte,１２/F,Co\u{302}te/F,Ｃôte/```";
    assert_reads_as(typed, "type,brigade,stands/F,Côte,12/F,Côte/F,Côte", &[]);
    let commas = "sep=;\ntype;x;y;name\nfanatics;12,5;30;1,2\n";
    assert_has(&Desk::new().write("a.csv", commas).run("check a.csv"), &["x 12.5", " 1,2 "]);
    for (list, words) in [
        ("type;x;y\nfanatics;1,250;3", &["a.csv:2:10", "decimals or thousands"][..]),
        ("type,stands\nfanatics,12\nfanatics,14\n,15", &["a.csv:4:2", "no `type`"]),
        ("name,type,notes\nGuards,,300 in total", &["a.csv:2:1", "no `type`"]),
        ("type,brigade\nfanatics,#REF!", &["a.csv:2:10", "holds the error"]),
        ("name,Figure type\nA,fanatics", &["a.csv:1:6", "call it `type`"]),
        ("type,regimnet\nfanatics,A", &["did you mean `regiment`?"]),
    ] {
        Desk::new().write("a.csv", list).refuses("check a.csv", words);
    }
}

#[test]
fn a_corps_plays_as_a_wing_and_a_regiment_is_a_label() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        "rules = 'john-company'\nmax_turns = 3\nred.army = 'a.csv'\nblue.army = 'a.csv'",
    );
    let play = |header: &str, flags: &str| {
        let rows = "sepoy-infantry,2,A,I,74th\nsepoy-infantry,2,B,I,78th\nsepoy-infantry,2,C,II,";
        desk.write("a.csv", format!("type,count,brigade,{header}\n{rows}"));
        desk.run_both(&format!("replay a.toml {flags}"))
    };
    let (battle, warned) = play("corps,regiment", "");
    assert_eq!(battle, play("wing,notes", "").0);
    assert_has(&warned, &["a.csv:2:22", "a regiment is no level of command"]);
    for (setting, words, count) in [
        ("red.regiment.74th.resolve=18", "Resolve 18", 2),
        ("red.corps.i.resolve=18", "Resolve 18", 4),
        ("red.ii.leadership=7", "Leadership +7", 1),
    ] {
        let (battle, _) = play("corps,regiment", &format!("--set {setting}"));
        assert_eq!(battle.split("Turn 1").next().unwrap().matches(words).count(), count);
    }
    desk.refuses("replay a.toml --set red.74th.leadership=7", &["or a brigade's name"]);
    let (_, warned) = check("type,regiment,division,corps/F,74th,D,I/O,74th/O,,,I");
    assert_has(&warned, &["here a regiment has none", "a corps of divisions has none"]);
}

#[test]
fn a_chart_is_told_from_a_list() {
    let words = ["looks like a look-up chart", "table = \"fire.csv\""];
    Desk::new().refuses("check ~/experiments/house-rules/fire.csv", &words);
    let numbered = "no,tpye\n1,fanatics\n2,fanatics";
    Desk::new().write("a.csv", numbered).refuses("check a.csv", &["call it `type`"]);
}
