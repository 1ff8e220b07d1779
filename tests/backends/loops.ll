; Control flow and atomics that the generator does not make: swapped phis, two exits, two entries, and narrow updates.

define i32 @nested(ptr %p, i2 %n, i2 %m) {
entry:
  br label %outer
outer:
  %i = phi i2 [ 0, %entry ], [ %i1, %latch ]
  %a = phi i32 [ 1, %entry ], [ %b2, %latch ]
  %b = phi i32 [ 2, %entry ], [ %a2, %latch ]
  br label %inner
inner:
  %j = phi i2 [ 0, %outer ], [ %j1, %cont ]
  %a2 = phi i32 [ %a, %outer ], [ %b2, %cont ]
  %b2 = phi i32 [ %b, %outer ], [ %s, %cont ]
  %v = load i32, ptr %p
  %s = add i32 %a2, %v
  %stop = icmp eq i32 %s, 7
  br i1 %stop, label %early, label %cont
cont:
  %j1 = add i2 %j, 1
  %more = icmp ult i2 %j1, %m
  br i1 %more, label %inner, label %latch
latch:
  %i1 = add i2 %i, 1
  %again = icmp ult i2 %i1, %n
  br i1 %again, label %outer, label %done
early:
  ret i32 %b2
done:
  ret i32 %s
}

define i32 @irreducible(i1 %c, i2 %n) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = phi i32 [ 1, %entry ], [ %y1, %b ]
  %x1 = add i32 %x, 3
  %ca = icmp ult i32 %x1, 9
  br i1 %ca, label %b, label %end
b:
  %y = phi i32 [ 2, %entry ], [ %x1, %a ]
  %y1 = shl i32 %y, 1
  %cb = icmp ult i32 %y1, 12
  br i1 %cb, label %a, label %end
end:
  %r = phi i32 [ %x1, %a ], [ %y1, %b ]
  ret i32 %r
}

define i16 @rmw16(ptr %p, i16 %a) {
  %r = atomicrmw max ptr %p, i16 %a monotonic
  ret i16 %r
}

define i64 @rmw64(ptr %p, i64 %a) {
  %r = atomicrmw nand ptr %p, i64 %a release
  %q = atomicrmw add ptr %p, i64 1 release
  ret i64 %r
}
