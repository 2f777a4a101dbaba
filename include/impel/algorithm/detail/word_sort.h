// Orders long keys on a CPU, a word at a time: each round sorts by radix the rows that still tie.
#pragma once

#include "../../backend/sort_by.h"
#include "sort_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// How a row stands to its neighbours after a round.
enum class tie_mark : char { settled, first_tied, tied };

/// The word by which round `round` sorts `row`, among rows that tie with `pivot`.
template <class Keys, class Row>
std::uint64_t word_in_round(const Keys& key_of, const Row& row, [[maybe_unused]] const Row& pivot,
                            [[maybe_unused]] int round) {
  if constexpr (Keys::shape.has_text) {
    pivot_code code(Keys::shape.members);
    detail::visit_members<false, typename Keys::key>(key_of(row), key_of(pivot), code);
    return code.word();
  } else {
    return detail::word_in_key<typename Keys::key>(key_of(row), round);
  }
}

/// g++ drops a call that only prefetches, unless it has inlined it.
struct text_prefetcher {
  template <class T>
  bool number(const T& /*member*/, const T& /*same*/, bool /*descends*/) {
    return false;
  }

  [[gnu::always_inline]] static bool text(std::string_view member, std::string_view /*same*/,
                                          bool /*descends*/) {
    __builtin_prefetch(member.data());
    __builtin_prefetch(member.data() + member.size());
    return false;
  }
};

/// Asks for the strings of a row's key, unless the projection would have to copy them.
template <class Keys, class Row>
[[gnu::always_inline]] inline void prefetch_text([[maybe_unused]] const Keys& key_of,
                                                 [[maybe_unused]] const Row& row) {
  if constexpr (Keys::shape.has_text && std::is_trivially_destructible_v<decltype(key_of(row))>) {
    const auto& key = key_of(row);
    text_prefetcher prefetcher;
    detail::visit_members<false, typename Keys::key>(key, key, prefetcher);
  }
}

IMPEL_KERNELS_BEGIN

/// Writes the positions of `rows[0..n)` to `order`, in the stable order of their keys.
template <class Context, class Row, class Keys, class Position>
void order_by_words(Context& context, const Row* rows, index_t n, const Keys& key_of,
                    Position* order) {
  constexpr index_t ahead = 12;
  const scratch<std::uint64_t, Context> word_memory(context, n);
  const scratch<Position, Context> position_memory(context, 2 * n);
  const scratch<index_t, Context> offset_memory(context, n / 2 + 2);
  const scratch<tie_mark, Context> mark_memory(context, n);
  // For each row that still ties: where it lies, and which place in `order` its rank stands for.
  std::uint64_t* const words = word_memory.data();
  Position* const sources = position_memory.data();
  Position* const places = sources + n;
  tie_mark* const marks = mark_memory.data();
  index_t* const offsets = offset_memory.data();

  // Returns whether it has left marks, since some rows may tie again.
  const auto sort_ties = [&](int round, Position* positions, index_t tied, index_t runs) {
    const segment_list<const index_t*> ties{offsets, runs};
    // Steps of the golden ratio, so that no simple pattern gives one poor pivot after another.
    const index_t fraction = (index_t{round} + 1) * 40503 % 65536;
    run_segmented_bulk(context, ties, [=, &key_of](index_t run, index_t /*rank*/, index_t i) {
      if (i + 2 * ahead < tied) {
        __builtin_prefetch(rows + positions[i + 2 * ahead]);
        detail::prefetch_text(key_of, rows[positions[i + ahead]]);
      }
      const index_t pivot = offsets[run] + ((offsets[run + 1] - offsets[run]) * fraction >> 16);
      words[i] = detail::word_in_round(key_of, rows[positions[i]], rows[positions[pivot]], round);
    });
    run_segmented_sort(context, keyed<std::uint64_t*, Position*>{words, positions}, tied, ties,
                       less<>{});
    if (!Keys::shape.has_text && 64 * (round + 1) >= Keys::shape.bits) return false;
    index_t first_tie = 0;
    run_find(context, detail::map_view(equal_to<>{}, words, words + 1), tied - 1,
             construct_sink<index_t>{&first_tie});
    if (first_tie == tied - 1) return false;
    run_segmented_bulk(context, ties, [=](index_t run, index_t rank, index_t i) {
      const bool follows = rank > 0 && words[i - 1] == words[i];
      const bool leads = i + 1 < offsets[run + 1] && words[i + 1] == words[i];
      const bool is_final = Keys::shape.has_text && pivot_code::is_final(words[i]);
      marks[i] = is_final || !(follows || leads) ? tie_mark::settled
                 : follows                       ? tie_mark::tied
                                                 : tie_mark::first_tied;
    });
    return true;
  };
  const auto select = [&](auto in, index_t count, auto is_wanted, auto out) {
    index_t kept = 0;
    run_select(context, in, count, keep_if<decltype(is_wanted), tie_mark*>{is_wanted, marks}, out,
               no_view{}, construct_sink<index_t>{&kept});
    return kept;
  };
  const auto is_tied = [](tie_mark mark) { return mark != tie_mark::settled; };
  const auto is_first = [](tie_mark mark) { return mark == tie_mark::first_tied; };

  run_bulk(context, indices{}, n, [=](index_t i) { order[i] = static_cast<Position>(i); });
  if (!context.is_query()) {
    offsets[0] = 0;
    offsets[1] = n;
  }
  bool may_tie = sort_ties(0, order, n, context.is_query() ? n / 2 : 1);
  index_t tied = n;
  for (int round = 1; may_tie; ++round) {
    // The words are spent, and their memory lists the rows that go on.
    const index_t left = select(indices{}, tied, is_tied, words);
    if (left == 0) return;
    const bool is_second = round == 1;
    run_bulk(context, indices{}, left, [=](index_t i) {
      const auto from = static_cast<index_t>(words[i]);
      const auto place = static_cast<std::uint64_t>(is_second ? from : places[from]);
      words[i] = place << 1 | (marks[from] == tie_mark::first_tied ? 1U : 0U);
    });
    run_bulk(context, indices{}, left, [=](index_t i) {
      places[i] = static_cast<Position>(words[i] >> 1);
      sources[i] = order[places[i]];
      marks[i] = (words[i] & 1) != 0 ? tie_mark::first_tied : tie_mark::tied;
    });
    tied = left;
    const index_t runs = select(indices{}, tied, is_first, offsets);
    offsets[runs] = tied;
    may_tie = sort_ties(round, sources, tied, runs);
    run_copy(context, sources, tied, detail::permute_view(order, places));
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
