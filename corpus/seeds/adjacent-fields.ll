; Copies a struct one field at a time, out of order.

target triple = "x86_64-unknown-linux-gnu"

%header = type { i16, i16, i32 }

define void @copy(ptr noalias align 8 %to, ptr noalias align 8 %from) {
  %from.length = getelementptr inbounds %header, ptr %from, i64 0, i32 2
  %length = load i32, ptr %from.length, align 4
  %kind = load i16, ptr %from, align 8
  %from.flags = getelementptr inbounds %header, ptr %from, i64 0, i32 1
  %flags = load i16, ptr %from.flags, align 2
  %to.flags = getelementptr inbounds %header, ptr %to, i64 0, i32 1
  store i16 %flags, ptr %to.flags, align 2
  store i16 %kind, ptr %to, align 8
  %to.length = getelementptr inbounds %header, ptr %to, i64 0, i32 2
  store i32 %length, ptr %to.length, align 4
  ret void
}
