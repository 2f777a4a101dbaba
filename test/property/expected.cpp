#include "expected.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

// The oracle's templates must see this before they are defined.
namespace oracle {
void forget(property::code* first, property::code* last) {
  std::fill(first, last, property::unspecified);
}

using std::adjacent_find, std::includes, std::inplace_merge, std::lexicographical_compare;
using std::move, std::rotate, std::rotate_copy, std::search;
}  // namespace oracle

#include "algorithm/oracle.h"

namespace property {
namespace {

struct oracle_arguments : ranges<code*>, rules {
  oracle_arguments(const arguments& given, const rules& operators, outcome& result)
      : ranges(given, result.buffer.data(), result.buffer.data(), result.map.data(),
               given.offsets.data()),
        rules(operators),
        own{operators},
        init(given.init),
        lower(given.lower),
        upper(given.upper),
        keep([this, pivot = given.pivot](code x) { return less(x, pivot); }),
        greater([this](code x, code y) { return less(y, x); }) {}

  code_oracle own;
  code_oracle::no_hash hash;
  code init, lower, upper;
  counter<code> count_up;
  std::function<bool(code)> keep;
  std::function<bool(code, code)> greater;
};

struct oracle_call {
  unsigned traits;
  void (*run)(const oracle_arguments&, const recorder<code, code*>&);
};

#define ORACLE_CALL_IN(scope, traits, algorithm, ...)                            \
  {PROPERTY_TEXT(algorithm, __VA_ARGS__),                                        \
   {traits, [](const oracle_arguments& r, const recorder<code, code*>& result) { \
      result.note_result_of([&] { return scope algorithm(__VA_ARGS__); });       \
    }}},
#define ORACLE_CALL(...) ORACLE_CALL_IN(oracle::, __VA_ARGS__)
#define OWN_CALL(...) ORACLE_CALL_IN(r.own., __VA_ARGS__)

const oracle_call& oracle_for(const subject& row) {
  // clang-format off
  static const std::map<std::string_view, oracle_call> calls{
      PROPERTY_ELEMENTWISE(ORACLE_CALL)
      PROPERTY_FOLDS(ORACLE_CALL)
      PROPERTY_KEYED_FOLDS(ORACLE_CALL)
      PROPERTY_SELECTIONS(ORACLE_CALL)
      PROPERTY_SORTS(ORACLE_CALL)
      PROPERTY_FALLING_SORTS(ORACLE_CALL)
      PROPERTY_MERGES(ORACLE_CALL)
      PROPERTY_OTHER_MERGES(ORACLE_CALL)
      PROPERTY_FALLING_MERGES(ORACLE_CALL)
      PROPERTY_DERIVED(ORACLE_CALL)
      PROPERTY_MERGES_IN_PLACE(ORACLE_CALL)
      PROPERTY_STANDARD(ORACLE_CALL)
      PROPERTY_GENERATORS(ORACLE_CALL)
      PROPERTY_OTHER_FORMS(ORACLE_CALL)
      PROPERTY_SEGMENTS(OWN_CALL)
      PROPERTY_OTHER_SEGMENTS(OWN_CALL)
      PROPERTY_SEGMENT_ITEMS(OWN_CALL)
      PROPERTY_RANKINGS(OWN_CALL)
      PROPERTY_OTHER_RANKINGS(OWN_CALL)
      PROPERTY_FALLING_RANKINGS(OWN_CALL)
      PROPERTY_RUN_LENGTHS(OWN_CALL)
      PROPERTY_EVEN_BINS(OWN_CALL)
      PROPERTY_NUMBERED_BINS(OWN_CALL)
      PROPERTY_BINS_WITH_EDGES(OWN_CALL)
      PROPERTY_GROUPS(OWN_CALL)
      PROPERTY_JOINS(OWN_CALL)
      PROPERTY_OTHER_HASHING(OWN_CALL)
      PROPERTY_EXACT_SUMS(OWN_CALL)
      PROPERTY_SHIFTS(OWN_CALL)};
  // clang-format on
  return calls.at(row.text);
}

/// Sorts the groups by key, and replaces each key that is from the input by the first of its kind.
void settle_groups(const subject& row, const arguments& given, outcome& actual) {
  const oracle_arguments r(given, *row.operators, actual);
  const code* const input = given.buffer.data() + given.start[keys];
  const std::set<code> all(input, input + given.n);
  std::set<code, bool (*)(code, code)> firsts(r.less);
  for (std::ptrdiff_t i = 0; i < given.n; ++i) firsts.insert(input[i]);
  code* const end = r.buffer + actual.returned.at(0);
  if (end < r.out || end > r.out + given.n) return;
  for (code* key = r.out; key != end; ++key) {
    if (all.count(*key) == 1) *key = *firsts.find(*key);
  }
  const int whole[] = {0, static_cast<int>(end - r.out)};
  if (row.mentions("out2")) {
    code_oracle::segmented_sort_by_key(r.out, end, r.out2, whole, whole + 2, r.less);
  } else {
    std::stable_sort(r.out, end, r.less);
  }
}

void settle_pairs(outcome& actual) {
  const std::size_t half = actual.map.size() / 2;
  std::vector<std::pair<int, int>> all(std::min<std::size_t>(actual.returned.at(0), half));
  for (std::size_t k = 0; k < all.size(); ++k) all[k] = {actual.map[k], actual.map[half + k]};
  std::sort(all.begin(), all.end());
  for (std::size_t k = 0; k < all.size(); ++k)
    std::tie(actual.map[k], actual.map[half + k]) = all[k];
}

}  // namespace

bool has_trait(const subject& row, call_trait trait) {
  return (oracle_for(row).traits & trait) == trait;
}

outcome expected_outcome(const subject& row, const arguments& given) {
  outcome result{{}, given.buffer, given.map};
  const oracle_arguments r(given, *row.operators, result);
  oracle_for(row).run(r, {r, result.returned});
  return result;
}

outcome settled(const subject& row, const arguments& given, outcome actual) {
  if (has_trait(row, groups)) settle_groups(row, given, actual);
  if (has_trait(row, pairs)) settle_pairs(actual);
  if (!has_trait(row, sorts_partly)) return actual;
  const oracle_arguments r(given, *row.operators, actual);
  code* rest = r.middle;
  if (!has_trait(row, orders_front)) {
    std::stable_sort(r.keys, r.middle, r.less);
    if (rest != r.keys_end) ++rest;
  }
  std::stable_sort(rest, r.keys_end, r.less);
  if (std::is_sorted(r.keys, r.keys_end, r.less)) {
    code_oracle::nth_element(r.keys, r.middle, r.keys_end, r.less);
  }
  return actual;
}

}  // namespace property
