//! Options, observers, and the parts of a module that are not the optimizer's to change.

use crate::{Witness, modules, only, optimized, parse, text};
use ldst_optimizer::{Injection, Observer, Optimizer, Options, Outcome, Rewrite};
use std::ops::ControlFlow;

const REDUNDANT: &str = "define i32 @f(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %got = load i32, ptr %p
  ret i32 %got
}";

fn error(passes: &[&str], inject: Option<&str>) -> String {
    let options = Options { passes: passes.iter().map(|&name| name.into()).collect(), inject: inject.map(Into::into) };
    Optimizer::new(options).unwrap_err().to_string()
}

#[test]
fn an_observer_can_ask_for_the_planted_steps_alone() {
    struct Planted(Vec<String>);
    impl Observer for Planted {
        fn wants_steps(&self) -> bool {
            true
        }
        fn wants_only_planted_steps(&self) -> bool {
            true
        }
        fn step(&mut self, step: &ldst_optimizer::Step) -> ControlFlow<()> {
            self.0.push(step.module.display_function(step.before).to_string());
            ControlFlow::Continue(())
        }
    }
    let mut module = parse(
        "define i32 @f(ptr %p) {
          store i32 1, ptr %p
          %plain = load i32, ptr %p
          %kept = load volatile i32, ptr %p
          %sum = add i32 %plain, %kept
          ret i32 %sum
        }",
    );
    let mut planted = Planted(Vec::new());
    assert_eq!(only("forward-store", Some("not-volatile")).optimize_module(&mut module, &mut planted).edits, 2);
    let [before] = &planted.0[..] else { panic!("{:#?}", planted.0) };
    assert!(before.contains("%kept = load") && !before.contains("%plain"), "{before}");
}

#[test]
fn an_offset_sinks_only_to_an_access_that_can_add_it() {
    let cases = [
        ("x86_64", 0, [-100_000, 0x7fff_ffff], [0x8000_0000_i64, -0x8000_0001]),
        ("aarch64", 0, [-256, 16380], [258, 16384]),
        ("riscv64", 0, [-2048, 2047], [-2049, 2048]),
        ("amdgcn", 1, [-4096, 4095], [-4097, 4096]),
        ("amdgcn", 3, [4, 65535], [-4, 65536]),
    ];
    for (triple, space, fitting, others) in cases {
        for offset in fitting.into_iter().chain(others) {
            let mut module = parse(&format!(
                "target triple = \"{triple}\"
                define void @f(ptr addrspace({space}) %p) {{
                  %at = getelementptr i8, ptr addrspace({space}) %p, i64 {offset}
                  br label %next
                next:
                  store i32 0, ptr addrspace({space}) %at
                  ret void
                }}"
            ));
            let edits = only("sink-address", None).optimize_module(&mut module, &mut ()).edits;
            assert_eq!(edits > 0, fitting.contains(&offset), "{offset} in space {space} of {triple}");
        }
    }
}

#[test]
fn unknown_names_list_the_choices() {
    assert!(error(&["gvn"], None).starts_with("no rewrite is called `gvn`; the choices are drop-dead-code, simplify"));
    assert_eq!(
        error(&[], Some("drop-dead-load/x")),
        "`drop-dead-load` has no guard called `x`; the choices are not-volatile, not-atomic"
    );
    assert!(error(&[], Some("simplify/x")).ends_with("it has no guards"));
    assert!(error(&[], Some("simplify")).contains("REWRITE/GUARD"));
    assert!(error(&["simplify"], Some("drop-dead-load/not-atomic")).contains("is not among the passes"));
}

#[test]
fn every_injection_has_a_target() {
    assert!(Injection::all().all(|injection| injection.targets().next().is_some()));
    let swapped: Injection = "narrow-load/byte-order".parse().unwrap();
    assert_eq!(swapped.targets().map(|target| target.name).collect::<Vec<_>>(), ["aarch64_be"]);
}

#[test]
fn an_observer_can_stop_the_run() {
    struct Once;
    impl Observer for Once {
        fn fired(&mut self, _: &'static Rewrite) -> ControlFlow<()> {
            ControlFlow::Break(())
        }
    }
    let (mut module, mut witness) = (parse(REDUNDANT), Witness::default());
    assert_eq!(Optimizer::default().optimize_module(&mut module, &mut Once), Outcome { edits: 1, stopped: true });
    assert_eq!(Optimizer::default().optimize_module(&mut module, &mut witness), Outcome { edits: 1, stopped: false });
    assert_eq!(witness.steps, 1);
}

#[test]
fn a_shared_module_gains_nothing() {
    let (_, module) = modules("rewrites").into_iter().find(|(file, _)| file == "select-from-table").unwrap();
    let mut function = module.functions["fires"].clone();
    assert_eq!(only("select-from-table", None).optimize(&module, &mut function, &mut ()).edits, 0);
}

#[test]
fn optnone_and_setjmp_are_left_alone() {
    let setjmp = REDUNDANT.replacen("  store", "  call void @g()\n  store", 1) + "\ndeclare void @g() returns_twice";
    for module in [parse(&REDUNDANT.replace(") {", ") noinline optnone {")), parse(&setjmp)] {
        assert_eq!(optimized(&Optimizer::default(), &module, "f", &mut ()), text(&module, "f"));
    }
}

#[test]
fn debug_records_follow_a_replacement_or_say_poison() {
    let module = parse(
        "define i32 @f(ptr %p, ptr %q, i32 %x) {
          store i32 %x, ptr %p
          %got = load i32, ptr %p
          %unused = load i32, ptr %q
            #dbg_value(i32 %got, !0, !DIExpression(), !0)
            #dbg_value(i32 %unused, !0, !DIExpression(), !0)
            #dbg_value(!DIArgList(i32 %x, i32 %unused), !0, !DIExpression(), !0)
          ret i32 %got
        }
        !0 = !{}",
    );
    let after = optimized(&Optimizer::default(), &module, "f", &mut Witness::default());
    let locations: Vec<_> =
        after.split("#dbg_value(").skip(1).map(|record| record.split(',').next().unwrap()).collect();
    assert_eq!(locations, ["i32 %x", "i32 poison", "i1 poison"]);
}

#[test]
fn strict_targets_merge_only_aligned_accesses() {
    let stores = |triple: &str, space: u32, align: u32| {
        let module = parse(&format!(
            "target triple = \"{triple}\"
            define void @f(ptr addrspace({space}) %p) {{
              %next = getelementptr i8, ptr addrspace({space}) %p, i64 4
              store i32 1, ptr addrspace({space}) %p, align {align}
              store i32 2, ptr addrspace({space}) %next, align 1
              ret void
            }}"
        ));
        optimized(&Optimizer::default(), &module, "f", &mut ()).matches("store").count()
    };
    for (triple, space, least) in [("riscv64", 0, 8), ("amdgcn", 1, 4), ("amdgcn", 3, 8)] {
        assert_eq!([least / 2, least].map(|align| stores(triple, space, align)), [2, 1], "{triple}, space {space}");
    }
}
