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
</script></body>"#;

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn the_page_works_in_chromium() {
    let desk = desk_with_a_page();
    let watch = "<head><script>const errors = []; addEventListener('error', (error) => errors.push(error));</script>";
    desk.write(
        "page.html",
        desk.read("page.html").replace("<head>", watch).replace("</body>", READER),
    );
    let mut chromium =
        std::process::Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&desk.path("page.html").metadata().unwrap()) == 0 {
        // Chromium will not start as root otherwise.
        chromium.arg("--no-sandbox");
    }
    let output = chromium
        .arg(format!("--user-data-dir={}", desk.path("profile").display()))
        .arg(desk.path("page.html"))
        .output()
        .unwrap();
    let expected = "<title>saw g0+section0 g1+section1 g3+section3 g2+section2; 0 errors; 0 requests; 0 bold</title>";
    assert_has(&String::from_utf8_lossy(&output.stdout), &[expected]);
}
