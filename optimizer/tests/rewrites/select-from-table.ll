target triple = "x86_64-unknown-linux-gnu"

define float @fires(i1 noundef %c) {
  %chosen = select i1 %c, float 1.5, float 2.5
  ret float %chosen
}

define float @not-undef(i1 %c) {
  %chosen = select i1 %c, float 1.5, float 2.5
  ret float %chosen
}
