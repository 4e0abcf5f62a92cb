//! A mistake gets its line, its cause and some advice.

use super::*;

#[test]
fn each_mistake_is_named_at_its_line() {
    for (text, line, words) in [
        ("result thre", 2, "did you mean `three`?"),
        ("x = 1|result x-1", 3, "spaces round the minus: x - 1"),
        ("result stands", 2, "`own.stands` or `enemy.stands`"),
        ("enemy loses own.stands / 2", 2, "may be a fraction"),
        ("x = 1|repeat 2 times:| enemy loses x| x = x / 2", 4, "may be a fraction"),
        ("result 9 - three / 2 rounded down", 2, "not clear"),
        ("x = roll 3 dice|result x + 1", 3, "`total of x`"),
        ("x = roll 3d6|result count 6 in x", 3, "`roll 3d6` is a total"),
        ("result roll 3 dice needing 4", 2, "`4 or more`"),
        ("result roll 2d6 needing 7+", 2, "each die needs this, or their total"),
        ("result roll 6 dice needing 5+ - 1", 2, "changes each die, or the successes"),
        ("result 6-4", 2, "both sides of the minus"),
        ("result three + 1 if half > 1", 2, "`a + (b if …)`"),
        ("result three is 1 or 2", 2, "`x is … or x is 2`"),
        ("procedure it gives one move:| result one", 1, "with hyphens"),
        ("result swing", 2, "write `roll swing`"),
        ("if three: result 1|result 0", 2, "compare it"),
        ("if three > 2| result 1", 2, "needs a colon"),
        ("if three > 2:|result 1", 2, "nothing is indented"),
        ("x = 1|  result x", 3, "does not line up"),
        ("if three > 2: x = 1|result x", 3, "may have no value"),
        ("hits = 2|hit = hits - 1|result hits", 3, "did you mean `hits`?"),
        ("if three > 2: result 1", 1, "can end without a result"),
        ("result 1|result 2", 3, "never reach"),
        ("result flees", 2, "`gives flees"),
        ("procedure it gives flees, holds:| result flee", 2, "did you mean `flees`?"),
        ("result it", 2, "calls itself"),
        ("procedure it:| other|procedure other:| result 1", 2, "nothing is done with the result"),
        ("x = 1|repeat until x > 3: enemy loses 0|result x", 3, "cannot end"),
        ("own.stands = 2", 2, "`enemy loses 2`"),
        ("dice = 2", 2, "a word of the language"),
        ("reslut 1", 2, "did you mean `result`?"),
        ("result (1 + 2", 2, "not closed"),
        ("result 2 x 3", 2, "to multiply, write *"),
        ("say \"{roll d6}\"|result 1", 2, "cannot throw dice"),
        ("result look up fire row d6", 2, "several columns"),
    ] {
        let Err(fault) = compiled(text) else { panic!("{text} is accepted") };
        let said = engine::input::Error::from(fault).to_string();
        assert!(said.contains(words) && said.contains(&format!("test:{line}:")), "{text}\n{said}");
    }
}

#[test]
fn what_goes_wrong_in_play_is_named_at_its_line() {
    for (text, line, words) in [
        ("x = 1|repeat until roll d6 > 6: x = 1 - x|result x", 3, "does not end"),
        ("x = roll d6 - 1|result 6 / x rounded down", 3, "divides by zero"),
        ("x = 2|repeat 9 times: x = x * x|result x", 3, "thousand million"),
        ("result roll 2000 dice needing 6+", 2, "2000 dice"),
        ("shuffle deck = 1 of 5|result draw from deck + draw from deck", 3, "run out"),
    ] {
        let Err(Obstacle::Fault(fault)) = solved(&compiled(text).unwrap(), 2_000_000) else {
            panic!("{text} has no fault");
        };
        let said = engine::input::Error::from(fault).to_string();
        assert!(said.contains(words) && said.contains(&format!("test:{line}:")), "{text}\n{said}");
    }
}

#[test]
fn too_much_work_is_given_up_at_its_line() {
    let program = compiled("x = 1|result x + total of highest 30 of roll 60 d20").unwrap();
    let Err(Obstacle::TooBig(fault)) = solved(&program, 20_000) else { panic!("it is solved") };
    assert!(engine::input::Error::from(fault).to_string().contains("test:3:"));
}

#[test]
fn no_depth_or_length_brings_it_down() {
    let chain: String =
        (0..40).map(|n| format!("|procedure p{n}:| result p{0} + p{0}", n + 1)).collect();
    for text in [
        format!("result {}1", "(".repeat(300)),
        format!("result {}1", "not ".repeat(300)),
        format!("result {}d6", "roll ".repeat(35)),
        format!("result 1{}", " + 1".repeat(5000)),
        format!("{}result 1", "if true: ".repeat(100)),
        format!("procedure it:| result p0{chain}|procedure p40:| result 1"),
    ] {
        assert!(compiled(&text).is_err(), "{text}");
    }
}
