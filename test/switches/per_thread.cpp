#include "per_thread.h"

#include <impel/execution_policy.h>
#include <impel/fill.h>

void per_thread::fill(int* item, int value) { impel::fill_n(impel::device, item, 1, value); }

void per_thread::fill_on_legacy_stream(int* item, int value) {
  impel::fill_n(impel::device.on(cudaStreamLegacy), item, 1, value);
}
