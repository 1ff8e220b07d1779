//! Edits in the middle of functions that have too many paths to try.

use ldst_validator::{Budget, Options, Subject, Validator};
use std::fmt::Write;

/// Branches on either side of an edit. Each doubles the number of paths.
const DIAMONDS: usize = 12;

/// A right edit, and the change to its target that makes it wrong. `{}` stands for the first text or the second.
struct Case {
    name: &'static str,
    /// Blocks that start at `middle` and go on to `after`, with the result in `%r`.
    source: &'static str,
    target: &'static str,
    right: &'static str,
    wrong: &'static str,
}

const CASES: &[Case] = &[
    Case {
        name: "a phi keeps its operands",
        source: "br i1 %c, label %a, label %j \n a: br label %j \n j: %r = phi i32 [1, %a], [%x, %middle]",
        target: "br i1 %c, label %a, label %j \n a: br label %j \n j: %r = phi i32 [{}, %a], [%x, %middle]",
        right: "1",
        wrong: "2",
    },
    Case {
        name: "a load is reused past a branch that writes other bytes",
        source: "%v = load i32, ptr %p \n %q = getelementptr i8, ptr %p, i64 4 \n br i1 %c, label %a, label %j
                 a: store i32 0, ptr %q \n br label %j \n j: %r = load i32, ptr %p \n %w = load i32, ptr %q",
        target: "%q = getelementptr i8, ptr %p, i64 4 \n %r = load i32, ptr {} \n br i1 %c, label %a, label %j
                 a: store i32 0, ptr %q \n br label %j \n j:",
        right: "%p",
        wrong: "%q",
    },
    Case {
        name: "a load after a join becomes a phi",
        source: "%v = load i32, ptr %p \n br i1 %c, label %a, label %j \n a: store i32 %x, ptr %p \n br label %j
                 j: %r = load i32, ptr %p",
        target: "%v = load i32, ptr %p \n br i1 %c, label %a, label %j \n a: store i32 %x, ptr %p \n br label %j
                 j: %r = phi i32 [{}, %a], [%v, %middle]",
        right: "%x",
        wrong: "%v",
    },
    Case {
        name: "a variable moves into a register round a loop",
        source: "%s = alloca i32 \n store i32 0, ptr %s \n br label %l \n l: %i = load i32, ptr %s
                 %r = add i32 %i, 3 \n store i32 %r, ptr %s \n %go = call i1 @more() \n br i1 %go, label %l, label %j
                 j:",
        target: "br label %l \n l: %i = phi i32 [0, %middle], [{}, %l] \n %r = add i32 %i, 3
                 %go = call i1 @more() \n br i1 %go, label %l, label %j \n j:",
        right: "%r",
        wrong: "3",
    },
    Case {
        name: "a load is hoisted out of a loop that calls",
        source: "br label %l \n l: %r = load i32, ptr %own \n %t = load i32, ptr %p \n call void @use(i32 %t)
                 %go = call i1 @more() \n br i1 %go, label %l, label %j \n j:",
        target: "%r = load i32, ptr %own \n %h = load i32, ptr %p \n br label %l \n l: %t = load i32, ptr %p
                 call void @use(i32 {}) \n %go = call i1 @more() \n br i1 %go, label %l, label %j \n j:",
        right: "%t",
        wrong: "%h",
    },
    Case {
        name: "a store is dropped that is overwritten after a join",
        source: "store i32 1, ptr %own \n br i1 %c, label %a, label %j \n a: call void @use(i32 0) \n br label %j
                 j: %r = load i32, ptr %p \n store i32 2, ptr %own",
        target: "br i1 %c, label %a, label %j \n a: call void @use(i32 0) \n br label %j
                 j: %r = load i32, ptr %p \n {}",
        right: "store i32 2, ptr %own",
        wrong: "",
    },
    Case {
        name: "a flag rests on the range of a phi",
        source: "br i1 %c, label %a, label %j \n a: br label %j \n j: %k = phi i32 [5, %a], [200, %middle]
                 %r = shl i32 %k, 24",
        target: "br i1 %c, label %a, label %j \n a: br label %j \n j: %k = phi i32 [5, %a], [200, %middle]
                 %r = shl {} i32 %k, 24",
        right: "nuw",
        wrong: "nsw",
    },
    Case {
        name: "a branch on a phi is threaded",
        source: "br i1 %c, label %a, label %j \n a: br label %j \n j: %k = phi i1 [true, %a], [false, %middle]
                 br i1 %k, label %b, label %m \n b: call void @use(i32 1) \n br label %m \n m: %r = add i32 %x, 1",
        target: "br i1 %c, {} \n b: call void @use(i32 1) \n br label %m \n m: %r = add i32 %x, 1",
        right: "label %b, label %m",
        wrong: "label %m, label %b",
    },
    Case {
        name: "a load gains a type that a store before the join does not have",
        source: "br i1 %c, label %a, label %j \n a: store i32 1, ptr %p, !tbaa !1 \n br label %j
                 j: %r = load i32, ptr %p",
        target: "br i1 %c, label %a, label %j \n a: store i32 1, ptr %p, !tbaa !1 \n br label %j
                 j: %r = load i32, ptr %p {}",
        right: "",
        wrong: ", !tbaa !3",
    },
    Case {
        name: "a loop that may run forever stays one",
        source: "br label %l \n l: br i1 %c, label %l, label %j \n j: %r = add i32 %x, 1",
        target: "br label %l \n l: br i1 %c, label %l, label %j {} \n j: %r = add i32 %x, 1",
        right: "",
        wrong: ", !llvm.loop !5",
    },
];

const DECLARATIONS: &str = r#"
declare i1 @more()
declare void @use(i32)
!0 = !{!"root"}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"float", !0, i64 0}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
"#;

fn diamonds(text: &mut String, stem: &str, next: &str) {
    for n in 0..DIAMONDS {
        let join = if n + 1 < DIAMONDS { format!("{stem}{}", n + 1) } else { next.to_string() };
        let label = if n == 0 { stem.to_string() } else { format!("{stem}{n}") };
        writeln!(text, "{label}: %{stem}.c{n} = call i1 @more()").unwrap();
        writeln!(text, "br i1 %{stem}.c{n}, label %{stem}.a{n}, label %{join}").unwrap();
        writeln!(text, "{stem}.a{n}: call void @use(i32 {n}) \n br label %{join}").unwrap();
    }
}

fn verdict(source: &str, target: &str) -> &'static str {
    let modules = [source, target].map(|middle| {
        let mut text = "define i32 @f(ptr %p, ptr noalias %own, i1 %c, i32 %x) nounwind {\n".to_string();
        diamonds(&mut text, "before", "middle");
        writeln!(text, "middle: {middle} \n br label %after").unwrap();
        diamonds(&mut text, "after", "end");
        ldst_ir::parse(&format!("{text} end: ret i32 %r \n }} {DECLARATIONS}")).unwrap()
    });
    let [source, target] = modules.each_ref().map(|module| Subject { module, function: &module.functions["f"] });
    let options = Options {
        timeout: std::time::Duration::from_secs(600),
        budget: Some(Budget { paths: 300, solver_steps: 2_000_000 }),
        explain: false,
        ..Options::default()
    };
    Validator::new(options).check(source, target).unwrap().verdict.name()
}

#[test]
fn a_right_edit_is_proved() {
    let is_proved = |case: &&Case| verdict(case.source, &case.target.replace("{}", case.right)) == "valid";
    let unproved: Vec<_> = CASES.iter().filter(|case| !is_proved(case)).map(|case| case.name).collect();
    assert!(unproved.is_empty(), "{unproved:?}");
}

#[test]
fn a_wrong_edit_is_not() {
    for case in CASES {
        assert_ne!(verdict(case.source, &case.target.replace("{}", case.wrong)), "valid", "{}", case.name);
    }
}
