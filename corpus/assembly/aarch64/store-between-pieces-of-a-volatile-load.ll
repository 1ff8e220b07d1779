; expect: never-invalid
; The piece that the store changes is loaded after it.
; The assembly is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target triple = "aarch64-unknown-linux-gnu"

define <2 x i32> @f(ptr %p0, i8 %x1) "target-features"="+lse,+strict-align" {
entry:
  %v0 = getelementptr i32, ptr %p0, i64 3
  store i8 %x1, ptr %v0, align 4
  %v2 = getelementptr i32, ptr %p0, i64 2
  %v3 = load volatile <2 x i32>, ptr %v2, align 1
  ret <2 x i32> %v3
}
