// The ways to find a sample's bin. Any number past the last bin means none.
#pragma once

#include "../../backend/common/elements.h"
#include "../../backend/common/radix_key.h"
#include "../../core/limits.h"
#include "../../core/misuse.h"
#include "../../dispatch/predicates.h"
#include "exact_order.h"
#include "widened.h"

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
    const int128 first =
        detail::larger<int128>(lower, std::is_signed_v<Sample> ? -greatest - 1 : 0);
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

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(const Element& element) const {
    const auto sample = static_cast<Sample>(element);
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

template <class Sample, class Lower, class Upper>
inline constexpr int most_digits =
    detail::larger(digits_of<Sample>, detail::larger(digits_of<Lower>, digits_of<Upper>));

/// The inner edges of even bins, against which a sample can be placed with no rounding.
template <class Sample, class Lower, class Upper>
class even_edges {
  using wide = std::common_type_t<double, Sample, Lower, Upper>;

 public:
  IMPEL_HOST_DEVICE even_edges(Lower lower, Upper upper, unsigned bins)
      : lower_(lower), upper_(upper), bins_(bins) {
    const auto low = static_cast<wide>(lower);
    const auto high = static_cast<wide>(upper);
    const wide greatest = 2 * detail::larger(std::fabs(low), std::fabs(high)) * bins;
    if (!(greatest > 1 / above_all<wide, std::int64_t> && greatest < above_all<wide, std::int64_t>))
      return;
    int exponent = 0;
    std::frexp(greatest, &exponent);
    const wide unit = std::ldexp(wide{1}, exponent - digits_of<wide>);
    scale_exactly_ = unit <= 1 && std::fmod(low, unit) == 0 && std::fmod(high, unit) == 0;
  }

  /// The bin of a sample that is known to lie in one of [first, last]. Few samples come here, so it
  /// stays out of the counting loop.
  IMPEL_HOST_DEVICE __attribute__((noinline)) static unsigned settle(even_edges edges,
                                                                     Sample sample, unsigned first,
                                                                     unsigned last) {
    while (first < last) {
      const unsigned middle = last - (last - first) / 2;
      if (edges.is_below(sample, middle)) {
        last = middle - 1;
      } else {
        first = middle;
      }
    }
    return first;
  }

 private:
  /// Whether `sample * bins < lower * (bins - edge) + upper * edge`.
  IMPEL_HOST_DEVICE bool is_below(Sample sample, unsigned edge) const {
    if (scale_exactly_) {
      const wide scaled_edge =
          static_cast<wide>(lower_) * (bins_ - edge) + static_cast<wide>(upper_) * edge;
      return std::fma(static_cast<wide>(sample), static_cast<wide>(bins_), -scaled_edge) < 0;
    }
    // A kernel sets registers aside for this, so it takes no more than it needs.
    using integer = std::conditional_t<(most_digits<Sample, Lower, Upper> <= digits_of<float>),
                                       std::int64_t, int128>;
    return detail::sum_is_negative(
        detail::exact_product<integer>(sample, bins_),
        detail::exact_product<integer>(lower_, std::int64_t{edge} - bins_),
        detail::exact_product<integer>(upper_, -std::int64_t{edge}));
  }

  Lower lower_;
  Upper upper_;
  unsigned bins_;
  /// Whether `wide` holds every edge times the number of bins, as it does for round bounds.
  bool scale_exactly_ = false;
};

/// floor((sample - lower) * bins / (upper - lower)), exactly. Floating point finds the bin of every
/// sample but those within its error of an edge.
template <class Sample, class Lower, class Upper>
class even_real_bins {
  static constexpr int digits = most_digits<Sample, Lower, Upper>;
  using real = std::common_type_t<std::conditional_t<(digits > digits_of<float>), double, float>,
                                  Sample, Lower, Upper>;
  static constexpr bool converts_exactly = digits <= digits_of<real>;
  static constexpr real epsilon = std::numeric_limits<real>::epsilon();
  using edges = even_edges<Sample, Lower, Upper>;

 public:
  IMPEL_HOST_DEVICE even_real_bins(Lower lower, Upper upper, unsigned bins)
      : edges_(lower, upper, bins),
        lower_(lower),
        upper_(upper),
        start_(static_cast<real>(lower)),
        last_bin_(bins - 1) {
    const auto end = static_cast<real>(upper);
    const auto count = static_cast<real>(bins);
    scale_ = start_ < end ? count / (end - start_) : 0;
    detail::require_rising(scale_ > 0 && scale_ <= greatest_of<real>);
    const real converted =
        converts_exactly ? 0 : detail::larger(std::fabs(start_), std::fabs(end)) * scale_;
    error_ = detail::lesser(8 * epsilon * (count + converted), count);
  }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(const Element& element) const {
    const auto sample = static_cast<Sample>(element);
    const bool is_inside = contains(sample);
    const real offset = is_inside ? static_cast<real>(sample) - start_ : 0;
    const auto first = static_cast<unsigned>(detail::larger<real>(offset * scale_ - error_, 0));
    const auto last = static_cast<unsigned>(offset * scale_ + error_);
    if (__builtin_expect(first != last && is_inside, false))
      return edges::settle(edges_, sample, first, lesser(last, last_bin_));
    return is_inside ? first : no_bin;
  }

 private:
  IMPEL_HOST_DEVICE IMPEL_INLINE bool contains(Sample sample) const {
    if constexpr (converts_exactly) {
      const auto value = static_cast<real>(sample);
      return start_ <= value && value < static_cast<real>(upper_);
    } else {
      return !exact_less{}(sample, lower_) && exact_less{}(sample, upper_);
    }
  }

  edges edges_;
  Lower lower_;
  Upper upper_;
  real start_;
  real scale_ = 0;
  /// The most by which rounding moves a sample, in bins.
  real error_ = 0;
  unsigned last_bin_;
};

/// The built-in number, of at most 64 digits, that stands for a `T` in even bins.
template <class T, class Real>
using binned_as =
    std::conditional_t<std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= 8), T,
                       Real>;

template <class Sample, class Lower, class Upper>
IMPEL_HOST_DEVICE auto even_bins(Lower lower, Upper upper, unsigned bins) {
  if constexpr (std::is_enum_v<Sample>) {
    return detail::even_bins<std::underlying_type_t<Sample>>(lower, upper, bins);
  } else if constexpr (is_short_float<Sample>) {
    const auto bin_of = detail::even_bins<float>(lower, upper, bins);
    return widening_bins<Sample, plain_t<decltype(bin_of)>>{bin_of};
  } else if constexpr (std::is_integral_v<Sample> && std::is_integral_v<Lower> &&
                       std::is_integral_v<Upper>) {
    constexpr bool is_narrow = std::is_same_v<Lower, Upper> && sizeof(Lower) <= 4;
    return even_integer_bins<Sample, is_narrow>(lower, upper, bins);
  } else {
    using real =
        std::common_type_t<std::conditional_t<(sizeof(Sample) > 4), double, float>, Lower, Upper>;
    using low = binned_as<Lower, double>;
    using high = binned_as<Upper, double>;
    return even_real_bins<binned_as<Sample, real>, low, high>(static_cast<low>(lower),
                                                              static_cast<high>(upper), bins);
  }
}

template <class T>
inline constexpr bool is_binned_number = std::is_arithmetic_v<widened_t<T>>;

/// The number that `<` takes a `T` for, beside a number of another type.
template <class T>
using number_in = typename std::conditional_t<std::is_enum_v<T> && std::is_convertible_v<T, int>,
                                              std::underlying_type<T>, type_box<T>>::type;

template <class Sample, class Edge>
struct is_below_edge {
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Sample sample, Edge edge) const {
    return exact_less{}(detail::widened<Sample>(sample), detail::widened<Edge>(edge));
  }
};

/// The order of a sample and an edge.
template <class Samples, class Edges>
IMPEL_HOST_DEVICE auto edge_order() {
  using sample = number_in<value_t<Samples>>;
  using edge = number_in<value_t<Edges>>;
  if constexpr (is_binned_number<sample> && is_binned_number<edge> &&
                (is_short_float<sample> || !std::is_same_v<value_t<Samples>, value_t<Edges>>)) {
    return is_below_edge<sample, edge>{};
  } else {
    return less_for<Samples, Edges>{};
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
      bin = detail::holds(less, sample, edges[probe]) ? bin : probe;
    }
    return detail::holds(less, sample, edges[0]) ? no_bin : bin;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
