// Every row of the overload table through impel::async, against the oracle and with no wait. The
// lengths lie in device memory: once at their bounds, and once far short of them.
// build: emulated cuda alone
#include <impel/async.h>

#include <string_view>

#include "../algorithm/table.h"

namespace async_table {

inline auto policy() {
  static cudaStream_t stream = [] {
    cudaStream_t made = nullptr;
    EXPECT_EQ(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking), cudaSuccess);
    return made;
  }();
  return impel::cuda::par_nosync.on(stream);
}

template <class Call, class... Args>
auto without_wait(Call call, Args... args) {
  emulator::reset_counts();
  const auto future = call(policy(), args...);
  EXPECT_EQ(emulator::counts().waits, 0U);
  EXPECT_EQ(emulator::counts(nullptr).launches, 0U);
  return future.get();
}

inline bool has_slack = false;
inline table::device_call row_in_progress = nullptr;

/// `n`, from a kernel that has not run yet.
inline auto late_length(std::ptrdiff_t n) {
  const impel::constant_iterator<std::ptrdiff_t> one(n);
  return impel::async::at_most(impel::async::reduce(policy(), one, one + 1),
                               has_slack ? 2 * n + 3 : n);
}

template <bool TwoRanges, class Call, class First, class Last, class... Rest>
auto with_late_lengths(Call call, First first, Last last, Rest... rest) {
  if constexpr (std::is_integral_v<Last>) {
    return without_wait(call, first, late_length(last), rest...);
  } else if constexpr (TwoRanges && sizeof...(Rest) >= 3) {
    return [&](auto first2, auto last2, auto... others) {
      return without_wait(call, first, late_length(last - first), first2,
                          late_length(last2 - first2), others...);
    }(rest...);
  } else {
    return without_wait(call, first, late_length(last - first), rest...);
  }
}

constexpr bool may_have_two_ranges(std::string_view name) {
  return name.substr(0, 5) == "merge" || name.substr(0, 4) == "set_" || name == "lower_bound" ||
         name == "upper_bound" || name == "binary_search";
}

inline void check(const char* file, int line, const char* row, table::device_call call,
                  table::host_call oracle_call) {
  const table::device_call with_slack = [](const table::device_ranges& r, table::returned& result) {
    has_slack = true;
    row_in_progress(r, result);
    has_slack = false;
  };
  row_in_progress = call;
  table::check(file, line, row, call, with_slack, oracle_call);
}

}  // namespace async_table

#define ASYNC_CALL(algorithm) [](const auto&... args) { return impel::async::algorithm(args...); }

#undef EXPECT_FORM
#define EXPECT_FORM(algorithm, ...)                                                            \
  async_table::check(                                                                          \
      __FILE__, __LINE__, "async::" #algorithm "(" #__VA_ARGS__ ")",                           \
      TABLE_CALL(device,                                                                       \
                 async_table::with_late_lengths<async_table::may_have_two_ranges(#algorithm)>( \
                     ASYNC_CALL(algorithm), __VA_ARGS__)),                                     \
      TABLE_CALL(host, oracle::algorithm(__VA_ARGS__)))

#include <algorithm/overloads_test.cpp>  // NOLINT(bugprone-suspicious-include)
