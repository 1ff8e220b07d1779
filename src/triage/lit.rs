//! A finding as a test for LLVM's `lit`, which fails while the compiler has the fault.
//!
//! Nobody knows yet what the mended compiler will print, so the test asks that it not print the wrong function.

use crate::finding::Record;

/// `command` reads the input on its standard input.
pub(super) fn test(record: &Record, command: &str) -> String {
    let command = command.replace('%', "%%").replace('\n', " ");
    let mut lines = vec![format!("; RUN: {command} < %s > %t")];
    let wrong = wrong_function(record);
    if !wrong.is_empty() {
        lines.push("; RUN: not FileCheck %s --check-prefix=WRONG < %t".into());
    }
    lines.push(format!("\n; {}\n", record.headline().replace(':', ",")));
    lines.extend(wrong.iter().enumerate().map(|(index, line)| match index {
        0 => format!("; WRONG{{LITERAL}}: {line}"),
        _ if line.is_empty() => "; WRONG-EMPTY:".to_owned(),
        _ => format!("; WRONG-NEXT{{LITERAL}}: {line}"),
    }));
    format!("{}\n\n{}", lines.join("\n").trim_end(), record.input)
}

/// The lines of the output from the function's first to its last.
fn wrong_function(record: &Record) -> Vec<&str> {
    let lines: Vec<&str> = record.evidence.output.lines().collect();
    let span = lines.get(record.evidence.output_lines.clone()).unwrap_or_default();
    span.iter().map(|line| line.trim()).collect()
}
