//! The replay page and the map.

use crate::support::*;

const NAME: &str = "</script><b>&amp;";

fn desk_with_a_page() -> Desk {
    let desk = Desk::new();
    let text = format!(
        "title = '{NAME}'\nrules = 'john-company'\nterrain = 'random'\nred.units = [{{ type = \
         'sepoy-infantry', name = '{NAME}', count = 3 }}]\nblue.units = [{{ type = \
         'native-infantry', count = 4 }}]"
    );
    desk.write("a.toml", text).run("replay a.toml --html page.html --svg map.svg --turn 1");
    desk
}

#[test]
fn names_stay_text_and_the_page_needs_nothing_else() {
    let desk = desk_with_a_page();
    for text in [desk.read("page.html"), desk.read("map.svg")] {
        assert!(!text.contains("<b>") && text.contains("&lt;/script&gt;&lt;b&gt;&amp;amp;"));
        assert!(!text.replace("http://www.w3.org/2000/svg", "").contains("http"));
    }
    assert!(resvg::usvg::Tree::from_str(&desk.read("map.svg"), &Default::default()).is_ok());
}

/// A battle for the ford, by red units of these names.
fn desk_with_a_battle(names: &[&str]) -> Desk {
    let unit = |name| format!("[[red.units]]\ntype = 'sepoy-infantry'\nname = '{name}'\n");
    let battle = "rules = 'john-company'\nblue.units = [{ type = 'native-infantry', count = 4 \
                  }]\ntable = { width = 96, depth = 72 }\nobjectives = [{ name = 'The ford', x = \
                  30, y = 20, radius = 5 }]\n";
    let desk = Desk::new();
    desk.write("a.toml", battle.to_owned() + &names.iter().map(unit).collect::<String>());
    desk
}

#[test]
fn a_map_is_a_pdf_if_its_name_says_so() {
    let desk = desk_with_a_battle(&["Guards"]);
    desk.run("replay a.toml --svg map.PDF");
    let pdf = String::from_utf8_lossy(&std::fs::read(desk.path("map.PDF")).unwrap()).into_owned();
    // 190.5 mm is 7.5 inches.
    assert!(pdf.starts_with("%PDF-") && pdf.contains("/MediaBox[0 0 540 "));
    desk.refuses("replay a.toml --svg map.jpg", &["map.jpg", ".svg, .png or .pdf"]);
}

#[test]
fn a_map_takes_a_charts_look_and_names_the_ground() {
    let desk = desk_with_a_battle(&["Guards"]);
    let wood = "terrain = [{ kind = 'wood', name = 'Bell Copse', x = 50, y = 36, width = 4 }]\n";
    desk.write("a.toml", wood.to_owned() + &desk.read("a.toml"));
    desk.run(
        "replay a.toml --map m --formats svg,pdf --width 120 --theme print --word Guards=Foot",
    );
    let map = desk.read("m.svg");
    assert_has(&map, &[r#"width="120mm""#, ">Bell Copse</text>", ">Foot ("]);
    let mut colours = map.split("=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert!(colours.all(|hex| hex == hex[..hex.len() / 3].repeat(3)), "{map}");
    assert!(desk.path("m.pdf").exists() && !desk.path("m.png").exists());
}

#[test]
fn a_right_to_left_name_is_closed_before_its_figures() {
    let desk = desk_with_a_battle(&["משמר"]);
    desk.run("replay a.toml --html page.html --svg map.svg --turn 0");
    for text in [desk.read("page.html"), desk.read("map.svg")] {
        assert_has(&text, &[">The ford</text>", ">משמר\u{200e} ("]);
        assert_eq!(text.matches("משמר").count(), text.matches("משמר\u{200e}").count());
    }
}

#[test]
#[ignore = "needs poppler-utils, fonts-noto-core and fonts-wqy-microhei; .ci/run installs them"]
fn poppler_reads_every_name_from_a_map() {
    let names = ["Rifles", "騎兵", "पलटन", "Казаки"];
    let desk = desk_with_a_battle(&names);
    desk.run("replay a.toml --svg map.pdf --turn 0");
    let mut reader = std::process::Command::new("pdftotext");
    let text = reader.arg(desk.path("map.pdf")).arg("-").output().unwrap().stdout;
    assert_has(&String::from_utf8(text).unwrap(), &[&names[..], &["The ford"]].concat());
}

/// Works the controls as a reader would, and leaves what it saw in the title.
const READER: &str = r#"<script>
const visible = () => [...document.querySelectorAll(".turn")]
    .filter((part) => getComputedStyle(part).display !== "none");
const seen = [];
const look = () => seen.push(
    visible().map((part) => part.tagName.toLowerCase() + part.dataset.turn).join("+"));
look();
document.getElementById("next").click();
look();
document.getElementById("turn").value = 3;
document.getElementById("turn").dispatchEvent(new Event("input"));
look();
document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
look();
document.title = `saw ${seen.join(" ")}; ${errors.length} errors; ` +
    `${performance.getEntriesByType("resource").length} requests; ` +
    `${document.querySelectorAll("b").length} bold`;
</script>"#;

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn the_page_works_in_chromium() {
    let expected = "<title>saw g0+section0 g1+section1 g3+section3 g2+section2; 0 errors; 0 \
                    requests; 0 bold</title>";
    assert_has(&desk_with_a_page().browse("page.html", READER, 1280), &[expected]);
}
