// Runs one kernel, with several blocks resident and their threads as fibers.
#pragma once

#include "../include/emulator/launch.h"
#include "block.h"

namespace emulator::detail {

/// Returns false if the kernel trapped. One grid runs at a time.
bool run_grid(const launch_shape& shape, thread_body body, void* const* arguments);

/// Those that `counters` has yet to take.
extern std::size_t lone_releases;

thread& running_thread();
block& running_block();

/// Lets other threads run, until the calling one is runnable and has its turn.
void reschedule();

}  // namespace emulator::detail
