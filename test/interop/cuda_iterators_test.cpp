// The iterators of <cuda/iterator>, which came with CCCL 3.1, and libcu++'s concepts.
#include <cuda/iterator>

#include <impel/algorithm.h>
#include <impel/functional.h>
#include <impel/iterator.h>

#include "support/support.h"

#if IMPEL_CUDA_KERNELS
#include <cuda/stream>
#endif

namespace cuda_iterators_test {

namespace detail = impel::detail;
using vector = impel::device_vector<int>;
using on_device = vector::iterator;
using counting = cuda::counting_iterator<int>;

struct twice {
  IMPEL_HOST_DEVICE int operator()(int x) const { return 2 * x; }
};

struct store_at {
  int* out;
  IMPEL_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { out[i] = x; }
};

struct sum_of_row {
  template <class A, class B>
  IMPEL_HOST_DEVICE int operator()(const cuda::std::tuple<A, B>& row) const {
    return cuda::std::get<0>(row) + cuda::std::get<1>(row);
  }
};

template <class System, class... Iterators>
constexpr bool belong_to = ((std::is_same_v<impel::iterator_system_t<Iterators>, System> &&
                             detail::allows_parallel_access<Iterators>)&&...);

static_assert(
    belong_to<impel::any_system_tag, counting, cuda::counting_iterator<std::size_t>,
              cuda::constant_iterator<int*>, cuda::discard_iterator, cuda::shuffle_iterator<int>,
              cuda::tabulate_output_iterator<store_at>, cuda::transform_iterator<twice, counting>,
              cuda::std::reverse_iterator<counting>>);
static_assert(
    belong_to<impel::device_system_tag, cuda::zip_iterator<counting, on_device>,
              cuda::permutation_iterator<counting, on_device>, cuda::strided_iterator<on_device>,
              cuda::transform_output_iterator<twice, on_device>,
              cuda::transform_input_output_iterator<twice, twice, on_device>,
              cuda::std::reverse_iterator<on_device>>);
static_assert(belong_to<impel::host_system_tag, cuda::zip_iterator<counting, int*>>);
static_assert(!detail::allows_parallel_access<
              cuda::transform_output_iterator<twice, std::vector<bool>::iterator>>);

template <class Iterator>
using view_t = detail::view_t<detail::side::host, Iterator>;

struct derived : counting {};

static_assert(std::is_same_v<view_t<counting>, detail::counted<int>>);
static_assert(std::is_same_v<view_t<cuda::constant_iterator<int>>, detail::repeated<int>>);
static_assert(std::is_same_v<view_t<cuda::discard_iterator>, detail::discarded>);
static_assert(!detail::counts_by_one<derived>);
static_assert(!IMPEL_DROP_IN || std::is_same_v<view_t<cuda::zip_iterator<on_device, counting>>,
                                               detail::zipped<int*, detail::counted<int>>>);

template <class... Iterators>
constexpr bool have_random_access = (cuda::std::random_access_iterator<Iterators> && ...);

static_assert(cuda::std::output_iterator<on_device, int>);
static_assert(!cuda::std::contiguous_iterator<impel::transform_iterator<twice, on_device>>);
static_assert(have_random_access<impel::device_ptr<int>, on_device, vector::const_iterator,
                                 vector::reverse_iterator, impel::counting_iterator<int>,
                                 impel::constant_iterator<int>, impel::discard_iterator<>,
                                 impel::permutation_iterator<on_device, on_device>,
                                 impel::transform_iterator<twice, on_device>>);
#if IMPEL_DROP_IN
static_assert(have_random_access<impel::zip_iterator<impel::tuple<on_device, int*, counting>>>);
#endif

TEST(CudaIterators, ServeAsInputs) {
  const vector items{5, 6, 7, 8};
  vector out(4);
  const auto rows = cuda::make_zip_iterator(counting(0), items.begin());
  impel::transform(rows, rows + 4, out.begin(), sum_of_row{});
  EXPECT_TRUE(out == (vector{5, 7, 9, 11}));

  const auto evens = cuda::make_transform_iterator(counting(0), twice{});
  const auto picked = cuda::make_permutation_iterator(items.begin(), evens);
  EXPECT_EQ(impel::reduce(picked, picked + 2), 12);
  const auto strided = cuda::make_strided_iterator(items.begin() + 1, 2);
  EXPECT_TRUE(vector(strided, strided + 1) == vector{6});
  const auto sums = cuda::make_zip_transform_iterator(cuda::std::plus<int>{}, items.begin(), evens);
  EXPECT_EQ(*impel::max_element(sums, sums + 4), 14);

  EXPECT_EQ(cuda::make_transform_iterator(counting(0), impel::placeholders::_1 * 3 + 1)[2], 7);

  const cuda::counting_iterator<std::size_t> wide(0);
  EXPECT_EQ(impel::count(wide, wide + 9, 4U), 1);
}

TEST(CudaIterators, ServeAsOutputs) {
  const vector keys{1, 1, 2, 2, 2};
  vector out(2);
  const auto ends = impel::reduce_by_key(
      keys.begin(), keys.end(), cuda::make_constant_iterator(1), cuda::make_discard_iterator(),
      cuda::make_transform_output_iterator(out.begin(), twice{}));
  EXPECT_EQ(ends.first.index(), 2);
  EXPECT_TRUE(out == (vector{4, 6}));

  impel::inclusive_scan(counting(3), counting(5),
                        cuda::make_tabulate_output_iterator(store_at{out.data().get()}));
  EXPECT_TRUE(out == (vector{3, 7}));

  const auto rows = cuda::make_zip_iterator(counting(1), counting(8));
  impel::copy(rows, rows + 2, cuda::make_zip_iterator(impel::discard_iterator<>(), out.begin()));
  EXPECT_TRUE(out == (vector{8, 9}));
  impel::copy(rows, rows + 2, impel::make_zip_iterator(out.begin(), cuda::discard_iterator()));
  EXPECT_TRUE(out == (vector{1, 2}));

  const auto both = cuda::make_transform_input_output_iterator(out.begin(), twice{}, twice{});
  impel::transform(both, both + 2, both, impel::negate<int>());
  EXPECT_TRUE(out == (vector{-4, -8}));
}

struct add_to_first {
  IMPEL_HOST_DEVICE void operator()(int& sum, int term) const { sum += term; }
};

TEST(CudaIterators, GiveTheirRowsToLibcudacxxsZipFunction) {
  vector items{5, 6};
  vector out(2);
  const auto rows = cuda::make_zip_iterator(items.begin(), counting(1));
  const auto sum = cuda::zip_function(cuda::std::plus<int>{});
  impel::transform(rows, rows + 2, out.begin(), sum);
  EXPECT_TRUE(out == (vector{6, 8}));

  const auto nested = cuda::make_zip_iterator(rows);
  EXPECT_EQ(impel::transform_reduce(nested, nested + 2,
                                    cuda::zip_function<cuda::zip_function<cuda::std::plus<int>>>{},
                                    0, impel::plus<int>{}),
            14);

  const auto raw = cuda::make_zip_iterator(items.data().get(), counting(1));
  impel::for_each(impel::device, raw, raw + 2, cuda::zip_function(add_to_first{}));
  EXPECT_TRUE(items == out);
}

TEST(CudaIterators, AreSortedInPlace) {
  vector keys{2, 1, 2};
  vector values{9, 8, 7};
  const auto rows = cuda::make_zip_iterator(keys.begin(), values.begin());
  impel::sort(rows, rows + 3);
  EXPECT_TRUE(keys == (vector{1, 2, 2}) && values == (vector{8, 7, 9}));
  impel::reverse(rows, rows + 3);
  EXPECT_TRUE(keys == (vector{2, 2, 1}) && values == (vector{9, 7, 8}));
}

#if IMPEL_CUDA_KERNELS
TEST(CudaStreamRef, NamesAPolicysStream) {
  const cuda::stream_ref stream(cudaStreamPerThread);
  EXPECT_EQ(impel::cuda::par.on(stream).settings.stream, cudaStreamPerThread);
}
#endif

}  // namespace cuda_iterators_test
