// Element types for the primitives' tests. Each has a key to order by and a tag that shows order.
#pragma once

#include <impel/core/config.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/support.h"

namespace elements {

/// `Bytes` bytes with no default constructor. The last byte repeats the key, to catch a short copy.
template <std::size_t Bytes, std::size_t Alignment = 1>
struct alignas(Alignment) blob {
  IMPEL_HOST_DEVICE blob(unsigned key, unsigned tag) : bytes{} {
    bytes[0] = bytes[Bytes - 1] = static_cast<unsigned char>(key);
    bytes[1] = static_cast<unsigned char>(tag);
  }

  IMPEL_HOST_DEVICE unsigned key() const { return bytes[0] == bytes[Bytes - 1] ? bytes[0] : 999U; }
  IMPEL_HOST_DEVICE unsigned tag() const { return bytes[1]; }

  unsigned char bytes[Bytes];
};

/// Four bytes, as most keys are, with more distinct keys and tags than a blob.
struct word {
  IMPEL_HOST_DEVICE word(unsigned key, unsigned tag) : bits(key << 16 | (tag & 0xffffU)) {}

  IMPEL_HOST_DEVICE unsigned key() const { return bits >> 16; }
  IMPEL_HOST_DEVICE unsigned tag() const { return bits & 0xffffU; }

  unsigned bits;
};

/// Knows whether it was constructed. Using or assigning to one that was not spoils the key.
class tracked {
 public:
  IMPEL_HOST_DEVICE tracked(unsigned key, unsigned tag) : value_(key, tag) {}
  IMPEL_HOST_DEVICE tracked(const tracked& other) : value_(other.key(), other.tag()) {}
  IMPEL_HOST_DEVICE ~tracked() { *static_cast<volatile unsigned*>(&life_) = 0; }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it owns nothing.
  IMPEL_HOST_DEVICE tracked& operator=(const tracked& other) {
    value_ = word(other.key(), other.tag());
    return *this;
  }

  IMPEL_HOST_DEVICE unsigned key() const { return life_ == alive ? value_.key() : 0xdeadU; }
  IMPEL_HOST_DEVICE unsigned tag() const { return value_.tag(); }

 private:
  static constexpr unsigned alive = 0x600dcafe;
  word value_;
  unsigned life_ = alive;
};

struct by_key {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return a.key() < b.key();
  }
};

struct same_key {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return a.key() == b.key();
  }
};

struct key_below {
  unsigned limit;

  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& item) const {
    return item.key() < limit;
  }
};

/// Composes the maps x -> key * x + tag, modulo 256. Associative, and not commutative.
struct compose {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return T((a.key() | 1U) * (b.key() | 1U) & 255U, (a.tag() * (b.key() | 1U) + b.tag()) & 255U);
  }
};

struct add_both {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return T((a.key() + b.key()) & 255U, (a.tag() + b.tag()) & 255U);
  }
};

/// Random keys below `keys`, in runs of up to `longest_run`.
template <class T>
std::vector<T> make(std::size_t n, unsigned keys, std::size_t longest_run = 1) {
  test::random_bits bits(n + keys);
  std::vector<T> items;
  items.reserve(n);
  while (items.size() < n) {
    const auto key = static_cast<unsigned>(bits.below(keys));
    for (std::size_t left = 1 + bits.below(longest_run); left > 0 && items.size() < n; --left) {
      items.emplace_back(key, static_cast<unsigned>(bits.below(256)));
    }
  }
  return items;
}

template <class Iterator>
std::vector<unsigned> describe(Iterator first, Iterator last) {
  std::vector<unsigned> described;
  for (; first != last; ++first) described.push_back(first->key() << 16 | first->tag());
  return described;
}

/// A device copy of `items` that starts `offset` elements into its allocation, and is followed by
/// one more element that nothing may write.
template <class T>
class range {
 public:
  range(const std::vector<T>& items, std::size_t offset)
      : offset_(static_cast<std::ptrdiff_t>(offset)), device_(fenced(items, offset)) {}

  auto begin() { return device_.begin() + offset_; }
  auto end() { return device_.end() - 1; }

  /// Whether the elements before `last` are `expected`, and both fences stand.
  template <class Iterator>
  testing::AssertionResult holds(Iterator last, const std::vector<T>& expected) {
    std::vector<T> host(device_.size(), fence());
    impel::copy(device_.begin(), device_.end(), host.data());
    if (host.back().tag() != fence().tag() || (offset_ > 0 && host[0].tag() != fence().tag())) {
      return testing::AssertionFailure() << "an element outside the range was written";
    }
    return test::same(describe(host.begin() + offset_, host.begin() + offset_ + (last - begin())),
                      describe(expected.begin(), expected.end()));
  }

 private:
  static T fence() { return T(7, 77); }

  static test::vector<T> fenced(const std::vector<T>& items, std::size_t offset) {
    std::vector<T> all(offset, fence());
    all.insert(all.end(), items.begin(), items.end());
    all.push_back(fence());
    return test::to_device(all);
  }

  std::ptrdiff_t offset_;
  test::vector<T> device_;
};

/// Long enough for every path: lists of cuts, look-back past one wave, and all of a real GPU.
inline constexpr std::size_t longest = test::is_card ? 10000019 : 600011;

/// rocPRIM's radix sort is slow to emulate.
inline constexpr std::size_t longest_sort = test::is_emulated && IMPEL_HAS_HIP ? 20011 : longest;

/// While it lives, an emulated AMD card has this name and starts its blocks out of order, so that
/// Impel's own kernels take every call that looks back. It does nothing to other devices.
class card_of_several_dies {
#if defined(IMPEL_EMULATED_HIP)
 public:
  explicit card_of_several_dies(const char* name = "gfx942:sramecc+:xnack-") {
    emulator::settings().amd_architecture = name;
    emulator::settings().starts_blocks_in_order = false;
  }

 private:
  emulator::saved_settings usual_;
#endif
};

}  // namespace elements
