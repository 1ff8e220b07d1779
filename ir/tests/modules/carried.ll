; What has no semantics here and is only carried along.
source_filename = "carried.c"
target triple = "x86_64-pc-windows-msvc"

module asm ".globl \22x\22"

%state = type { i32, i32 }
%handle = type opaque

$group = comdat any
$own = comdat largest

@own = linkonce_odr hidden thread_local(initialexec) unnamed_addr global i32 0, section ".x", comdat, align 4 #0
@handle = external global %handle
@device = addrspace(1) externally_initialized global i8 undef, no_sanitize_address
@weak = extern_weak constant i8
@3 = private constant ptr blockaddress(@jumps, %target)
@other = alias i32, ptr @own
@half = internal alias i16, getelementptr (i8, ptr @own, i64 2)
@picked = ifunc void (i32, ...), ptr @resolver

declare i32 @__CxxFrameHandler3(...)

define ptr @resolver() unnamed_addr section ".text.r" comdat($group) align 16 gc "shadow-stack" prefix i32 1 {
  ret ptr dso_local_equivalent @resolver
}

define i32 @jumps(ptr %list) {
  %n = va_arg ptr %list, i32
  call void asm sideeffect "nop", "=*m"(ptr elementtype(%state) %list)
  %to = load ptr, ptr @3
  indirectbr ptr %to, [label %target, label %end]
target:
  %r = callbr i32 asm "", "=r,r,!i"(i32 %n) #1 to label %end [label %target]
end:
  ret i32 %n
  uselistorder i32 %n, { 1, 0 }
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @funclets() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

attributes #0 = { "bss-section"="b" }
attributes #1 = { nounwind }
