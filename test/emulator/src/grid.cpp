#include "grid.h"

#include <algorithm>
#include <ctime>
#include <deque>
#include <vector>

#include "random.h"
#include "report.h"

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace emulator::detail {
namespace {

/// Notices a kernel whose threads keep pausing while none of them ends.
class spin_watch {
 public:
  void progressed() { pauses_ = 0; }

  void paused() {
    if (++pauses_ % pauses_per_check != 0) {
      return;
    }
    const std::clock_t now = std::clock();
    if (pauses_ == pauses_per_check) {
      since_ = now;
    } else if (static_cast<double>(now - since_) > settings().spin_seconds * CLOCKS_PER_SEC) {
      fail("deadlock: threads spin on something that no resident block provides");
    }
  }

 private:
  static constexpr std::size_t pauses_per_check = 256;
  std::size_t pauses_ = 0;
  std::clock_t since_ = 0;
};

struct grid {
  launch_shape shape;
  thread_body body = nullptr;
  void* const* arguments = nullptr;
  std::uint64_t block_count = 0;
  std::uint64_t blocks_started = 0;
  std::vector<block*> resident;  // In the order in which they started.
  bool one_at_a_time = false;
  spin_watch watch;
  fiber host;
};

thread_local bool inside_kernel = false;
grid* current_grid = nullptr;
block* current_block = nullptr;
thread* current_thread = nullptr;

// Hardware mostly starts blocks in the order of their indices. Cards of several dies need not.
void admit(block& place) {
  grid& kernel = *current_grid;
  if (kernel.blocks_started < kernel.block_count) {
    const std::uint64_t turn = kernel.blocks_started++;
    place.start(settings().starts_blocks_in_order ? turn : kernel.block_count - 1 - turn,
                kernel.shape.block, kernel.shape.shared_bytes);
    kernel.resident.push_back(&place);
  }
}

void replace(block& ended) {
  std::vector<block*>& resident = current_grid->resident;
  resident.erase(std::find(resident.begin(), resident.end(), &ended));
  if (!current_grid->one_at_a_time || resident.empty()) {
    admit(ended);
  }
}

void choose_block() {
  const std::vector<block*>& resident = current_grid->resident;
  current_block = resident[current_grid->one_at_a_time ? 0 : random_below(resident.size())];
  blockIdx = coordinates(current_block->rank(), gridDim);
}

/// Makes the next thread the current one. Returns false when the grid has ended.
bool choose_thread() {
  while ((current_thread = current_block->next_thread()) == nullptr) {
    const block::outcome outcome = current_block->unblock();
    if (outcome == block::outcome::paused) {
      current_grid->watch.paused();
    } else if (outcome == block::outcome::ended) {
      replace(*current_block);
    }
    if (current_grid->resident.empty()) {
      return false;
    }
    choose_block();
  }
  threadIdx = current_thread->index;
  return true;
}

// A thread that ends hands its fiber to one that has not started, so most need no switch.
void run_threads() noexcept {
  fiber* self = current_thread->stack;
  for (;;) {
    current_grid->body(current_grid->arguments);
    current_block->exit(*current_thread);
    current_grid->watch.progressed();
    const bool more = choose_thread();
    if (!more || current_thread->stack != nullptr) {
      self->retire();
      self->switch_to(more ? *current_thread->stack : current_grid->host);
    }
    current_thread->stack = self;
  }
}

void enter_current_thread(fiber& from) {
  if (current_thread->stack == nullptr) {
    current_thread->stack = fiber::start(run_threads);
  }
  if (current_thread->stack != &from) {
    from.switch_to(*current_thread->stack);
  }
}

void admit_first_blocks(const launch_shape& shape) {
  // Never destroyed, because a static object's destructor may still launch a kernel.
  static auto& places = *new std::deque<block>;
  const auto threads = static_cast<int>(shape.block.x * shape.block.y * shape.block.z);
  const int room = settings().multiprocessors * occupancy(threads, shape.shared_bytes);
  places.resize(std::max(places.size(), static_cast<std::size_t>(room)));
  std::for_each(places.begin(), places.begin() + room, admit);
}

}  // namespace

bool run_grid(const launch_shape& shape, thread_body body, void* const* arguments) {
  grid kernel;
  kernel.shape = shape;
  kernel.body = body;
  kernel.arguments = arguments;
  kernel.block_count = std::uint64_t{shape.grid.x} * shape.grid.y * shape.grid.z;
  current_grid = &kernel;
  gridDim = shape.grid;
  blockDim = shape.block;

  admit_first_blocks(shape);
  choose_block();
  choose_thread();
  inside_kernel = true;
  enter_current_thread(kernel.host);
  inside_kernel = false;

  for (block* unfinished : kernel.resident) {
    unfinished->abandon();
  }
  current_grid = nullptr;
  current_block = nullptr;
  current_thread = nullptr;
  return kernel.resident.empty();
}

thread& running_thread() {
  if (!inside_kernel) {
    fail("host code called a function that only kernels may call");
  }
  return *current_thread;
}

block& running_block() {
  running_thread();
  return *current_block;
}

void reschedule() {
  fiber& self = *current_thread->stack;
  choose_thread();
  enter_current_thread(self);
}

void claim_static_shared() {
  const block* self = &running_block();
  current_grid->one_at_a_time = true;
  while (current_grid->resident.front() != self) {
    pause();
  }
}

void trap() {
  running_thread().stack->switch_to(current_grid->host);
  __builtin_unreachable();
}

}  // namespace emulator::detail

bool emulator::in_kernel() { return detail::inside_kernel; }
