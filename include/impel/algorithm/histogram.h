// Counts the samples that fall into each of some bins.
#pragma once

#include "../backend/selection.h"
#include "detail/calls.h"
#include "histogram/bins.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_ANY_SIDE
template <class Counts>
IMPEL_HOST_DEVICE unsigned bins_in(Counts first, Counts last) {
  const index_t bins = detail::length_of(first, last);
  require_that(bins >= 0 && bins <= most_bins, "histogram",
               "the counts' range is reversed, or has 2^31 bins or more; pass its start and then "
               "its end, and use fewer bins.");
  return static_cast<unsigned>(bins);
}

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class Input, class Counts, class BinOf>
IMPEL_HOST_DEVICE void count_in_bins(Policy& policy, Input first, Input last, Counts counts,
                                     unsigned bins, BinOf bin_of) {
  if (bins == 0) return;
  const auto in = detail::input_for(policy, first, last);
  auto context = context_of(policy);
  run_histogram(context, in.view, in.size, bin_of, bins, detail::view_for(policy, counts));
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

// Each form assigns every count of [counts_first, counts_last), and leaves out the samples that
// are in no bin.

/// Counts the samples in each bin, and leaves out those in none. Count `i` is the number of samples
/// that equal `i`.
/// \pre There are fewer than 2^31 bins. Bounds are finite and rise, and edges rise and are one more
/// than the bins.
/// \waits Not under a `nosync` policy.
/// \cost One pass, or up to four on a GPU with many bins. Edges take a binary search for each
/// sample.
/// \scratch 8 bytes for each bin on a GPU, and up to 32 for each bin and thread on a CPU.
IMPEL_QUALIFIED_ALGORITHM(histogram,
                          {role::start, role::end, role::start, role::end, role::bin_edges},
                          {role::start, role::end, role::start, role::end}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Counts>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Counts counts_first,
                                    Counts counts_last) {
    static_assert(
        std::is_integral_v<value_t<Input>> || std::is_enum_v<value_t<Input>>,
        "impel: these samples are not bin numbers; pass the bins' lower and upper bounds, "
        "or their edges, after the counts.");
    detail::count_in_bins(policy, first, last, counts_first,
                          detail::bins_in(counts_first, counts_last), numbered_bins{});
  }

  /// The bins divide [lower, upper) evenly.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Counts, class Lower, class Upper>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Counts counts_first,
                                    Counts counts_last, Lower lower, Upper upper) {
    constexpr bool are_numbers = is_binned_number<Lower> && is_binned_number<Upper>;
    static_assert(are_numbers,
                  "impel: a histogram's bounds must be built-in numbers; for bins with edges, pass "
                  "only the edges' start.");
    if constexpr (are_numbers) {
      const unsigned bins = detail::bins_in(counts_first, counts_last);
      detail::count_in_bins(
          policy, first, last, counts_first, bins,
          detail::even_bins<value_t<Input>>(detail::widened<Lower>(lower),
                                            detail::widened<Upper>(upper), larger(bins, 1U)));
    }
  }

  /// Bin `i` is [edges[i], edges[i + 1]). The edges rise, and are one more than the bins.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Counts, class Edges>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Counts counts_first,
                                    Counts counts_last, Edges edges_first) {
    detail::require_random_access<Edges>();
    const unsigned bins = detail::bins_in(counts_first, counts_last);
    const auto before = detail::functor_for(policy, detail::edge_order<Input, Edges>());
    using bin_of = bins_between<view_for_t<Policy, Edges>, plain_t<decltype(before)>>;
    detail::count_in_bins(policy, first, last, counts_first, bins,
                          bin_of{detail::view_for(policy, edges_first), bins, before});
  }
};

IMPEL_NAMESPACE_END
