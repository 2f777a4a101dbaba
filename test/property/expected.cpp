#include "expected.h"

#include <algorithm>
#include <map>
#include <string_view>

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
      PROPERTY_EXACT_SUMS(OWN_CALL)
      PROPERTY_SHIFTS(OWN_CALL)};
  // clang-format on
  return calls.at(row.text);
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
