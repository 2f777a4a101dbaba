// What the harness, which is compiled once, knows of the code that is compiled for each backend.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "code.h"

namespace property {

enum range_name { keys, values, keys2, values2, out, out2, range_count };

/// One call's arguments. All ranges lie in one buffer, so that comparing buffers checks the
/// outputs, and that nothing else was written.
struct arguments {
  std::ptrdiff_t n = 0;  ///< Of the keys and the values.
  std::ptrdiff_t m = 0;  ///< Of the second keys and values, or of the segments.
  std::ptrdiff_t k = 0;  ///< Where the keys' middle is, though it may be past their end.
  std::ptrdiff_t bins = 0;
  std::array<std::ptrdiff_t, range_count> start{};
  std::vector<code> buffer;
  std::vector<int> map;  ///< Starts with a permutation of the n positions.
  std::vector<int> offsets;
  code init = 0;
  code lower = 0;  ///< Of even bins.
  code upper = 0;
  code pivot = 0;  ///< The predicate keeps what is less.
  disorder flaw = disorder::none;
};

/// What a call leaves. A returned iterator counts as its position.
struct outcome {
  std::vector<code> returned;
  std::vector<code> buffer;
  std::vector<int> map;
};

/// Adds to the map, so that a second visit shows.
struct note_visit {
  int* map;

  IMPEL_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t rank,
                                    std::int64_t position) const {
    map[position] += static_cast<int>(1 + (segment * 1009 + rank) % 100000007);
  }
};

/// The arguments as iterators.
template <class Iterator, class Output = Iterator>
struct ranges {
  /// `first` and `first_output` are both the buffer's start.
  ranges(const arguments& given, Iterator first, Output first_output, int* positions,
         const int* first_offset)
      : buffer(first),
        keys(first + given.start[property::keys]),
        keys_end(keys + given.n),
        values(first + given.start[property::values]),
        values_end(values + given.n),
        keys2(first + given.start[property::keys2]),
        keys2_end(keys2 + given.m),
        values2(first + given.start[property::values2]),
        middle(keys + std::min(given.k, given.n)),
        pattern_end(keys + std::min(given.k + 5, given.n)),
        output_buffer(first_output),
        out(first_output + given.start[property::out]),
        out2(first_output + given.start[property::out2]),
        map(positions),
        map_end(given.map.empty() ? positions : positions + given.n),
        map2(positions + given.map.size() / 2),
        counts(positions),
        counts_end(positions + given.bins),
        offsets(first_offset),
        offsets_end(first_offset + given.offsets.size()),
        k(given.k),
        visit{positions} {}

  Iterator buffer, keys, keys_end, values, values_end, keys2, keys2_end, values2, middle,
      pattern_end;
  Output output_buffer, out, out2;
  int *map, *map_end, *map2, *counts, *counts_end;
  const int *offsets, *offsets_end;
  std::ptrdiff_t k;
  note_visit visit;
};

template <class T>
inline constexpr bool is_pair = false;
template <template <class, class> class Pair, class A, class B>
inline constexpr bool is_pair<Pair<A, B>> = true;

template <class Element, class Iterator, class Output = Iterator>
struct recorder {
  const ranges<Iterator, Output>& where;
  std::vector<code>& returned;

  template <class T>
  void note(const T& value) const {
    if constexpr (std::is_same_v<T, Iterator>) {
      returned.push_back(static_cast<code>(value - where.buffer));
    } else if constexpr (std::is_same_v<T, Output>) {
      returned.push_back(static_cast<code>(value - where.output_buffer));
    } else if constexpr (std::is_same_v<T, int*>) {
      returned.push_back(static_cast<code>(value - where.map));
    } else if constexpr (std::is_same_v<T, Element> || !is_pair<T>) {
      returned.push_back(coding<T>::encode(value));
    } else {
      note(value.first);
      note(value.second);
    }
  }

  template <class Call>
  void note_result_of(Call call) const {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
    } else {
      note(call());
    }
  }
};

/// The run-time options of a policy. Each backend takes those that it has.
struct policy_options {
  enum class schedule { at_once, one_task, in_turn };

  int threads = 0;
  std::ptrdiff_t grain = 0;
  schedule tasks = schedule::at_once;
  bool is_deterministic = false;
  bool waits = true;
  bool has_stream = false;
  bool has_allocator = false;
  bool has_workspace = false;  ///< An allocator comes first.
  /// Without this, the workspace has the size that a query gives.
  std::optional<std::size_t> workspace_bytes;
};

/// The arguments of one call, in the backend's memory.
class trial {
 public:
  virtual ~trial() = default;
  virtual void call() = 0;
  /// Waits for the call's work.
  virtual outcome read() = 0;
  virtual std::size_t workspace_peak() const { return 0; }
};

/// One row of calls.h, compiled for one element type and one kind of iterator.
struct subject {
  const char* text;
  const char* elements;
  const rules* operators;
  code fence;  ///< Also what an object holds once it is moved from.
  bool has_moving_input;
  bool counts_copies;  ///< Of its functors.
  std::unique_ptr<trial> (*load)(const subject&, const arguments&, const policy_options&);
  void (*function)();  ///< Its true type is known to `load`.
  void (*query)();     ///< The same call for a size query, or null.

  std::string name() const { return std::string(text) + " on " + elements; }
  bool has_own_functors() const { return operators == &tagged_rules(); }
  bool mentions(const std::string& name) const;
};

/// In an order that does not depend on how the files were compiled and linked.
const std::vector<subject>& all_subjects();

/// Adds to those, before `main` starts.
struct subject_group {
  explicit subject_group(void (*add)(std::vector<subject>& all));
};

}  // namespace property
