// build: sample
#include "selection_checks.h"

namespace selection_test {

using namespace selection_checks;
using elements::word;
using Selection = small_device;

TEST_F(Selection, TopKIsTheStartOfAStableSort) {
  for (const std::size_t n : {0, 1, 33, 700}) {
    for (const std::size_t k : {0, 1, 33, 1000}) check_top_k<word>(make_keys(n, shape::skewed), k);
  }
  const std::size_t n = long_length / 4;
  for (const shape kind : shapes) check_top_k<word>(make_keys(n, kind), 20);
  for (const std::size_t k : {std::size_t{1}, n / 16, n / 15}) {
    check_top_k<word>(make_keys(n, shape::falling), k, 1);
  }
}

TEST_F(Selection, NthElementPartsTheRangeAtItsPlace) {
  for (const std::size_t n : {0, 1, 2, 700}) {
    for (const std::size_t nth : {n / 2, n})
      check_nth_element<word>(make_keys(n, shape::random), nth);
  }
  for (const shape kind : {shape::random, shape::equal}) {
    check_nth_element<word>(make_keys(long_length, kind), long_length / 2);
  }
}

TEST_F(Selection, PartialSortSortsTheLeast) {
  for (const std::size_t k : {0, 1, 700})
    check_partial_sort<word>(make_keys(700, shape::random), k);
  check_partial_sort<word>(make_keys(long_length, shape::falling), 100);
}

TEST_F(Selection, HistogramCountsEachBinNumber) {
  // Each way to count on a GPU: with copies, with none, in two windows, and through a cache.
  for (const int bins : {1, 7, 256, 5000, 60000, 300000}) {
    for (const std::size_t n : {std::size_t{0}, std::size_t{77}, 2 * long_length}) {
      if (n < long_length && bins > 5000) continue;
      auto host = test::random_values<int>(n, -2, bins + 1);
      std::fill_n(host.begin(), n / 4, bins / 2);
      std::vector<int> expected(bins + 2);
      for (const int bin : host) {
        if (bin >= 0 && bin < bins) ++expected[bin + 1];
      }
      expected.front() = expected.back() = -1;
      const auto samples = test::to_device(host);
      auto counts = test::to_device(std::vector<int>(bins + 2, -1));
      impel::histogram(test::policy(), samples.begin(), samples.end(), counts.begin() + 1,
                       counts.end() - 1);
      EXPECT_TRUE(test::same(counts, expected)) << n << " samples in " << bins << " bins";
#if IMPEL_HIP_KERNELS
      // rocPRIM took that call. Impel's kernels take those that it cannot.
      auto policy = test::policy();
      impel::detail::gpu::context call(policy);
      counts = test::to_device(std::vector<int>(bins + 2, -1));
      run_histogram(call, samples.data().get(), n, impel::detail::numbered_bins{}, bins,
                    counts.data().get() + 1);
      call.finish();
      EXPECT_TRUE(test::same(counts, expected)) << n << " samples in " << bins << " bins";
#endif
    }
  }
}

}  // namespace selection_test
