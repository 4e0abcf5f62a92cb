//! `chart`, `report` and `table`, which show stored results.

use crate::support::*;

const NAME: &str = "</pre><b>[b]&*";

fn desk_with_a_run() -> Desk {
    let desk = Desk::new();
    let text = format!(
        "title = '{NAME}'\nrules = 'john-company'\ntrials = 300\nmethod = 'sample'\nlook.formats \
         = 'svg'\nred.type = 'sepoy-infantry'\nblue.type = 'native-infantry'\nlabels.line = \
         '{NAME}'\n[sweep]\n'red.resolve' = '14..17'\n'red.formation' = ['line', 'column']\nrange \
         = [6, 12]"
    );
    desk.write("a.toml", text).run("run a.toml --out out");
    desk
}

#[test]
fn charts_are_drawn_again_from_the_results_alone() {
    let desk = desk_with_a_run();
    let asked = "[[chart]]\nkind = 'bar'\nx = 'range'\nseries = 'red.formation'\nvalue = \
                 'turns'\nonly.'red.resolve' = [15, 16]";
    desk.write("b.toml", format!("{}\n{asked}", desk.read("a.toml"))).run("run b.toml --out asked");
    let first = desk.contents("out");
    for name in ["a.toml", "b.toml", "out/charts/line.svg", "out/report.html"] {
        std::fs::remove_file(desk.path(name)).unwrap();
    }
    desk.run("chart out");
    desk.run("report out");
    assert!(desk.contents("out") == first);
    desk.run(
        "chart out --kind bar --x range --series red.formation --value turns --only \
         red.resolve=15..16",
    );
    assert_eq!(desk.read("out/figures/bar.svg"), desk.read("asked/charts/bar.svg"));
}

#[test]
fn a_filter_keeps_the_cells_that_it_names() {
    let desk = desk_with_a_run();
    desk.run(
        "chart out --kind bar --x range --only red.resolve=16 --only red.formation=column --out \
         one.svg",
    );
    let drawn = desk.read("one.svg");
    let rows = csv_rows(desk.path("out/results.csv"));
    for row in
        rows.iter().filter(|row| row["red.resolve"] == "16" && row["red.formation"] == "column")
    {
        let score = 100.0 * number(row, "red_score");
        assert!(
            [format!("{score:.0}%"), format!("{score:.1}%")].iter().any(|own| drawn.contains(own))
        );
    }
    assert_has(&drawn, &["Resolve: 16"]);
}

#[test]
fn a_figures_file_draws_from_several_runs_at_the_size_asked() {
    let desk = desk_with_a_run();
    desk.run("run ~/experiments/volleys.toml --out volleys");
    let figures = "[look]\nwidth = 127\ndpi = 100\nformats = ['svg', 'png', 'pdf']\nwords.Red = \
                   'Clive'\n[[chart]]\nrun = '../out'\nname = 'One'\nx = 'red.resolve'\ntitle = \
                   'Un'\nx_label = 'Moral'\nnote = 'Source'\n[[chart]]\nrun = '../volleys'\nname \
                   = 'two'\ntheme = 'print'\nformats = 'png'";
    desk.write("article/figures.toml", figures).run("chart --spec article/figures.toml");
    assert_eq!(desk.files("article/figures"), ["one.pdf", "one.png", "one.svg", "two.png"]);
    let one = desk.read("article/figures/one.svg");
    assert_has(&one, &["127mm", "Un", "Moral", "Source", "Clive"]);
    assert!(!one.contains("Rules:"));
    // Five inches. A PNG has its width in bytes 16 to 19.
    assert_eq!(
        std::fs::read(desk.path("article/figures/two.png")).unwrap()[16..20],
        500u32.to_be_bytes()
    );
}

#[test]
fn a_bad_request_names_its_place_and_cause() {
    let desk = desk_with_a_run();
    for (flags, words) in [
        ("--x red.resolv", "did you mean `red.resolve`"),
        ("--only range=7", "`7`"),
        ("--only range", "no `=`"),
        ("--theme sepia", "print"),
        ("--width 5", "from 60"),
        ("--from lien", "`line`"),
        ("--x range --series range", "twice"),
        ("--out one.pdf", "--from: line, heatmap"),
        ("--from line --top 2", "no rows"),
    ] {
        desk.refuses(&format!("chart out {flags}"), &[words]);
    }
    desk.write("f.toml", "[[chart]]\nrun = 'out'\ntitel = 'x'\n[[chart]]\nrun = 'gone'");
    desk.refuses("chart --spec f.toml", &["f.toml:3", "`title`", "no such folder"]);
    assert_has(&desk.run_both("chart out --word Redd=x").1, &["no chart has the words `Redd`"]);
    desk.write("mine.md", "my article").refuses("report out --out mine.md", &["is no report"]);
}

#[test]
fn the_report_has_its_parts_in_order_and_names_stay_text() {
    let desk = desk_with_a_run();
    desk.run("report out out --out both");
    let page = desk.read("out/report.html");
    let parts = ["Findings", "Charts", "Tables", "Assumptions", "To reproduce it"];
    assert!(parts.map(|part| page.find(&format!(">{part}</h2>")).unwrap()).is_sorted());
    for page in [page, desk.read("both/report.html")] {
        assert!(
            !page.contains("<b>")
                && !page.contains("http")
                && page.contains("&lt;/pre&gt;&lt;b&gt;")
        );
    }
    let markdown = desk.read("both/report.md");
    assert_has(
        &markdown,
        &["## &lt;/pre&gt;&lt;b&gt;\\[b\\]&amp;\\*", "](report-figures/2-line.png)"],
    );
    assert!(desk.path("both/report-figures/2-line.png").is_file());
    let forum = desk.run("table out --format bbcode");
    assert!(
        !forum.contains(NAME)
            && forum.contains("300 engagements")
            && forum.contains("assumed values")
    );
}

#[test]
fn a_table_has_the_figures_of_the_results() {
    let desk = desk_with_a_run();
    // The second table is for a range of 12, and its last cell is the run's last.
    let score = number(csv_rows(desk.path("out/results.csv")).last().unwrap(), "red_score");
    let table = desk.run("table out --format csv --number 2");
    assert!(
        table.starts_with("Range (inches): 12,")
            && table.ends_with(&format!(",{:.1}%\n", 100.0 * score))
    );
}

#[cfg(unix)]
#[test]
fn the_command_in_the_report_reproduces_it() {
    let desk = desk_with_a_run();
    desk.succeeds(
        "sandtable run a.toml --out first --set trials=9 --precision 0.1 --seed 4 --set \
         \"red.name=Clive's; 1st\"",
    );
    let report: serde_json::Value = serde_json::from_str(&desk.read("first/report.json")).unwrap();
    desk.succeeds(report["command"].as_str().unwrap());
    assert!(desk.contents("results/a") == desk.contents("first"));
}

const READER: &str = r#"<script>addEventListener("load", () => {
const drawn = [...document.images].filter((image) => image.naturalWidth > 0).length;
const fits = document.documentElement.scrollWidth <= innerWidth;
document.title = `${drawn} charts; fits ${fits}; ${errors.length} errors; ` +
    `${performance.getEntriesByType("resource").length} requests; ` +
    `${document.querySelectorAll("b").length} bold`;
});</script>"#;

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn the_report_works_in_chromium_at_any_width() {
    let desk = desk_with_a_run();
    for width in [500, 1280] {
        let seen = desk.browse("out/report.html", READER, width);
        assert_has(&seen, &["<title>2 charts; fits true; 0 errors; 0 requests; 0 bold</title>"]);
    }
}
