//! Every row and column of a list that could change the army is used as it was meant, or refused.

use crate::support::*;

/// `FOOT`, `HORSE` and `GUNS` stand for troop types.
fn desk(name: &str, list: &str) -> Desk {
    let list = (list.replace("FOOT", "sepoy-infantry").replace("HORSE", "sepoy-light-cavalry"))
        .replace("GUNS", "european-field-artillery");
    let desk = Desk::new();
    desk.write(name, list);
    desk
}

#[track_caller]
fn roster(name: &str, list: &str) -> String {
    let (status, said, complained) =
        desk(name, list).output(&format!("check {name} --rules john-company"));
    assert_eq!(status, Some(0), "{list}\n{complained}");
    said
}

/// Each list gives the same roster as the `plain` one.
#[track_caller]
fn assert_read_as(plain: &str, lists: &[&str]) {
    let wanted = roster("a.csv", plain);
    for list in lists {
        assert_eq!(roster("a.csv", list), wanted, "{list}");
    }
}

#[track_caller]
fn assert_refused(list: &str, words: &[&str]) {
    let (status, said, complained) = desk("a.csv", list).output("check a.csv --rules john-company");
    assert_eq!(status, Some(2), "{list}\n{said}");
    assert_has(&complained, words);
}

#[test]
fn a_quote_never_swallows_a_row() {
    for separator in [",", ";", "\t", "|"] {
        let list = |rows: &str| format!("name,type,stands,notes\n{rows}\n").replace(',', separator);
        for (rows, line) in [
            ("A,FOOT,10,\"The Buffs\nB,FOOT,14,\nC,FOOT,14,", 2),
            ("A,FOOT,10,\"The Buffs\nB,FOOT,14,range 12\"\nC,FOOT,14,", 2),
            ("A,FOOT,10,\"The Buffs\nB,FOOT,14,\"raw\"", 2),
            ("A,FOOT,10,\"The Buffs\n2nd Brigade,,,6\"\nC,FOOT,14,", 2),
            ("A,FOOT,10,\"The Buffs\nB,sepoy-infanty,14,6\"", 2),
            ("A,FOOT,10,\n\"B,FOOT,14,\nC\",FOOT,14,", 3),
        ] {
            assert_refused(&list(rows), &["quote is not closed", &format!("a.csv:{line}:")]);
        }
        let plain = "name,type,stands\nA,FOOT,14\nB,FOOT,14\nC,FOOT,14";
        for rows in [
            "A,FOOT,14,old\nB,FOOT,14,\"\nC,FOOT,14,\"",
            "A,FOOT,14\nB,\",14\nC,\",14",
            "A,FOOT,14\nB,\",\"\nC, \" ,\",\"",
            "A,FOOT,14,\"Raised 1758,\nsepoy infantry, at \"\"Buxar\"\", twice\"\nB,FOOT,14,6\" \
             move\n\"C\",FOOT,14,\"\nraw, new\n\"",
        ] {
            assert_read_as(plain, &[&list(rows)]);
        }
    }
    assert_read_as("name,type\nOld Buffs,FOOT", &["name,type\n\"Old\" Buffs,FOOT"]);
}

#[test]
fn a_commented_row_is_left_out_and_a_numbered_unit_is_not() {
    assert_read_as(
        "name,type\nA,FOOT",
        &[
            "name,type\nA,FOOT\n# B,FOOT\n#C,FOOT\n#1st Foot,FOOT\n// D,FOOT\n#to do\n#E,fot",
            "type,name\n#FOOT,B\nFOOT,A",
            "count,type,name\n1,FOOT,A\n# 2,FOOT,B",
            "# name,type\nA,FOOT",
            "# type,name\nname,type\nA,FOOT",
            ",name,type\n#,B,FOOT\n,A,FOOT",
        ],
    );
    assert_has(&roster("a.csv", "name,type\n#1 Battery,GUNS\n#2,GUNS"), &["2 units", "#1 Battery"]);
    for (list, words) in [
        ("type,name\nFOOT,A\nFOOT,# B", "leave this row out"),
        ("name,type\nA,FOOT\nB,#FOOT", "leave this row out"),
        ("name,type\nA,FOOT\n#2/7th,FOOT", "leave this row out"),
        ("name,type\n1 Battery,GUNS\n#2 Battery,GUNS", "leave this row out"),
        ("name,type\nA,FOOT\n~~B~~,FOOT", "leave this row out"),
        ("name,type\nA,FOOT\n#NOM?,FOOT", "holds the error"),
        ("name,type\nA,FOOT\n# B,HORSE\nC,\"", "this ditto could mean"),
        ("type,brigade\nFOOT,A\nFOOT\n# FOOT,B\nFOOT", "names this brigade is commented out"),
        ("type,brigade\nFOOT,A\nFOOT,A # weak", "part of the brigade's name"),
    ] {
        assert_refused(list, &[words]);
    }
}

#[test]
fn a_formula_counts_only_if_it_was_calculated() {
    for ending in ["xlsx", "xls", "ods"] {
        let check = |name| format!("check ~/tests/fixtures/lists/{name}.{ending}");
        Desk::new()
            .refuses(&check("placeholder"), &["cell C3", "no result for the formula `=1+2`"]);
        // Its counts are 1+2 and 2-2, and a size works out as "".
        assert_has(&Desk::new().run(&check("zero")), &["3 units", "A 3"]);
    }
    for list in ["type,count\nFOOT,=1+2", "type,stands\nFOOT,=B1", "type,brigade\nFOOT,A\nFOOT,=B2"]
    {
        assert_refused(list, &["no result for the formula"]);
    }
    assert_read_as("type,stands\nFOOT,12", &["type,stands,points\nFOOT,=\"12\",=B2*7"]);
}

#[test]
fn a_count_in_a_name_or_type_is_sent_to_its_column() {
    for name in ["3x Madras NI", "3 X NI", "NI x3", "NI (x 3)", "3×NI", "3xNI", "NI (3 battalions)"]
    {
        let list = format!("name,type,stands\n1st Foot,FOOT,10\n{name},FOOT,14");
        assert_refused(&list, &["a.csv:3:1", "the 3 in", "`count`"]);
    }
    assert_refused("type\n2 × FOOT", &["the 2 in", "`count`"]);
    assert_refused("name,type,count\n3x NI,FOOT,2", &["the 3 in"]);
    let names = "name,type,stands,count\n3rd NI,FOOT\n2/7th,FOOT\nEssex 2,FOOT\nX Legion,FOOT\n3 \
                 Xhosa,FOOT\nA (6 x 9pdr),GUNS,3\n2x NI,FOOT,,2";
    assert_has(&roster("a.csv", names), &["8 units"]);
}

#[test]
fn a_heading_starts_a_command() {
    let header = "Name,Type,Stands";
    assert_read_as(
        "name,type,stands,brigade\nA,FOOT,10,1st Brigade\nB,FOOT,14,1st Brigade\nC,FOOT,14,2nd \
         Bde\nD,FOOT,14,2nd Bde\nE,GUNS,3,Artillery Reserve",
        &[
            &format!(
                "{header}\n1st Brigade,,24\nA,FOOT,10\nB,FOOT,14\n2nd \
                 Bde,,\nC,FOOT,14\nD,FOOT,14\nArtillery Reserve,,\nE,GUNS,3\n# Source: returns,,"
            ),
            &format!(
                "1st Brigade\n{header},Notes\nA,FOOT,10\nB,FOOT,14\n,,24\n,2nd Bde,28 \
                 stands,Gough\nC,FOOT,14\nD,FOOT,14\n,,28\nArtillery Reserve,,3\nE,GUNS,3"
            ),
        ],
    );
    assert_read_as(
        "type,brigade,division\nFOOT,1st Bde (Gough),1st Div\nHORSE,Cavalry,1st Div\nFOOT,1st \
         Bde,2nd Div\nGUNS,Artillery Reserve,-",
        &["type\n1st Div\n1st Bde (Gough)\nFOOT\nCavalry\nHORSE\n2nd Div\n1st \
           Bde\nFOOT\nArtillery Reserve\nGUNS"],
    );
    assert_read_as(
        "type,wing\nFOOT,Left Wing\nFOOT,Centre\nHORSE,Right Wing",
        &["type\nLeft Wing\nFOOT\nCentre\nFOOT\nRight Wing\nHORSE"],
    );
    assert_read_as("type\nFOOT\nFOOT\nGUNS", &["type\nInfantry\nFOOT\nFOOT\nArtillery\nGUNS"]);
    assert_read_as(
        "type,stands,brigade\nFOOT,9,A\nFOOT,9,A",
        &["type,stands,brigade\n,18,A\nFOOT,9\nFOOT,9"],
    );
}

#[test]
fn any_other_row_is_refused_at_its_cell() {
    for (row, words) in [
        ("Attached to the brigade,,", "start a note with `# `"),
        ("Brigade commander: to be diced,,", "start a note with `# `"),
        ("Source: regimental returns,,", "start a note with `# `"),
        ("Rifle Brigade,,10", "not the sum"),
        ("1st Brigade,,", "two headings"),
        ("Total,FOOT,28", "calls itself a total"),
        (",,,FOOT", "no `type`"),
    ] {
        let list = format!("name,type,stands,notes\n1st Brigade\nA,FOOT,14\n{row}\nB,FOOT,14");
        assert_refused(&list, &["a.csv:4:", words]);
    }
    assert_refused(
        "brigade,type\nA,FOOT\nSource: returns\n,FOOT",
        &["a.csv:3:1", "could be a note"],
    );
    assert_refused("brigade,type\n1st Brigade,FOOT\n1st Bde,FOOT", &["the same brigade"]);
    assert_refused("A,FOOT\nname,type\nB,FOOT", &["a.csv:1:1", "above the header"]);
}

#[test]
fn an_officer_finds_his_command_or_is_refused() {
    let list = |officer: &str| {
        format!(
            "type,wing,division,brigade,regiment,generalship\nFOOT,L,First,Left,74th\nFOOT,L,\
             Second,Right\nFOOT,L,Second,Left\nFOOT,R,Third,Rear\nofficer,{officer},genius"
        )
    };
    assert_read_as(&list("L,Second,Right,"), &[&list("L,,Right,"), &list(",,Right,")]);
    for (officer, words) in [
        (",First,Right,", "no brigade `Right` is in division `First`"),
        ("R,First,,", "no division `First` is in wing `R`"),
        ("R,,Right,", "no brigade `Right` is in wing `R`"),
        ("L,,Left,", "more than one brigade is called `Left`"),
        ("L,First,Left,74th", "here a regiment has none"),
    ] {
        assert_refused(&list(officer), &["a.csv:6:", words]);
    }
}

#[test]
fn two_armies_do_not_become_one() {
    for column in ["Side", "Army", "Faction", "Nation", "Army name"] {
        assert_refused(
            &format!("{column},type\nBritish,FOOT\n,FOOT\nSikh,FOOT"),
            &["a.csv:4:1", "two sides"],
        );
    }
    assert_refused("side,type\nBritish\n,FOOT\nSikh\n,FOOT", &["two sides"]);
    assert_refused("whose,type\nred,FOOT\nblue,FOOT", &["two sides"]);
    for list in [
        "British\nname,type\nA,FOOT\nSikhs\nname,type\nB,FOOT",
        "# British\ntype\nFOOT\n# Sikhs\ntype\nFOOT",
        "type\n# British army\nFOOT\n# Sikh army\nFOOT",
        "brigade,type\nBritish Army\nA,FOOT\nSikh Army\nB,FOOT",
        "name,type\nA,FOOT\nTotal\nname,type\nB,FOOT",
        "type,brigade\nFOOT,A\nFOOT,B\ntype,brigade\nFOOT,A",
        "name,type\nA,FOOT\ntype,points\nFOOT,100",
        "# British\n\n|type|\n|-|\n|FOOT|\n\n# Sikhs\n\n|type|\n|-|\n|FOOT|",
    ] {
        assert_refused(list, &["a second army"]);
    }
    assert_read_as(
        "type\nFOOT\nHORSE",
        &[
            "side,type\nBritish,FOOT\nbritish,HORSE",
            "type\nFOOT\n\ntype\nHORSE",
            "type\nFOOT\n# Page 2\ntype\nHORSE",
        ],
    );
}

#[test]
fn columns_go_by_their_usual_names() {
    let rows = "A,FOOT,1,10,First,Left\nB,FOOT,3,14,First,Right";
    let lists = [
        "Unit,Troop Type,Qty,Bases,Div,Bgde",
        "Unit Name,Unit type,Quantity,No. of bases,Divn.,Bde",
        "Name,Unit,No.,Stands (each),Division name,Brigade",
    ];
    for header in lists {
        assert_read_as(
            &format!("name,type,count,stands,division,brigade\n{rows}"),
            &[&format!("{header}\n{rows}")],
        );
    }
    assert_read_as(
        "name,type\nA,FOOT\nB,HORSE",
        &[
            "No.,Unit,Type\n1,A,FOOT\n2,B,HORSE",
            ",name,type\n0,A,FOOT\n1,B,HORSE",
            "Unit,Class\nA,FOOT\nB,HORSE",
            "name,type,Commander,Raised,Painted,Unit \
             type\nA,FOOT,Gough,1758,yes,Foot\nB,HORSE,Smith,1784,no,Horse",
        ],
    );
}

#[test]
fn a_list_with_other_headings_is_priced_in_full() {
    let price = |header: &str| {
        let desk = desk(
            "a.csv",
            &format!(
                "{header}\n1st Foot,European Infantry,1,10,105\nMadras NI,Sepoy \
                 Infantry,3,14,264\nTotal,,4,52,369"
            ),
        );
        let points = "rules = 'john-company'\n[types.european-infantry]\nunit = \
                      150\n[types.sepoy-infantry]\nunit = 100";
        desk.write("p.toml", points).json("price a.csv --points p.toml")
    };
    assert_eq!(price("Unit,Type,Qty,Bases,Pts")[0]["total"], 450.0);
    assert_eq!(price("Unit,Type,Qty,Bases,Pts"), price("name,type,count,stands,points"));
}

#[test]
fn an_unknown_column_that_could_change_the_army_is_refused() {
    for (column, one, other, words) in [
        ("Strength", "10", "14", "`stands`"),
        ("Elan", "12", "15", "holds numbers"),
        ("Armed with", "rifle", "musket", "words for `weapon`"),
        ("Drawn up", "line", "column", "words for `formation`"),
        ("Include", "yes", "no", "yes or no"),
        ("Parent", "1st Brigade", "2nd Brigade", "holds commands"),
        ("Quality", "raw", "veteran", "speaks of play"),
        ("No.", "74", "78", "may number the rows"),
        ("No.", "1", "2", "may number the rows"),
    ] {
        assert_refused(
            &format!("type,{column}\nFOOT,{one}\nFOOT,{other}"),
            &["a.csv:1:6", words, "`notes`"],
        );
    }
    assert_refused("type,stands,bases\nFOOT,,12", &["two `stands` columns"]);
}

#[test]
fn a_markdown_table_is_a_list() {
    let wanted =
        roster("a.csv", "name,type,stands,brigade\nA,FOOT,10,1st Brigade\n,HORSE,6,2nd Brigade");
    for list in [
        "| Name | Type | Stands | Bde |\n|---|---|---|---|\n| A | FOOT | 10 | 1st Brigade |\n| | \
         HORSE | 6 | 2nd Brigade |",
        "Name | Type | Stands\n:-- | :-: | --:\n**1st Brigade** | |\n*A* | `FOOT` | 10\n2nd \
         Brigade\n | HORSE | 6",
        "# My army\n\nIt has \"two brigades, of one type.\n\n## 1st Brigade\n\n| **Unit** | Type \
         | Bases |\n|-|-|-|\n| A | FOOT | 10 |\n<!--\n| B | FOOT | 10 |\n-->\n\n## 2nd \
         Brigade\n\nLed by Gough\n\n| Type | Bases |\n|-|-|\n| HORSE | 6 |\n\nSource: returns.",
    ] {
        for name in ["a.md", "a.txt"] {
            assert_eq!(roster(name, list), wanted, "{list}");
        }
    }
}

#[test]
fn one_army_may_be_of_several_nations() {
    let list = "type,nation\neuropean-infantry,British\nsepoy-infantry,Indian\nrocketeers,British";
    assert_has(&Desk::new().write("a.csv", list).run("check a.csv"), &["3 units"]);
}
