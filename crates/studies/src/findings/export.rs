//! Tables as text for other programs. Whatever a user wrote stays text in each.

use engine::input::words;

use super::Table;

words! {
    /// The languages in which a table can be exported.
    Markup, "format" { Markdown = "markdown", Csv = "csv", Latex = "latex", Bbcode = "bbcode" }
}

impl Markup {
    pub fn title(self) -> &'static str {
        ["Markdown", "CSV", "LaTeX", "BBCode"][self as usize]
    }
}

/// A line break in a name would end its row.
fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    let each = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    each.map(|c| escape(c).unwrap_or_else(|| c.into())).collect()
}

/// Text that Markdown will show as it is, within a line.
pub fn markdown(text: &str) -> String {
    escaped(text, |c| match c {
        // Not every dialect takes a backslash before these.
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        '&' => Some("&amp;".into()),
        _ => "\\`*_[]#|~!$".contains(c).then(|| format!("\\{c}")),
    })
}

/// The same at the start of a line, where a dash or a number could begin a list.
pub fn markdown_line(text: &str) -> String {
    let mut line = markdown(text.trim());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let begins = if digits == 0 { ["-", "+", "="] } else { [". ", ") ", ") "] };
    if begins.iter().any(|mark| line[digits..].starts_with(mark)) {
        line.insert(digits, '\\');
    }
    line
}

fn latex(text: &str) -> String {
    escaped(text, |c| {
        let command = match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!("\\{c}")),
            // After the end of a row these would be read as its options, and dashes would join.
            '[' | ']' | '*' => return Some(format!("{{{c}}}")),
            '\\' => "\\textbackslash{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '−' => "$-$",
            '±' => "$\\pm$",
            '×' => "$\\times$",
            _ => return None,
        };
        Some(command.into())
    })
}

/// Forums agree on no escape, but none reads a tag that has an unseen word joiner in it.
fn bbcode(text: &str) -> String {
    escaped(text, |c| (c == '[').then(|| "[\u{2060}".into()))
}

/// A spreadsheet would run a name such as `=SUM(A1)`. An apostrophe in front keeps it text.
pub fn for_spreadsheet(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@'])
        && text.strip_suffix('%').unwrap_or(text).parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text.into() }
}

impl Table {
    pub fn has_headings(&self) -> bool {
        self.rows.first().is_some_and(|row| row.iter().any(|heading| !heading.is_empty()))
    }

    /// With `source` under it, since it will be read far from its report.
    pub fn credited(&self, source: &str) -> Self {
        Self { note: format!("{} {source}", self.note).trim().into(), ..self.clone() }
    }

    /// CSV has no room for the caption or the note.
    pub fn export(&self, markup: Markup) -> String {
        let columns = self.rows.first().map_or(0, Vec::len);
        let sides =
            |left, right| (0..columns).map(move |at| if at < self.words { left } else { right });
        let rows = &self.rows[usize::from(markup != Markup::Markdown && !self.has_headings())
            .min(self.rows.len())..];
        let lines = |cell: &dyn Fn(&str) -> String, [start, between, end]: [&str; 3]| {
            let cells =
                |row: &Vec<String>| row.iter().map(|text| cell(text.trim())).collect::<Vec<_>>();
            rows.iter()
                .map(|row| format!("{start}{}{end}", cells(row).join(between)))
                .collect::<Vec<_>>()
        };
        let (body, prose): (String, fn(&str) -> String) = match markup {
            Markup::Csv => return csv(rows),
            Markup::Markdown => {
                let mut lines = lines(&markdown, ["| ", " | ", " |"]);
                lines.insert(lines.len().min(1), sides("|---", "|--:").collect::<String>() + "|");
                (lines.join("\n"), markdown_line)
            }
            Markup::Latex => {
                let mut lines = lines(&latex, ["", " & ", " \\\\"]);
                if self.has_headings() {
                    lines.insert(1, "\\hline".into());
                }
                let (sides, lines) = (sides("l", "r").collect::<String>(), lines.join("\n"));
                (
                    format!(
                        "\\begin{{tabular}}{{{sides}}}\n\\hline\n{lines}\n\\hline\n\\\
                         end{{tabular}}"
                    ),
                    latex,
                )
            }
            Markup::Bbcode => {
                let mut lines = lines(&bbcode, ["[tr][td]", "[/td][td]", "[/td][/tr]"]);
                if self.has_headings() {
                    lines[0] = lines[0].replace("[td]", "[td][b]").replace("[/td]", "[/b][/td]");
                }
                (format!("[table]\n{}\n[/table]", lines.join("\n")), bbcode)
            }
        };
        let parts = [prose(&self.caption), body, prose(&self.note)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn csv(rows: &[Vec<String>]) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = rows
        .iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|own| for_spreadsheet(own.trim()))));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_looks_like_markup_stays_text_in_every_format() {
        let rows = [["Unit", "Score"], ["=[b]a|b[/b] \\x{&}<i>\n*", "-5%"]];
        let table = Table::new("1. Cost", rows.map(|row| row.map(String::from).to_vec()).to_vec());
        assert_eq!(
            table.export(Markup::Markdown),
            "1\\. Cost\n\n| Unit | Score |\n|---|--:|\n| =\\[b\\]a\\|b\\[/b\\] \
             \\\\x{&amp;}&lt;i&gt; \\* | -5% |\n"
        );
        assert_eq!(table.export(Markup::Csv), "Unit,Score\n\"'=[b]a|b[/b] \\x{&}<i>\n*\",-5%\n");
        assert!(table.export(Markup::Latex).contains(
            "\n={[}b{]}a\\textbar{}b{[}/b{]} \
             \\textbackslash{}x\\{\\&\\}\\textless{}i\\textgreater{} {*} & -5\\% \\\\\n"
        ));
        assert!(
            table
                .export(Markup::Bbcode)
                .contains("[tr][td]=[\u{2060}b]a|b[\u{2060}/b] \\x{&}<i> *[/td][td]-5%[/td][/tr]")
        );
    }
}
