// A type whose linker name says nothing of where its vector's memory is.
#pragma once

#include <thrust/device_vector.h>

struct ledger {
  thrust::device_vector<int> amounts;
};

int total(const ledger& book);
