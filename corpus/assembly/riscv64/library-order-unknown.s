f:
	li	a1, 0
	li	a2, 7
	tail	__atomic_store_4
