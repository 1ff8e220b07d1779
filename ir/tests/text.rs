//! The parser, the printer and the verifier, on the files beside this one.

use ldst_ir::{OnClash, decode, limits, parse, verify};
use std::fmt::Write;

fn cause(text: &str) -> String {
    parse(text).expect_err("the text is not a module").cause().to_owned()
}

#[test]
fn modules_print_as_expected_and_read_back() {
    insta::glob!("modules/*.ll", |path| {
        let printed = parse(&std::fs::read_to_string(path).unwrap()).unwrap().to_string();
        assert_eq!(parse(&printed).unwrap().to_string(), printed);
        insta::assert_snapshot!(printed);
    });
}

#[test]
fn errors_point_at_their_cause() {
    let mut report = String::new();
    for case in include_str!("errors.txt").split("---\n") {
        let error = parse(case).expect_err(case);
        writeln!(report, "{error}\n    at `{}`", &case[error.span()]).unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn every_prefix_of_a_module_is_read_or_refused_within_the_text() {
    insta::glob!("modules/*.ll", |path| {
        let text = std::fs::read_to_string(path).unwrap();
        for prefix in (0..text.len()).filter_map(|end| text.get(..end)) {
            assert!(parse(prefix).err().is_none_or(|error| prefix.get(error.span()).is_some()), "{prefix}");
        }
    });
}

#[test]
fn line_endings_tabs_comments_and_a_byte_order_mark_change_nothing() {
    let plain = "%t = type { i8 }\ndefine void @f(%t %x) #0 {\n  ret void\n}\nattributes #0 = { cold }\n";
    let odd = "\u{feff}%t\t=\ttype { i8 } ; \"\r\ndefine void @f(%t %x) #0 { /* \" */\r\n\tret void\r\n}\r\n\
               attributes #0 = { cold }";
    assert_eq!(parse(odd).unwrap(), parse(plain).unwrap());
}

#[test]
fn what_is_not_text_is_named() {
    assert!(decode(b"BC\xC0\xDE\x35\x14".to_vec()).unwrap_err().cause().contains("bitcode"));
    assert_eq!(decode(b"; a\n; \xFF".to_vec()).unwrap_err().to_string(), "line 2: the text is not valid UTF-8");
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let arrays = |depth| format!("@g = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth));
    let sums = |depth| format!("@g = global {}i8 0{}", "i8 add (i8 1, ".repeat(depth), ")".repeat(depth));
    let nodes = |depth| format!("!a = !{{{}{}}}", "!{".repeat(depth), "}".repeat(depth));
    let link = |level| format!("%t{level} = type {{ %t{} }}\n", level + 1);
    let downwards = |depth| (1..depth).map(link).collect::<String>() + &format!("%t{depth} = type {{ i8 }}");
    let upwards = |depth| format!("%t{depth} = type {{ i8 }}\n") + &(1..depth).rev().map(link).collect::<String>();
    let shapes: [&dyn Fn(usize) -> String; 5] = [&arrays, &sums, &nodes, &downwards, &upwards];
    for shape in shapes {
        let module = parse(&shape(limits::NESTING as usize)).unwrap();
        assert!(parse(&module.to_string()).is_ok());
        assert!(cause(&shape(50_000)).contains("nested deeper"));
    }
}

#[test]
fn a_type_that_doubles_at_each_level_is_refused() {
    let levels: String = (0..60).map(|level| format!("%t{level} = type {{ %t{0}, %t{0} }}\n", level + 1)).collect();
    assert!(cause(&(levels + "%t60 = type {}")).contains("members"));
}

const PROGRAM: &str = r#"
    $callee = comdat any
    @0 = global i8 0
    @1 = global ptr @table
    @table = constant [1 x ptr] [ptr @alias]
    @alias = alias void (), ptr @callee
    define linkonce_odr void @callee() comdat { store i8 1, ptr @0, !nontemporal !0 ret void }
    define ptr @wanted() { call void @callee() %p = load ptr, ptr @1, !noundef !1 ret ptr %p }
    !0 = !{i32 1}
    !1 = !{}
"#;

#[test]
fn extracting_keeps_only_what_is_needed() {
    let module = parse(PROGRAM).unwrap();
    let extracted = module.extract(&module.functions["wanted"]);
    verify(&extracted).unwrap();
    insta::assert_snapshot!(extracted);
}

#[test]
fn importing_twice_renames_variables_and_shares_declarations() {
    let module = parse(PROGRAM).unwrap();
    let mut joined = module.extract(&module.functions["wanted"]);
    let mut copy = joined.import(&module, &module.functions["wanted"], OnClash::Rename);
    copy.name = "copy".into();
    joined.functions.insert(copy.name.clone(), copy);
    verify(&joined).unwrap();
    insta::assert_snapshot!(joined);
}

#[test]
fn an_edit_that_leaves_a_dangling_use_fails_verification() {
    let mut module = parse(PROGRAM).unwrap();
    module.functions["wanted"].blocks[0].insts.remove(1);
    assert_eq!(verify(&module).unwrap_err().cause(), "an operand was removed from the function");
}

#[test]
fn one_instruction_has_the_numbers_of_the_text() {
    let module = parse("define i8 @f(ptr) { %2 = load i8, ptr %0, !noundef !7 ret i8 %2 } !7 = !{}").unwrap();
    let function = &module.functions["f"];
    let (id, _) = function.body().next().unwrap();
    assert_eq!(module.display_inst(function, id).to_string(), "%2 = load i8, ptr %0, align 1, !noundef !7");
    assert_eq!(function.value_name(&ldst_ir::Value::Inst(id)), "%2");
    assert_eq!(function.block_name(ldst_ir::BlockId::ENTRY), "%1");
}
