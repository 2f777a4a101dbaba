// What a row of the benchmark is. main.cpp runs the rows on Google Benchmark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>

namespace bench {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

enum class distribution {
  uniform,
  sorted,
  almost_sorted,
  reversed,
  equal,
  few,
  zipf,
  normal,
  low_entropy
};

/// A row's input. The harness sets `n` to a power of two, less `short_by`.
struct workload {
  std::size_t n = 0;
  std::size_t short_by = 0;
  std::size_t offset = 0;  ///< Items between an allocation's start and the range's.
  u64 first_draw = 0;      ///< Where in its endless sequence an input starts.
  distribution keys = distribution::uniform;
  u64 key_mask = ~u64{0};
  unsigned kept_percent = 50;
  std::size_t run_length = 16;
  std::size_t cache_bytes = 0;  ///< What streaming rows stay out of, on a CPU; 0 for nothing.
  std::size_t calls = 1;        ///< How many the cell makes, timed or not.
};

class timer {
 public:
  virtual ~timer() = default;

  /// Times `call` several times. `prepare` runs before each, off the clock.
  virtual void measure(const std::function<void()>& prepare, const std::function<void()>& call) = 0;

  void measure(const std::function<void()>& call) {
    measure([] {}, call);
  }
};

/// Makes its input, measures one blocking call, and returns a checksum of all that it produced.
using operation = u64 (*)(timer&, const workload&);

struct row {
  std::string name;
  operation run;
  workload work{};
};

/// The scratch memory that the caching allocator has lent, now and at most.
struct scratch_use {
  std::size_t bytes = 0;
  std::size_t peak = 0;
};

inline scratch_use lent;

/// Names the library in the report. Returns true, as `add_rows` does.
bool set_version(const std::string& version);

/// Returns true, so that a file can add its rows by initialising a constant.
bool add_rows(std::initializer_list<row> rows);

/// The same operations on another workload, named "<name>:<variant>".
bool add_variant(const std::string& variant, const workload& work, std::initializer_list<row> rows);

}  // namespace bench
