// build: drop_in
// What libraries built on Thrust were found to do.
#include <thrust/remove.h>

// What comes with any algorithm's header.
static_assert(std::optional<std::chrono::seconds>(2)->count() == 2);
#if IMPEL_CUDA_STD_VOCABULARY
static_assert(cuda::std::min(cuda::ceil_div(7, 2), cuda::std::max(5, 6)) == 4);
#endif

#include <gtest/gtest.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/universal_vector.h>

#include <memory>

namespace libraries_test {

using ints = std::vector<int>;

#if IMPEL_CUDA_STD_VOCABULARY
static_assert(cuda::std::array<cuda::std::optional<cuda::std::span<int>>, 2>{}.size() == 2);
#endif

template <class Vector>
ints on_host(const Vector& vector) {
  const thrust::host_vector<int> copy(vector);
  return ints(copy.begin(), copy.end());
}

using shared_ints = thrust::universal_vector<int>;

struct look_into {
  const shared_ints* vector;

  __host__ __device__ int operator()(int i) const {
    const shared_ints& v = *vector;
    if (v.empty() || v.end() - v.begin() != static_cast<int>(v.size())) return -1;
    return v[static_cast<std::size_t>(i)] + v.front() + v.back() + *v.rbegin();
  }
};

TEST(Libraries, AKernelLooksIntoAVectorInManagedMemory) {
  thrust::universal_allocator<shared_ints> allocator;
  const auto room = allocator.allocate(1);
  const shared_ints* vector = ::new (room.get()) shared_ints{1, 20, 300};
  thrust::device_vector<int> sums{0, 1, 2};
  thrust::transform(sums.begin(), sums.end(), sums.begin(), look_into{vector});
  EXPECT_EQ(on_host(sums), (ints{602, 621, 901}));
  std::destroy_at(vector);
  allocator.deallocate(room, 1);
}

TEST(Libraries, ARawPointerBesideADeviceIteratorIsDeviceMemory) {
  thrust::device_vector<int> items{1, 2, 3};
  thrust::device_vector<int> others(3);
  int* raw = items.data().get();
  thrust::transform(raw, raw + 3, others.begin(), thrust::negate<int>());
  EXPECT_EQ(on_host(others), (ints{-1, -2, -3}));
  thrust::inclusive_scan(others.begin(), others.end(), raw);
  EXPECT_EQ(on_host(items), (ints{-1, -3, -6}));
  thrust::copy_if(raw, raw + 3, others.begin(), thrust::placeholders::_1 < -1);
  EXPECT_EQ(on_host(others), (ints{-3, -6, -3}));
}

namespace {

// nvcc would warn of the operators that no algorithm names.
struct every_other {
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using pointer = int*;
  using reference = int&;
  using iterator_category = thrust::output_device_iterator_tag;
  int* place;

  __host__ __device__ every_other operator+(difference_type n) const { return {place + 2 * n}; }
  __host__ __device__ int& operator*() const { return *place; }
#if defined(__NVCC__)
  __host__ __device__ every_other& operator++() { return *this = *this + 1; }
  __host__ __device__ int& operator[](difference_type n) const { return place[2 * n]; }
#endif
};

}  // namespace

TEST(Libraries, AFilesOwnIteratorDrawsNoWarning) {
  const thrust::device_vector<int> items{1, 2, 3};
  thrust::device_vector<int> sums(6);
  thrust::inclusive_scan(items.begin(), items.end(), every_other{sums.data().get()});
  EXPECT_EQ(on_host(sums), (ints{1, 0, 3, 0, 6, 0}));
}

/// Like Eigen's matrices, it claims to be made from anything.
struct greedy {
  int value;

  greedy() = default;
  template <class T>
  __host__ __device__ explicit greedy(const T& from) : value(from) {}
};

using row = thrust::tuple<greedy>;

struct by_value {
  __host__ __device__ bool operator()(const row& a) const { return thrust::get<0>(a).value < 0; }
  __host__ __device__ bool operator()(const row& a, const row& b) const {
    return thrust::get<0>(a).value < thrust::get<0>(b).value;
  }
};

TEST(Libraries, AZipOfOneRangeHoldsElementsThatAreMadeFromAnything) {
  thrust::universal_vector<greedy> items{greedy(3), greedy(-1), greedy(2)};
  const auto rows = thrust::make_zip_iterator(items.data().get());
  thrust::sort(thrust::device, rows, rows + 3, by_value{});
  ASSERT_EQ(thrust::remove_if(thrust::device, rows, rows + 3, by_value{}) - rows, 2);
  EXPECT_EQ(thrust::get<0>(row(rows[0])).value, 2);
  EXPECT_EQ(thrust::get<0>(row(rows[1])).value, 3);
}

}  // namespace libraries_test
