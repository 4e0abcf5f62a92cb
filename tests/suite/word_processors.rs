//! Files and arguments as Notepad and word processors leave them.

use crate::support::*;

const EXPERIMENT: &str = r#"rules = "house.toml"
title = "Café"
[red]
type = "lancers"
stands = "2d6-1"
[blue]
type = "native-infantry"
[sweep]
"blue.stands" = { add = "-1..1" }
"#;

const HOUSE: &str = r#"extends = "john-company"
types.lancers.like = "european-light-cavalry"
[confrontation.modifiers.lances]
value = -2
when = "own is european-light-cavalry and own.charging"
"#;

const POINTS: &str = r#"rules = "john-company"
[types.fanatics]
unit = 80
resolve = "-10%"
"#;

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

fn curled(text: &str, pair: [&str; 2]) -> String {
    let mut parts = text.split('"');
    let first = parts.next().unwrap().to_owned();
    parts.zip(pair.iter().cycle()).fold(first, |text, (part, quote)| text + quote + part)
}

fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let word = curled(text, ["“", "”"]).replace("..", "…").replace(" = ", "\u{a0}= ");
    vec![
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("UTF-16 LE", utf_16(text, u16::to_le_bytes)),
        ("UTF-16 BE", utf_16(text, u16::to_be_bytes)),
        ("Word, in Windows-1252", encoding_rs::WINDOWS_1252.encode(&word).0.into()),
        ("Word, in UTF-8", word.into()),
        ("single quotes", curled(text, ["‘", "’"]).into()),
        ("one quote of each pair", curled(text, ["“", "\""]).into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("en dashes", text.replace('-', "–").into()),
        ("minus signs", text.replace("-1", "−1").replace("-2", "−2").into()),
        ("capitals", text.replace("d6", "D6").replace("own", "Own").replace("john", "John").into()),
    ]
}

#[test]
fn experiments_and_house_rules_play_the_same_however_they_are_saved() {
    let desk = Desk::new();
    desk.write("a.toml", EXPERIMENT).write("house.toml", HOUSE);
    let told = || desk.run("replay a.toml --cell 0 --set range=4");
    let wanted = told();
    assert_has(&wanted, &["Café", "-2 lances"]);
    for ((how, experiment), (_, house)) in savings(EXPERIMENT).into_iter().zip(savings(HOUSE)) {
        desk.write("a.toml", experiment).write("house.toml", house);
        assert_eq!(told(), wanted, "{how}");
    }
}

#[test]
fn a_points_file_gives_the_same_price_however_it_is_saved() {
    let desk = Desk::new();
    desk.write("list.csv", "type,count\nfanatics,2\n");
    for (how, points) in savings(POINTS) {
        let bill = desk.write("points.toml", points).json("price list.csv --points points.toml");
        assert_eq!(bill[0]["total"], 160.0, "{how}");
    }
}

#[test]
fn arguments_pasted_from_a_document_mean_what_was_typed() {
    let fight = "rules = 'mutiny'\nred.type = 'ghazi'\nblue.type = 'ghazi'\nmethod = 'sample'";
    let score = |word: &str| {
        let experiment = sandtable::Experiment::parse(fight, &["trials=300", word]);
        experiment.map(|own| format!("{:?}", own.run().unwrap().odds().next().unwrap()))
    };
    for (pasted, typed) in [
        ("red.stands=“2D6”", "red.stands=2d6"),
        ("“red.stands=3”", "red.stands=3"),
        ("'red.stands=3'", "red.stands=3"),
        ("red.stands=\u{a0}3\u{200b}", "red.stands=3"),
        ("red.morale={\u{a0}add = –1 }", "red.morale={ add = -1 }"),
    ] {
        assert_eq!(score(pasted).unwrap(), score(typed).unwrap(), "{pasted}");
    }
    let joined = score("red.name=A\u{a0}red.stands=3").unwrap_err().to_string();
    assert_has(&joined, &["no-break space has joined two arguments"]);
}

#[test]
fn what_cannot_be_mended_is_named() {
    let sound = "rules = 'john-company'\nred.type = 'fanatics'\nblue.type = 'fanatics'\n";
    for (text, words) in [
        (format!("{sound}title = “The “best” fight”"), &["a.toml:4:", "curled the quotes"][..]),
        (
            format!("{sound}'rulebook.confrontation.modifiers.heavy–cavalry' = 1"),
            &["a.toml:4:", "dash"],
        ),
        (format!("```toml\n{sound}```"), &["a.toml:1:", "backticks"]),
        (r#"rules = "club\mine.toml""#.into(), &["a.toml:1:", "backslash"]),
        (r#"rules = "club\new.toml""#.into(), &["a.toml:1:", "backslash"]),
        (r"{\rtf1\ansi rules = 'mutiny'\par}".into(), &["a.toml", "RTF", "plain text"]),
        ("PK\u{3}\u{4}word/document.xml".into(), &["a.toml", "docx", "plain text"]),
    ] {
        Desk::new().write("a.toml", &text as &String).refuses("check a.toml", words);
    }
}
