//! Settings that must do what the manual says, in whatever order and letter case they are written.

use crate::support::*;

const BATTLE: &str = "rules = 'john-company'\ntrials = 60\nblue.units = [{ type = \
                      'sepoy-infantry', count = 3 }]\nred.units = [{ type = 'sepoy-infantry', \
                      count = 2 }, { type = 'european-infantry', name = 'Buffs' }]\n";

/// Whether each cell has the very same odds as the first.
fn same_as_first(text: &str, changes: &[&str]) -> Vec<bool> {
    let experiment = sandtable::Experiment::parse(text, changes);
    let results = experiment.unwrap_or_else(|error| panic!("{error}")).run().unwrap();
    let odds: Vec<_> = results.odds().collect();
    odds[1..].iter().map(|own| *own == odds[0]).collect()
}

#[test]
fn the_particular_beats_the_general_in_any_order() {
    for (general, particular) in [
        ("'red.all.resolve' = 15", "'red.european-infantry.resolve' = 20"),
        ("'red.infantry.resolve' = 15", "'red.buffs.resolve' = 20"),
        ("'red.european-infantry.resolve' = 15", "'red.buffs.resolve' = 20"),
        ("'red.officers.generalship' = 'witless'", "'red.commander.generalship' = 'genius'"),
    ] {
        let text = format!(
            "{BATTLE}[variants]\na = {{ {general}, {particular} }}\nb = {{ {particular}, \
             {general} }}\nc = {{ {general} }}"
        );
        assert_eq!(same_as_first(&text, &[]), [true, false], "{general}");
    }
}

#[test]
fn a_study_finds_two_orders_of_one_change_alike() {
    let text = format!(
        "{BATTLE}[study]\nkind = 'effects'\n[study.changes]\na = {{ red.all.resolve = 12, \
         red.buffs.resolve = 20 }}\nb = {{ red.buffs.resolve = 20, red.all.resolve = 12 }}\nc = \
         {{ red.all.resolve = 12 }}"
    );
    let (_, rows) = Desk::new().study(&text, "");
    assert_eq!(rows[0]["effect"], rows[1]["effect"]);
    assert_ne!(rows[0]["effect"], rows[2]["effect"]);
}

#[test]
fn adding_to_all_adds_to_what_each_unit_had() {
    let text = format!(
        "{BATTLE}red.all.resolve = 15\nred.buffs.resolve = 19\n[variants]\nadded = {{ \
         red.all.resolve = {{ add = 1 }} }}\nspelt = {{ red.all.resolve = 16, red.buffs.resolve = \
         20 }}\nlevel = {{ red.all.resolve = 16 }}"
    );
    assert_eq!(same_as_first(&text, &[]), [true, false]);
}

#[test]
fn set_holds_any_axis() {
    let fight = "rules = 'mutiny'\nred = { type = 'ghazi', stands = 3 }\nblue.type = 'ghazi'\n";
    let wanted = odds(fight, "red.stands=4");
    for axis in ["{ add = '-1..1' }", "[2, 5]"] {
        for set in ["red.stands=4", "red.stands={add=1}"] {
            let text = format!("{fight}sweep.'red.stands' = {axis}");
            let results = sandtable::Experiment::parse(&text, &[set]).unwrap().run().unwrap();
            assert_eq!(results.odds().collect::<Vec<_>>(), [&wanted], "{axis} {set}");
        }
    }
}

#[test]
fn a_filter_keeps_all_that_its_range_holds() {
    let desk = Desk::new();
    let text =
        format!("{BATTLE}look.formats = 'svg'\nsweep.'red.break_point' = '0.2..0.6 step 0.15'");
    let (_, rows) = desk.study(&text, "--trials 5");
    let swept: Vec<&str> = rows.iter().map(|row| &*row["red.break_point"]).collect();
    assert_eq!(swept, ["0.2", "0.35", "0.5", "0.6"]);
    let phrases = desk.run("chart out --kind bar --only red.break_point=0.3..0.5 --list");
    assert_has(&phrases, &["This shows 2 cases."]);
}

#[test]
fn a_unit_that_never_arrives_has_no_part_in_the_battle() {
    for side in ["red", "blue"] {
        let added = |turn: u32| {
            format!(
                "{{ '{side}.units' = {{ add = [{{ type = 'sepoy-infantry', count = 3, arrives = \
                 {turn} }}] }} }}"
            )
        };
        let text = format!(
            "{BATTLE}max_turns = 12\n[variants]\nalone = {{}}\nnever = {}\nlast = {}",
            added(13),
            added(12)
        );
        assert_eq!(same_as_first(&text, &[]), [true, false], "{side}");
    }
}

/// Nobody moves, so whoever holds the town at the start wins.
#[test]
fn an_army_keeps_its_objectives_when_sides_swap() {
    let text = format!(
        "{BATTLE}max_turns = 1\nswap_sides = true\nrange = 100\ntable = {{ width = 96, depth = \
         140 }}\nred.doctrine = 'defend'\nobjectives = [{{ x = 48, y = 122, radius = 12, held_by \
         = 'blue' }}]"
    );
    assert_eq!(odds(&text, "").of(sandtable::Outcome::BlueWin).value, 1.0);
}

#[test]
fn no_warning_is_lost_among_many() {
    let units = "{ type = 'sepoy-infantry', resolve = 3 },\n".repeat(30);
    let text = format!(
        "rules = 'john-company'\nred.units = [\n{units}]\nblue.units = [{{ type = 'fanatics' \
         }}]\nblue.cavalry.resolve = 12\nrulebook.events.zeal = 1"
    );
    let (_, warned) = Desk::new().write("a.toml", text).run_both("check a.toml");
    assert_has(
        &warned,
        &["(a.toml:32)", "has no cavalry", "`rulebook.events.zeal` changes nothing"],
    );
    assert_eq!(warned.matches("warning:").count(), 32, "{warned}");
}

#[test]
fn keys_mean_the_same_in_any_letter_case_and_names_keep_theirs() {
    let desk = Desk::new();
    let plain = "rules = 'house.toml'\ntrials = 20\nswap_sides = true\nlook.formats = \
                 'svg'\nred.doctrine.kind = 'flank'\nred.all.resolve = 17\nblue.units = [{ type = \
                 'fanatics' }]\n[[red.units]]\ntype = 'fanatics'\n[[red.units]]\ntype = \
                 'sepoy-infantry'\n[[red.units]]\ntype = 'rocketeers'\n[variants]\nKeen = \
                 {}\nkeen = { 'blue.all.stands' = 5 }\n[sweep]\n'blue.all.resolve' = [14, \
                 15]\n[labels]\n'blue.all.resolve' = 'Nerve'\n[[chart]]\nx = \
                 'blue.all.resolve'\nwords.Nerve = 'Pluck'";
    desk.write(
        "house.toml",
        "extends = 'john-company'\nconfrontation.modifiers.charging.value = 3",
    );
    let (_, wanted) = desk.study(plain, "--set range=20");
    desk.write(
        "house.toml",
        "Extends = 'john-company'\nConfrontation.MODIFIERS.Charging.Value = 3",
    );
    let capitals = [
        ("rules", "Rules"),
        ("true", "True"),
        ("red.doctrine.kind", "Red.Doctrine.KIND"),
        ("blue.all", "Blue.All"),
        ("[[red.units]]\ntype = 's", "[[red.Units]]\nType = 's"),
        ("[variants]", "[VARIANTS]"),
        ("[sweep]", "[Sweep]"),
        ("words", "Words"),
    ];
    let typed = capitals.iter().fold(plain.to_owned(), |text, (a, b)| text.replace(a, b));
    assert_eq!(desk.study(&typed, "--set Range=20").1, wanted);
    assert_eq!([&wanted[0]["variant"], &wanted[2]["variant"]], ["Keen", "keen"]);
    assert_has(&desk.read("out/charts/line.svg"), &["Pluck"]);
    desk.write("a.toml", format!("Trials = 5\n{plain}"));
    desk.refuses("check a.toml", &["a.toml:3:", "`trials` is given twice"]);
}

#[test]
fn a_direction_mark_in_a_name_is_dropped() {
    let text =
        format!("{BATTLE}red.name = \"Gough\\u202e\"\nblue.name = 'Sher\u{2067} Singh\u{200f}'");
    let (said, _) = Desk::new().study(&text, "--trials 5");
    assert_has(&said, &["Red: Gough. Blue: Sher Singh."]);
}

#[test]
fn a_street_has_a_formation_of_its_own() {
    let fight = "rules = 'mutiny'\nground = 'street'\nred.type = 'gurkhas'\nblue.type = 'ghazi'";
    assert_eq!(odds(fight, ""), odds(fight, "red.formation=open-order blue.formation=open-order"));
    Desk::new()
        .write("a.toml", fight)
        .refuses("run a.toml --set red.formation=line", &["in a street"]);
}

#[test]
fn auto_samples_a_fight_of_few_states_and_much_work() {
    let fight = "rules = 'le-kriegspiel'\ntrials = 100\nrange = 25\nred = { type = \
                 'line-infantry', figures = 20 }\nblue = { type = 'line-infantry', figures = 20, \
                 stance = 'charge' }";
    assert_eq!(odds(fight, "").trials(), Some(100));
}

#[test]
fn a_study_of_every_modifier_keeps_to_the_limit_on_changes() {
    let modifiers: String =
        (0..340).map(|n| format!("m{n} = {{ value = 1, when = 'always' }}\n")).collect();
    let text =
        "rules = 'house.toml'\nred.type = 'ghazi'\nblue.type = 'ghazi'\n[study]\nkind = 'effects'";
    let desk = Desk::new();
    desk.write("house.toml", format!("extends = 'mutiny'\n[melee.modifiers]\n{modifiers}"));
    desk.write("a.toml", text).refuses("run a.toml", &["a.toml:4:", "the most is 1,000"]);
}
