// Checks the stretches of memory that a call reads and writes: each lies within its vector, and no
// output overlaps an input.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "../../core/misuse.h"
#include "../../core/vector_watch.h"
#include "../roles.h"
#include "arrays.h"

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

/// The memory of every vector in the program, which tells the checks where a range must end.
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

/// `count` elements of an array, used by one argument in the way that `use` says.
struct span {
  array memory;
  index_t count;
  std::size_t position;
  role use;

  extent bytes() const {
    const std::uintptr_t end = memory.start + static_cast<std::uintptr_t>(count * memory.step);
    return {lesser(memory.start, end), larger(memory.start, end)};
  }

  /// Of such an output only the first element is known, and even that may stay unwritten.
  bool is_open_ended() const { return depends_on_data(use); }
  bool may_be_input() const {
    return use == role::in_place || use == role::kept_in_place || use == role::offsets;
  }
  bool must_be_apart() const {
    return use == role::rewritten || (is_output(use) && use != role::single);
  }
};

/// How many elements the argument at `position` is sure to use, given the length or the count that
/// each argument stands for. An output of unknown length counts as one.
inline index_t elements_used(form roles, std::size_t position, const index_t* lengths) {
  const role use = roles[position];
  if (starts_range(use) || use == role::middle) return lengths[position];
  if (is_indexed(use)) return 0;
  call_lengths given{lengths[0] + (roles[1] == role::middle ? lengths[1] : 0)};
  for (std::size_t k = 1; k < position; ++k) given.note(roles[k], lengths[k]);
  const index_t most = larger<index_t>(length_for(use, given), 0);
  return depends_on_data(use) ? lesser<index_t>(most, 1) : most;
}

inline void check_within_vector(const char* call, const span& used) {
  const extent held = vector_extents::around(used.memory.first_byte());
  const extent bytes = used.bytes();
  if (held.is_empty() || used.is_open_ended()) return;
  if (held.low <= bytes.low && bytes.high <= held.high) return;
  const std::uintptr_t edge = used.memory.step > 0 ? held.high : held.low;
  const index_t room = static_cast<index_t>(edge - used.memory.start) / used.memory.step;
  report_misuse(call,
                "the range at argument %zu needs %lld elements, but its vector has only %lld from "
                "there; resize the vector, and take both ends of a range from one vector.",
                used.position + 1, static_cast<long long>(used.count),
                static_cast<long long>(room));
}

inline void check_apart(const char* call, const span& output, const span& earlier) {
  if (output.position == earlier.position || earlier.is_open_ended()) return;
  if (!output.bytes().meets(earlier.bytes())) return;
  if (output.may_be_input() && output.memory.start == earlier.memory.start &&
      output.memory.step == earlier.memory.step) {
    return;
  }
  report_misuse(call, "argument %zu is written, and overlaps the range at argument %zu; %s.",
                output.position + 1, earlier.position + 1,
                output.may_be_input() ? "start both at the same element, or use separate memory"
                                      : "give it separate memory");
}

/// The spans come in the order of the arguments, where outputs follow inputs.
inline void check_spans(const char* call, const std::vector<span>& spans) {
  for (std::size_t k = 0; k < spans.size(); ++k) {
    check_within_vector(call, spans[k]);
    if (!spans[k].must_be_apart()) continue;
    for (std::size_t earlier = 0; earlier < k; ++earlier)
      check_apart(call, spans[k], spans[earlier]);
  }
}

}  // namespace detail::checks
IMPEL_NAMESPACE_END
