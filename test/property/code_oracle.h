// The oracle of the calls that Thrust lacks. Some must know what number a code stands for.
#pragma once

#include <functional>
#include <utility>

#include "subject.h"

namespace property {

/// Stands where a call may leave any value.
inline constexpr code unspecified = 0xa11c0de5a11c0de5;

struct code_oracle {
  using test = std::function<bool(code, code)>;
  using operation = code (*)(code, code);
  using offset = const int*;

  static code* segmented_reduce(code* first, code* last, offset next, offset end, code* out,
                                code init, operation op);
  static code* segmented_scan(code* first, code* last, offset next, offset end, code* out,
                              operation op);
  static code* segmented_exclusive_scan(code* first, code* last, offset next, offset end, code* out,
                                        code init, operation op);
  static void segmented_sort(code* first, code* last, offset next, offset end, const test& less);
  static void segmented_sort_by_key(code* first, code* last, code* value, offset next, offset end,
                                    const test& less);
  static void for_each_segment_item(offset next, offset end, note_visit visit);

  static int* argsort(code* first, code* last, int* out, const test& less);
  static code* top_k(code* first, code* last, std::ptrdiff_t k, code* out, const test& less);
  static std::pair<code*, code*> top_k_by_key(code* first, code* last, code* value,
                                              std::ptrdiff_t k, code* keys_out, code* values_out,
                                              const test& less);
  /// These two have many right answers. They give one in which equivalents rise by their codes.
  static void nth_element(code* first, code* nth, code* last, const test& less);
  static void partial_sort(code* first, code* middle, code* last, const test& less);
  static std::pair<code*, int*> run_length_encode(code* first, code* last, code* out, int* counts,
                                                  const test& equal);

  /// These need no hash. Groups rise by their first keys, and pairs by their positions.
  struct no_hash {};
  std::pair<code*, code*> group_reduce(code* first, code* last, code* value, code* keys_out,
                                       code* values_out, operation op, no_hash hash,
                                       const test& equal) const;
  code* distinct(code* first, code* last, code* out, no_hash hash, const test& equal) const;
  static void scatter_reduce(code* first, code* last, const int* map, code* out, operation op);
  std::int64_t join_count(code* first, code* last, code* first2, code* last2, no_hash hash,
                          const test& equal) const;
  std::pair<int*, int*> join(code* first, code* last, code* first2, code* last2, int* left,
                             int* right, no_hash hash, const test& equal) const;
  int* semi_join(code* first, code* last, code* first2, code* last2, int* out, no_hash hash,
                 const test& equal, bool matched = true) const;
  int* anti_join(code* first, code* last, code* first2, code* last2, int* out, no_hash hash,
                 const test& equal) const;

  void histogram(code* first, code* last, int* counts, int* counts_end) const;
  /// For integers.
  void histogram(code* first, code* last, int* counts, int* counts_end, code lower,
                 code upper) const;
  void histogram(code* first, code* last, int* counts, int* counts_end, code* edges) const;
  code sum(code* first, code* last) const;

  static code* shift_left(code* first, code* last, std::ptrdiff_t by);
  static code* shift_right(code* first, code* last, std::ptrdiff_t by);

  const rules& operators;
};

}  // namespace property
