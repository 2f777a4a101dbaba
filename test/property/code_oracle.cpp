#include "code_oracle.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "support/order.h"

namespace property {
namespace {

__extension__ using wide = __int128;

template <class Visit>
void for_each_segment(const int* next, const int* end, Visit visit) {
  for (; end - next > 1; ++next) visit(next[0], next[1]);
}

std::vector<int> stable_order(const code* first, const code* last, const code_oracle::test& less) {
  return test::stable_order(std::vector<code>(first, last), less);
}

/// Writes the first `k` items that `order` names. `out` may be `items`.
code* write_in_order(const code* items, const std::vector<int>& order, std::ptrdiff_t k,
                     code* out) {
  std::vector<code> chosen(std::min(order.size(), static_cast<std::size_t>(k)));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = items[order[i]];
  return std::copy(chosen.begin(), chosen.end(), out);
}

/// The positions of each kind of key, under the first of them.
using key_rows = std::map<code, std::vector<int>, bool (*)(code, code)>;

key_rows rows_by_key(const code* first, const code* last, const rules& operators) {
  key_rows rows(operators.less);
  for (int i = 0; i < last - first; ++i) rows[first[i]].push_back(i);
  return rows;
}

template <class BinOf>
void count_in_bins(const code* first, const code* last, int* counts, int* counts_end,
                   BinOf bin_of) {
  std::fill(counts, counts_end, 0);
  for (; first != last; ++first) {
    if (const wide bin = bin_of(*first); bin >= 0 && bin < counts_end - counts) ++counts[bin];
  }
}

/// Carries until each digit is a bit, but for the last, which has the sign.
void carry(std::vector<wide>& digits) {
  for (std::size_t i = 0; i + 1 < digits.size(); ++i) {
    digits[i + 1] += digits[i] >> 1;
    digits[i] &= 1;
  }
}

/// The sum's leading 63 bits, of which the last is set if any later one is. So it rounds to a float
/// or a double as the exact sum does.
long double sum_of_finite(const std::vector<double>& terms) {
  static_assert(std::numeric_limits<long double>::digits >= 63);
  constexpr int least_power = -1200;
  std::vector<wide> digits(2400);
  for (const double term : terms) {
    int power = 0;
    const auto whole = static_cast<std::int64_t>(std::ldexp(std::frexp(term, &power), 53));
    digits[static_cast<std::size_t>(power - 53 - least_power)] += whole;
  }
  carry(digits);
  const int sign = digits.back() < 0 ? -1 : 1;
  for (wide& digit : digits) digit *= sign;
  carry(digits);
  wide leading = 0;
  while (!digits.empty() && leading >> 62 == 0) {
    leading = 2 * leading + digits.back();
    digits.pop_back();
  }
  for (const wide digit : digits) leading |= digit;
  return std::ldexp(static_cast<long double>(sign * leading),
                    static_cast<int>(digits.size()) + least_power);
}

}  // namespace

code* code_oracle::segmented_reduce(code* first, code* /*last*/, offset next, offset end, code* out,
                                    code init, operation op) {
  for_each_segment(next, end, [&](int from, int to) {
    *out++ = std::accumulate(first + from, first + to, init, op);
  });
  return out;
}

code* code_oracle::segmented_scan(code* first, code* last, offset next, offset end, code* out,
                                  operation op) {
  for_each_segment(next, end, [&](int from, int to) {
    std::partial_sum(first + from, first + to, out + from, op);
  });
  return out + (last - first);
}

code* code_oracle::segmented_exclusive_scan(code* first, code* last, offset next, offset end,
                                            code* out, code init, operation op) {
  for_each_segment(next, end, [&](int from, int to) {
    for (code total = init; from < to; ++from) {
      out[from] = std::exchange(total, op(total, first[from]));
    }
  });
  return out + (last - first);
}

void code_oracle::segmented_sort(code* first, code* last, offset next, offset end,
                                 const test& less) {
  std::vector<code> no_values(first, last);
  segmented_sort_by_key(first, last, no_values.data(), next, end, less);
}

void code_oracle::segmented_sort_by_key(code* first, code* /*last*/, code* value, offset next,
                                        offset end, const test& less) {
  for_each_segment(next, end, [&](int from, int to) {
    top_k_by_key(first + from, first + to, value + from, to - from, first + from, value + from,
                 less);
  });
}

void code_oracle::for_each_segment_item(offset next, offset end, note_visit visit) {
  std::int64_t segment = 0;
  for_each_segment(next, end, [&](int from, int to) {
    for (int position = from; position < to; ++position) visit(segment, position - from, position);
    ++segment;
  });
}

int* code_oracle::argsort(code* first, code* last, int* out, const test& less) {
  const std::vector<int> order = stable_order(first, last, less);
  return std::copy(order.begin(), order.end(), out);
}

code* code_oracle::top_k(code* first, code* last, std::ptrdiff_t k, code* out, const test& less) {
  return write_in_order(first, stable_order(first, last, less), k, out);
}

std::pair<code*, code*> code_oracle::top_k_by_key(code* first, code* last, code* value,
                                                  std::ptrdiff_t k, code* keys_out,
                                                  code* values_out, const test& less) {
  const std::vector<int> order = stable_order(first, last, less);
  return {write_in_order(first, order, k, keys_out), write_in_order(value, order, k, values_out)};
}

void code_oracle::nth_element(code* first, code* /*nth*/, code* last, const test& less) {
  std::sort(first, last);
  top_k(first, last, last - first, first, less);
}

void code_oracle::partial_sort(code* first, code* middle, code* last, const test& less) {
  nth_element(first, middle, last, less);
}

std::pair<code*, int*> code_oracle::run_length_encode(code* first, code* last, code* out,
                                                      int* counts, const test& equal) {
  for (code* item = first; item != last; ++item) {
    if (item == first || !equal(item[-1], *item)) {
      *out++ = *item;
      *counts++ = 0;
    }
    ++counts[-1];
  }
  return {out, counts};
}

std::pair<code*, code*> code_oracle::group_reduce(code* first, code* last, code* value,
                                                  code* keys_out, code* values_out, operation op,
                                                  no_hash /*hash*/, const test& /*equal*/) const {
  for (const auto& [key, rows] : rows_by_key(first, last, operators)) {
    code sum = value[rows[0]];
    for (std::size_t k = 1; k < rows.size(); ++k) sum = op(sum, value[rows[k]]);
    *keys_out++ = key;
    *values_out++ = sum;
  }
  return {keys_out, values_out};
}

code* code_oracle::distinct(code* first, code* last, code* out, no_hash /*hash*/,
                            const test& /*equal*/) const {
  for (const auto& group : rows_by_key(first, last, operators)) *out++ = group.first;
  return out;
}

void code_oracle::scatter_reduce(code* first, code* last, const int* map, code* out, operation op) {
  for (; first != last; ++first, ++map) out[*map] = op(out[*map], *first);
}

std::int64_t code_oracle::join_count(code* first, code* last, code* first2, code* last2,
                                     no_hash /*hash*/, const test& /*equal*/) const {
  key_rows rows = rows_by_key(first2, last2, operators);
  std::size_t count = 0;
  for (; first != last; ++first) count += rows[*first].size();
  return static_cast<std::int64_t>(count);
}

std::pair<int*, int*> code_oracle::join(code* first, code* last, code* first2, code* last2,
                                        int* left, int* right, no_hash /*hash*/,
                                        const test& /*equal*/) const {
  key_rows rows = rows_by_key(first2, last2, operators);
  for (int i = 0; i < last - first; ++i) {
    const std::vector<int>& matches = rows[first[i]];
    left = std::fill_n(left, matches.size(), i);
    right = std::copy(matches.begin(), matches.end(), right);
  }
  return {left, right};
}

int* code_oracle::semi_join(code* first, code* last, code* first2, code* last2, int* out,
                            no_hash /*hash*/, const test& /*equal*/, bool matched) const {
  const key_rows rows = rows_by_key(first2, last2, operators);
  for (int i = 0; i < last - first; ++i) {
    if ((rows.count(first[i]) == 1) == matched) *out++ = i;
  }
  return out;
}

int* code_oracle::anti_join(code* first, code* last, code* first2, code* last2, int* out,
                            no_hash hash, const test& equal) const {
  return semi_join(first, last, first2, last2, out, hash, equal, false);
}

void code_oracle::histogram(code* first, code* last, int* counts, int* counts_end) const {
  count_in_bins(first, last, counts, counts_end,
                [&](code x) { return static_cast<wide>(operators.number_of(x)); });
}

void code_oracle::histogram(code* first, code* last, int* counts, int* counts_end, code lower,
                            code upper) const {
  const auto height = [&](code x) {
    return static_cast<wide>(operators.number_of(x)) -
           static_cast<wide>(operators.number_of(lower));
  };
  count_in_bins(first, last, counts, counts_end, [&](code x) {
    return height(x) < 0 ? -1 : height(x) * (counts_end - counts) / height(upper);
  });
}

void code_oracle::histogram(code* first, code* last, int* counts, int* counts_end,
                            code* edges) const {
  if (counts == counts_end) return;
  count_in_bins(first, last, counts, counts_end, [&](code x) {
    return std::upper_bound(edges, edges + (counts_end - counts) + 1, x, operators.less) - edges -
           1;
  });
}

code code_oracle::sum(code* first, code* last) const {
  std::vector<double> finite;
  double others = 0;
  for (; first != last; ++first) {
    const auto term = static_cast<double>(operators.number_of(*first));
    if (std::isfinite(term)) {
      finite.push_back(term);
    } else {
      others += term;
    }
  }
  if (std::isnan(others)) return operators.code_of(std::numeric_limits<long double>::quiet_NaN());
  return operators.code_of(others != 0 ? others : sum_of_finite(finite));
}

code* code_oracle::shift_left(code* first, code* last, std::ptrdiff_t by) {
  code* end = std::rotate(first, first + std::min(by, last - first), last);
  std::fill(end, last, unspecified);
  return end;
}

code* code_oracle::shift_right(code* first, code* last, std::ptrdiff_t by) {
  code* start = std::rotate(first, last - std::min(by, last - first), last);
  std::fill(first, start, unspecified);
  return start;
}

}  // namespace property
