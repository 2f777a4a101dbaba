// The ways to find a sample's bin. Any number past the last bin means none.
#pragma once

#include "../../backend/radix_key.h"
#include "../../core/limits.h"
#include "preconditions.h"
#include "predicates.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

inline constexpr unsigned no_bin = ~0U;

/// Below 2^31, so that no negative 32-bit sample looks like a bin's number.
inline constexpr index_t most_bins = 0x7fffffff;

struct numbered_bins {
  template <class Sample>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(Sample sample) const {
    const auto number = static_cast<unsigned_of_size<larger(sizeof sample, sizeof no_bin)>>(sample);
    return number < no_bin ? static_cast<unsigned>(number) : no_bin;
  }
};

IMPEL_HOST_DEVICE inline void require_rising(bool rises) {
  require_that(rises, "histogram",
               "the bins have no width, or one that their type cannot hold; pass a finite `lower` "
               "that is below a finite `upper`.");
}

/// floor((sample - lower) * bins / (upper - lower)), exactly, and with no division. `IsNarrow`
/// says that the bounds' types keep them within 2^32 of each other.
template <class Sample, bool IsNarrow>
class even_integer_bins {
  static_assert(sizeof(Sample) <= 8,
                "impel: even bins take integers of at most 64 bits; pass the bins' edges instead.");

 public:
  IMPEL_HOST_DEVICE even_integer_bins(int128 lower, int128 upper, unsigned bins)
      : lower_(static_cast<std::uint64_t>(lower)),
        width_(static_cast<std::uint64_t>(upper - lower)),
        bins_(bins) {
    require_rising(lower < upper && upper - lower == width_);
    const int128 greatest = greatest_of<Sample>;
    const int128 first = larger<int128>(lower, std::is_signed_v<Sample> ? -greatest - 1 : 0);
    const int128 last = lesser(upper - 1, greatest);
    if (first <= last) {
      first_ = static_cast<Sample>(first);
      last_ = static_cast<Sample>(last);
    }
    // By hand, since not every GPU divides 128-bit numbers.
    whole_ = static_cast<unsigned>(bins / width_);
    uint128 rest = bins % width_;
    for (int bit = 0; bit < 64; ++bit) {
      rest *= 2;
      fraction_ = 2 * fraction_ + (rest >= width_ ? 1 : 0);
      if (rest >= width_) rest -= width_;
    }
    if (rest != 0) ++fraction_;
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(Sample sample) const {
    const std::uint64_t offset = static_cast<std::uint64_t>(sample) - lower_;
    const unsigned bin = IsNarrow || width_ <= std::uint64_t{1} << 32
                             ? narrow_bin(static_cast<unsigned>(offset))
                             : wide_bin(offset);
    return first_ <= sample && sample <= last_ ? bin : no_bin;
  }

 private:
  /// The excess of the rounded fraction stays below 1 / width, so it never reaches the next bin.
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned narrow_bin(unsigned offset) const {
    const std::uint64_t low = std::uint64_t{offset} * static_cast<unsigned>(fraction_);
    const std::uint64_t high = std::uint64_t{offset} * static_cast<unsigned>(fraction_ >> 32);
    return offset * whole_ + static_cast<unsigned>((high + (low >> 32)) >> 32);
  }

  /// Here it can, by one bin.
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned wide_bin(std::uint64_t offset) const {
    const auto bin = static_cast<unsigned>(uint128{offset} * fraction_ >> 64);
    return uint128{width_} * bin > uint128{offset} * bins_ ? bin - 1 : bin;
  }

  std::uint64_t lower_;
  std::uint64_t width_;
  unsigned bins_;
  /// bins / width, as a whole number and 64 binary places, rounded up.
  unsigned whole_ = 0;
  std::uint64_t fraction_ = 0;
  /// The samples that have a bin.
  Sample first_ = static_cast<Sample>(1);
  Sample last_ = static_cast<Sample>(0);
};

template <class Real>
class even_real_bins {
 public:
  IMPEL_HOST_DEVICE even_real_bins(Real lower, Real upper, unsigned bins)
      : lower_(lower),
        upper_(upper),
        scale_(lower < upper ? static_cast<Real>(bins) / (upper - lower) : 0),
        last_bin_(bins - 1) {
    require_rising(scale_ > 0 && scale_ <= greatest_of<Real>);
  }

  template <class Sample>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(const Sample& sample) const {
    const auto value = static_cast<Real>(sample);
    const bool is_inside = lower_ <= value && value < upper_;
    const Real place = (value - lower_) * scale_;
    const unsigned bin = lesser(static_cast<unsigned>(is_inside ? place : 0), last_bin_);
    return is_inside ? bin : no_bin;
  }

 private:
  Real lower_;
  Real upper_;
  Real scale_;
  unsigned last_bin_;
};

template <class Sample, class Lower, class Upper>
IMPEL_HOST_DEVICE auto even_bins(Lower lower, Upper upper, unsigned bins) {
  if constexpr (std::is_integral_v<Sample> && std::is_integral_v<Lower> &&
                std::is_integral_v<Upper>) {
    constexpr bool is_narrow = std::is_same_v<Lower, Upper> && sizeof(Lower) <= 4;
    return even_integer_bins<Sample, is_narrow>(lower, upper, bins);
  } else {
    using number = std::conditional_t<std::is_arithmetic_v<Sample>, Sample, float>;
    using real = std::common_type_t<float, number, Lower, Upper>;
    return even_real_bins<real>(static_cast<real>(lower), static_cast<real>(upper), bins);
  }
}

template <class Edges, class Less>
struct bins_between {
  Edges edges;
  unsigned bins;
  Less less;

  /// A binary search with the same steps for every sample, so that lanes stay together.
  IMPEL_ANY_SIDE
  template <class Sample>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(const Sample& sample) const {
    unsigned bin = 0;
    for (unsigned left = bins + 1; left > 1; left -= left / 2) {
      const unsigned probe = bin + left / 2;
      bin = less(sample, edges[probe]) ? bin : probe;
    }
    return less(sample, edges[0]) ? no_bin : bin;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
