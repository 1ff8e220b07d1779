target triple = "x86_64-unknown-linux-gnu"

declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @writes(i32) nounwind willreturn
declare i32 @spins(i32) nounwind memory(none)

define void @fires(i32 %x) {
  %sum = add i32 %x, 1
  %unused = call i32 @pure(i32 %sum)
  ret void
}

define void @no-side-effects(i32 %x) {
  %sum = add i32 %x, 1
  %unused = call i32 @writes(i32 %sum)
  ret void
}

define void @always-returns(i32 %x) {
  %sum = add i32 %x, 1
  %unused = call i32 @spins(i32 %sum)
  ret void
}
