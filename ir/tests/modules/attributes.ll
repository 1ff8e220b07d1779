declare void @old(ptr nocapture readonly) argmemonly readonly
declare void @new(ptr captures(none) readonly) memory(argmem: read)
declare void @mixed() memory(read, argmem: readwrite, errnomem: write, inaccessiblemem: none)
declare void @errno() memory(errnomem: write)
declare ptr @captures(ptr captures(address_is_null, read_provenance), ptr captures(ret: address, provenance),
  ptr captures(address, ret: provenance))
declare noundef range(i8 -1, 5) i8 @values(ptr dead_on_unwind noalias writable align(4)
  dereferenceable(8) initializes((0, 4), (6, 8)), ptr dereferenceable_or_null(2), float nofpclass(nan inf))
declare void @typed(ptr sret({ i8 }), ptr byref([2 x i8]))
declare void @groups(i64) #0 cold #1

attributes #0 = { nounwind alignstack=16 allocsize(0) uwtable(sync) "key" "key2"="a\22b" }
attributes #1 = { nounwind inaccessiblemem_or_argmemonly }
