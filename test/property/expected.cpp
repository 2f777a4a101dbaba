#include "expected.h"

#include <algorithm>
#include <map>
#include <string_view>

// The oracle's templates must see this before they are defined.
namespace oracle {
void forget(property::code* first, property::code* last) {
  std::fill(first, last, property::unspecified);
}
}  // namespace oracle

#include "algorithm/oracle.h"

namespace property {
namespace {

struct oracle_arguments : ranges<code*>, rules {
  oracle_arguments(const arguments& given, const rules& operators, outcome& result)
      : ranges(given, result.buffer.data(), result.map.data()),
        rules(operators),
        init(given.init),
        keep([this, pivot = given.pivot](code x) { return less(x, pivot); }),
        greater([this](code x, code y) { return less(y, x); }) {}

  code init;
  std::function<bool(code)> keep;
  std::function<bool(code, code)> greater;
};

struct oracle_call {
  unsigned traits;
  void (*run)(const oracle_arguments&, const recorder<code*, code>&);
};

#define ORACLE_CALL(traits, algorithm, ...)                                      \
  {PROPERTY_TEXT(algorithm, __VA_ARGS__),                                        \
   {traits, [](const oracle_arguments& r, const recorder<code*, code>& result) { \
      (void)(oracle::algorithm(__VA_ARGS__), result);                            \
    }}},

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
      PROPERTY_DERIVED(ORACLE_CALL)};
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

}  // namespace property
