// Copies the few elements that a sort would put first.
//
// The range is cut into chunks. Only the k chunks whose first-ranking elements rank first can hold
// any of the answer, so one read leaves two short sorts, whatever the keys are.
#pragma once

#include "../backend/selection.h"
#include "detail/ranking.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The positions of the chosen chunks' elements, and then of those after the last whole chunk.
struct candidate_position {
  const index_t* chosen = nullptr;
  int chunk_log = 0;
  index_t in_chosen = 0;
  index_t passed_over = 0;

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t operator()(index_t i) const {
    if (i >= in_chosen) return i + passed_over;
    return i + ((chosen[i >> chunk_log] - (i >> chunk_log)) << chunk_log);
  }
};

/// Whether ranks are a key's bits, and no more than a word.
template <class Ranks>
inline constexpr bool are_words = false;
template <class Key, bool Descending, class Keys>
inline constexpr bool are_words<mapped<order_bits<Key, Descending>, Keys>> = sizeof(Key) <= 8;

template <class Ranks, class Values, class Out>
struct copy_ranked;

/// Copies the row at a position to a place in the output.
template <class Key, bool Descending, class Keys, class Values, class Out>
struct copy_ranked<mapped<order_bits<Key, Descending>, Keys>, Values, Out> {
  Keys keys;
  Values values;
  Out out;

  IMPEL_ANY_SIDE
  template <class Rank>
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t place, index_t position,
                                                 [[maybe_unused]] Rank rank) const {
    if constexpr (is_view<Values>) detail::assign(out.values[place], values[position]);
    if constexpr (std::is_arithmetic_v<Key>) {
      // The bits give the key back, unless it is a zero or a NaN. That spares a scattered read.
      constexpr auto sign = static_cast<Rank>(Rank{1} << (8 * sizeof(Rank) - 1));
      auto bits = static_cast<Rank>(order_bits<Key, Descending>::directed(rank) ^
                                    detail::radix_bits(Key{}));
      if (std::is_integral_v<Key> || (bits != 0 && bits != static_cast<Rank>(~sign))) {
        if (!std::is_integral_v<Key> && bits >= sign) bits = static_cast<Rank>(sign - bits);
        Key key;
        detail::copy_bytes(key, bits);
        return detail::assign(out.keys[place], key);
      }
    }
    detail::assign(out.keys[place], keys[position]);
  }
};

/// Chunks of about sqrt(n / k) make both sorts as long as each other. Zero if chunks do not pay.
IMPEL_HOST_DEVICE inline int chunk_log_for(index_t n, index_t k) {
  constexpr int longest_log = 11;
  int log = 0;
  while (log < longest_log && index_t{4} << (2 * log) <= n / k) ++log;
  return log >= 2 ? log : 0;
}

IMPEL_KERNELS_BEGIN

/// Puts the numbers of the `k` best chunks at the start of `chosen`, which has room for all. They
/// rise, so that a stable sort of their elements breaks ties as one of the whole range would.
IMPEL_ANY_SIDE
template <class Context, class Ranking>
IMPEL_HOST_DEVICE void choose_chunks(Context& context, const Ranking& order, index_t chunks,
                                     int chunk_log, index_t k, index_t* chosen) {
  const scratch<typename Ranking::rank, Context> minima(context, chunks);
  const scratch<unsigned char, Context> is_chosen(context, chunks);
  run_copy(context, indices{}, chunks, chosen);
  run_chunk_minima(context, order.ranks, chunks, chunk_log, minima.data(), order.less);
  detail::sort_array(context, minima.data(), chosen, chunks, order.less);
  run_copy(context, detail::map_view(is_before{k}, indices{}), chunks,
           detail::permute_view(is_chosen.data(), chosen));
  run_select(context, indices{}, chunks, keep_if<is_true, unsigned char*>{{}, is_chosen.data()},
             chosen, no_view{}, drop_result{});
}

/// Returns the length of the output. The values are views, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Less>
IMPEL_HOST_DEVICE index_t copy_top(Policy& policy, Keys first, Keys last,
                                   [[maybe_unused]] Values values, index_t wanted,
                                   keyed<KeysOut, ValuesOut> out, Less comp) {
  detail::require_random_access<Keys>();
  const index_t n = detail::length_of(first, last);
  const index_t k = lesser(wanted, n);
  if (k <= 0) return 0;
  auto context = context_of(policy);
  using context_t = decltype(context);
  const auto keys = detail::view_for(policy, first);
  const auto order = detail::ranking_of(policy, keys, comp);

  if constexpr (are_words<decltype(order.ranks)>) {
    using deliver = copy_ranked<decltype(order.ranks), Values, decltype(out)>;
    if (run_least_ranks(context, order.ranks, n, k, deliver{keys, values, out})) {
      context.finish();
      return k;
    }
  }

  const int chunk_log = n > context.cheap_sort_length() ? chunk_log_for(n, k) : 0;
  const index_t chunks = chunk_log > 0 ? n >> chunk_log : 0;
  const scratch<index_t, context_t> chosen(context, chunks);
  candidate_position position;
  if (chunks > 0) {
    detail::choose_chunks(context, order, chunks, chunk_log, k, chosen.data());
    position = {chosen.data(), chunk_log, k << chunk_log, (chunks - k) << chunk_log};
  }

  const auto candidates = detail::map_view(position, indices{});
  const index_t count = n - position.passed_over;
  if constexpr (!is_view<Values> && is_light<value_t<Keys>>) {
    live_array<value_t<Keys>, context_t> best(context, count);
    best.load(detail::permute_view(keys, candidates));
    detail::sort_array(context, best.data(), no_view{}, count, detail::functor_for(policy, comp));
    run_copy(context, best.data(), k, out.keys);
  } else {
    const scratch<index_t, context_t> best(context, count);
    detail::sort_positions(context, detail::permute_view(order.ranks, candidates), order.less,
                           candidates, count, best.data());
    run_copy(context, detail::permute_view(keys, best.data()), k, out.keys);
    if constexpr (is_view<Values>) {
      run_copy(context, detail::permute_view(values, best.data()), k, out.values);
    }
  }
  context.finish();
  return k;
}

IMPEL_KERNELS_END
}  // namespace detail

/// Copies the `k` elements that stable_sort by `comp` would put first, in that order: by default
/// the greatest. Copies all if there are fewer.
/// \pre The ranges have random access and do not overlap, and `comp` is a strict weak order.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost About one pass, and a sort of the result. A `k` above n / 16 may cost a sort of the range.
/// \scratch Far less than the range while `k` is small; at most two copies of it, with positions.
IMPEL_QUALIFIED_ALGORITHM(top_k, {role::start, role::end, role::how_many, role::best}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Output,
            class Less = greater<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Size k,
                                      Output result, Less comp = {}) {
    return detail::advanced(
        result, detail::copy_top(policy, first, last, no_view{}, detail::as_many_as(k),
                                 detail::rows_of(detail::view_for(policy, result)), comp));
  }
};

/// Copies the keys that top_k would, each with its value.
/// \return The ends of the outputs.
/// \like top_k
IMPEL_QUALIFIED_ALGORITHM(top_k_by_key, {role::start, role::end, role::beside, role::how_many,
                                         role::best, role::best}) {
  static constexpr bool takes_values_on_host = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Size, class KeysOut, class ValuesOut,
            class Less = greater<value_t<Keys>>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys keys_first, Keys keys_last, Values values_first, Size k,
      KeysOut keys_result, ValuesOut values_result, Less comp = {}) {
    detail::require_random_access<Values>();
    const auto out = detail::rows_of(detail::view_for(policy, keys_result),
                                     detail::view_for(policy, values_result));
    return detail::advanced(
        keys_result, values_result,
        detail::copy_top(policy, keys_first, keys_last, detail::view_for(policy, values_first),
                         detail::as_many_as(k), out, comp));
  }
};

IMPEL_NAMESPACE_END
