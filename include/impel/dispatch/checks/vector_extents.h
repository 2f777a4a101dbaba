// The memory of every vector in the program, which tells the checks where a range must end.
#pragma once

#include <map>
#include <mutex>

#include "../../core/vector_watch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// The addresses [low, high).
struct extent {
  std::uintptr_t low = 0;
  std::uintptr_t high = 0;

  bool is_empty() const { return low == high; }
  bool meets(const extent& other) const {
    return larger(low, other.low) < lesser(high, other.high);
  }
};

class vector_extents : vector_watcher {
 public:
  /// Starts to watch, unless another library of the program does. Static vectors outlive any owner,
  /// so the watcher is never destroyed.
  static bool watch() {
    if (!watcher_of_vectors) watcher_of_vectors = new vector_extents;
    return true;
  }

  /// The capacity of the vector that holds `address`; empty if none is known to.
  static extent around(std::uintptr_t address) {
    if (!watcher_of_vectors) return {};
    auto& self = static_cast<vector_extents&>(*watcher_of_vectors);
    const std::lock_guard<std::mutex> lock(self.mutex_);
    auto entry = self.ends_.upper_bound(address);
    if (entry == self.ends_.begin()) return {};
    --entry;
    return address < entry->second ? extent{entry->first, entry->second} : extent{};
  }

 private:
  vector_extents() : vector_watcher{&record} {}

  static void record(vector_watcher& watcher, const volatile void* start,
                     std::size_t bytes) noexcept {
    auto& self = static_cast<vector_extents&>(watcher);
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    const std::lock_guard<std::mutex> lock(self.mutex_);
    self.ends_.erase(address);
    if (bytes > 0) self.ends_.emplace(address, address + bytes);
  }

  std::mutex mutex_;
  std::map<std::uintptr_t, std::uintptr_t> ends_;
};

inline const bool watches_vectors = vector_extents::watch();

}  // namespace detail::checks
IMPEL_NAMESPACE_END
