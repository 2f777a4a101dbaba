// Seeded test data that is the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace test {

/// SplitMix64. Unlike <random>, it costs nothing to compile.
class random_bits {
 public:
  explicit random_bits(std::uint64_t seed) : state_(seed) {}

  std::uint64_t operator()() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
  }

  std::size_t below(std::size_t bound) { return (*this)() % bound; }

 private:
  std::uint64_t state_;
};

/// `n` whole numbers from `low` to `high`, both included.
template <class T>
std::vector<T> random_values(std::size_t n, std::int64_t low, std::int64_t high,
                             std::uint64_t seed = 1) {
  random_bits bits(seed);
  std::vector<T> items(n);
  const auto choices = static_cast<std::size_t>(high - low) + 1;
  for (T& item : items) item = static_cast<T>(low + static_cast<std::int64_t>(bits.below(choices)));
  return items;
}

/// `n` integers over all of `T`'s range, or finite floating-point numbers of both signs.
template <class T>
std::vector<T> random_values(std::size_t n, std::uint64_t seed = 1) {
  random_bits bits(seed);
  std::vector<T> items(n);
  for (T& item : items) {
    item = static_cast<T>(static_cast<std::int64_t>(bits()));
    if constexpr (std::is_floating_point_v<T>) item /= static_cast<T>(std::uint64_t{1} << 50);
  }
  return items;
}

/// `n` rising keys, in runs of 1 to `longest_run` equal ones.
template <class T>
std::vector<T> random_runs(std::size_t n, std::size_t longest_run, std::uint64_t seed = 1) {
  random_bits bits(seed);
  std::vector<T> keys;
  for (std::size_t key = 0; keys.size() < n; ++key) {
    keys.resize(keys.size() + 1 + bits.below(longest_run), static_cast<T>(key));
  }
  keys.resize(n);
  return keys;
}

/// Lengths around a wave and a block, and one that spans several tiles and threads.
inline constexpr std::size_t lengths[] = {0, 1, 2, 31, 32, 33, 65, 257, 1000, 4097, 40001};

}  // namespace test
