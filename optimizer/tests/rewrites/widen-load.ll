target triple = "x86_64-unknown-linux-gnu"

define <3 x i32> @fires(ptr dereferenceable(16) %p) {
  %three = load <3 x i32>, ptr %p
  ret <3 x i32> %three
}

define <3 x i32> @dereferenceable(ptr dereferenceable(12) %p) {
  %three = load <3 x i32>, ptr %p
  ret <3 x i32> %three
}

define <3 x i32> @noalias-holds(ptr dereferenceable(16) %p, ptr noalias %q) {
  %three = load <3 x i32>, ptr %p
  store i8 0, ptr %q
  ret <3 x i32> %three
}

define <3 x i32> @not-volatile(ptr dereferenceable(16) %p) {
  %three = load volatile <3 x i32>, ptr %p
  ret <3 x i32> %three
}

define <3 x i32> @metadata-holds(ptr dereferenceable(16) %p) {
  %three = load <3 x i32>, ptr %p, !noundef !0
  ret <3 x i32> %three
}

!0 = !{}
