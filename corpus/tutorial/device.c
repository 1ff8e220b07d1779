// The input of docs/triage.md.

int sum(const int *pair) { return pair[0] + pair[1]; }

union control {
  unsigned long all;
  volatile unsigned command;
};

void reset(union control *device) {
  device->all = 0;
  device->command = 1;
}

void swap(int *a, int *b) {
  int old = *a;
  *a = *b;
  *b = old;
}
