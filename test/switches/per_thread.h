// Calls made in a file whose default stream is the thread's own.
#pragma once

namespace per_thread {

void fill(int* item, int value);
void fill_on_legacy_stream(int* item, int value);

}  // namespace per_thread
