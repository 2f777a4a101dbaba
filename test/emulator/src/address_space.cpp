#include "address_space.h"

#include <cstdlib>
#include <cstring>

#include "pages.h"

namespace emulator::detail {
namespace {

constexpr std::size_t arena_bytes = std::size_t{1} << 37;
constexpr std::size_t alignment = 256;
// Poisoning all of a huge allocation would commit memory that a test may never touch.
constexpr std::size_t most_poisoned = std::size_t{32} << 20;

char* arena = nullptr;

char* padded_end(const allocation& memory) {
  return memory.first + round_up(memory.bytes, alignment);
}

std::size_t mapped_bytes(std::size_t bytes) { return round_up(bytes, page_size()); }

char* first_page(const allocation& memory) {
  return padded_end(memory) - mapped_bytes(memory.bytes);
}

void check_margins(const allocation& memory) {
  if (!is_poison(memory.first + memory.bytes, padded_end(memory))) {
    fail("a write went past the end of an allocation");
  }
  if (!is_poison(std::max(first_page(memory), memory.first - alignment), memory.first)) {
    fail("a write landed before the start of an allocation");
  }
}

// A key switches access for one thread without a system call.
int new_protection_key() {
  const bool refused = std::getenv("IMPEL_EMULATOR_NO_PROTECTION_KEYS") != nullptr;
  return refused ? -1 : pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

}  // namespace

address_space::address_space() : next_(map_pages(nullptr, arena_bytes, PROT_NONE)) {
  arena = next_;
  for (int& key : protection_keys_) {
    key = new_protection_key();
  }
}

bool address_space::holds(const void* address) {
  return arena != nullptr && address >= arena && address < arena + arena_bytes;
}

char* address_space::find_room(std::size_t bytes) {
  for (int laps = 0; laps < 2;) {
    char* pages = next_ + page_size();
    char* guard_end = pages + bytes + page_size();
    const auto neighbour = live_.lower_bound(next_);
    if (!holds(guard_end)) {
      next_ = arena;
      ++laps;
    } else if (neighbour != live_.end() && first_page(neighbour->second) < guard_end) {
      next_ = padded_end(neighbour->second);
    } else {
      next_ = pages + bytes;
      return pages;
    }
  }
  return nullptr;
}

char* address_space::allocate(std::size_t bytes, cudaMemoryType type, cudaMemPool_t pool,
                              int device) {
  const std::size_t mapped = mapped_bytes(bytes);
  char* pages = bytes < arena_bytes ? find_room(mapped) : nullptr;
  if (pages == nullptr) {
    return nullptr;
  }
  map_pages(pages, mapped, PROT_READ | PROT_WRITE);
  madvise(pages, std::min(mapped, most_poisoned), MADV_HUGEPAGE);  // Far fewer faults to poison.
  std::memset(pages, poison, std::min(mapped, most_poisoned));
  std::memset(pages + mapped - alignment, poison, alignment);
  if (type == cudaMemoryTypeDevice && has_keys()) {
    pkey_mprotect(pages, mapped, PROT_READ | PROT_WRITE, protection_keys_[device]);
  } else if (type == cudaMemoryTypeDevice) {
    mprotect(pages, mapped, PROT_NONE);
  }
  char* first = pages + mapped - round_up(bytes, alignment);
  live_[first] = {first, bytes, type, pool, false, ++last_id_, device};
  return first;
}

void address_space::release(const void* first) {
  const allocation& memory = live_.at(first);
  map_pages(first_page(memory), mapped_bytes(memory.bytes), PROT_NONE);
  live_.erase(first);
}

void address_space::wipe_pooled_memory() {
  for (const auto& [first, memory] : live_) {
    if (memory.pool != nullptr && !memory.in_graph) {
      std::memset(memory.first, 0, memory.bytes);
    }
  }
}

void address_space::release_all() {
  while (!live_.empty()) {
    release(live_.begin()->first);
  }
}

allocation* address_space::find(const void* address) {
  auto after = live_.upper_bound(address);
  if (after == live_.begin()) {
    return nullptr;
  }
  allocation& memory = (--after)->second;
  return address < memory.first + memory.bytes ? &memory : nullptr;
}

void address_space::set_access(int device, bool allowed) {
  if (has_keys()) {
    pkey_set(protection_keys_[device], allowed ? 0 : PKEY_DISABLE_ACCESS);
    return;
  }
  for (const auto& [first, memory] : live_) {
    if (memory.type == cudaMemoryTypeDevice && memory.device == device) {
      mprotect(first_page(memory), mapped_bytes(memory.bytes),
               allowed ? PROT_READ | PROT_WRITE : PROT_NONE);
    }
  }
}

void address_space::open_device_memory() {
  for (int device = 0; device < most_devices; ++device) {
    set_access(device, true);
  }
}

void address_space::close_other_devices(int device) {
  for (int other = 0; other < most_devices; ++other) {
    if (other != device) {
      set_access(other, false);
    }
  }
}

void address_space::close_device_memory() {
  for (const auto& [first, memory] : live_) {
    check_margins(memory);
  }
  close_other_devices(-1);
}

}  // namespace emulator::detail
