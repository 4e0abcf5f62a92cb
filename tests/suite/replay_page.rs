//! The replay page and the map.

use crate::support::*;

const NAME: &str = "</script><b>&amp;";

fn desk_with_a_page() -> Desk {
    let desk = Desk::new();
    let text = format!(
        "title = '{NAME}'\nrules = 'john-company'\nterrain = 'random'\nred.units = [{{ type = 'sepoy-infantry', name = '{NAME}', count = 3 }}]\nblue.units = [{{ type = 'native-infantry', count = 4 }}]"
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
    assert!(
        resvg::usvg::Tree::from_str(
            &desk.read("map.svg"),
            &Default::default(),
            &Default::default()
        )
        .is_ok()
    );
}

/// Works the controls as a reader would, and leaves what it saw in the title.
const READER: &str = r#"<script>
const visible = () => [...document.querySelectorAll(".turn")].filter((part) => getComputedStyle(part).display !== "none");
const seen = [];
const look = () => seen.push(visible().map((part) => part.tagName.toLowerCase() + part.dataset.turn).join("+"));
look();
document.getElementById("next").click();
look();
document.getElementById("turn").value = 3;
document.getElementById("turn").dispatchEvent(new Event("input"));
look();
document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
look();
document.title = `saw ${seen.join(" ")}; ${errors.length} errors; ${performance.getEntriesByType("resource").length} requests; ${document.querySelectorAll("b").length} bold`;
</script>"#;

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn the_page_works_in_chromium() {
    let expected = "<title>saw g0+section0 g1+section1 g3+section3 g2+section2; 0 errors; 0 requests; 0 bold</title>";
    assert_has(&desk_with_a_page().browse("page.html", READER, 1280), &[expected]);
}
