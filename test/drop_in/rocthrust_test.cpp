// What clang puts in place of malloc and new under --hipstdpar-interpose-alloc, and rocThrust's
// own names.
// build: drop_in emulated hip
#include <gtest/gtest.h>
#include <impel/stdpar/interposed.h>
#include <thrust/random.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler would rename these.
void* __hipstdpar_hidden_memalign(std::size_t alignment, std::size_t bytes) noexcept {
  return memalign(alignment, bytes);
}
void __hipstdpar_hidden_free(void* memory) noexcept { std::free(memory); }
void* __hipstdpar_hidden_mmap(void* hint, std::size_t bytes, int protection, int flags, int file,
                              off_t offset) noexcept {
  return mmap(hint, bytes, protection, flags, file, offset);
}
int __hipstdpar_hidden_munmap(void* memory, std::size_t bytes) noexcept {
  return munmap(memory, bytes);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace rocthrust_test {

bool is_shared(const void* memory, std::size_t bytes) {
  const auto first = reinterpret_cast<std::uintptr_t>(memory);
  const auto& ranges = emulator::advised_ranges();
  return std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
    return range.first <= first && first + bytes <= range.second;
  });
}

TEST(Interposed, MemoryIsSharedAndKeepsItsContents) {
  auto* items = static_cast<int*>(__hipstdpar_calloc(3, sizeof(int)));
  EXPECT_TRUE(is_shared(items, 3 * sizeof(int)));
  items[2] = 7;
  items = static_cast<int*>(__hipstdpar_realloc_array(items, 100000, sizeof(int)));
  EXPECT_TRUE(is_shared(items, 100000 * sizeof(int)));
  EXPECT_EQ(std::vector<int>(items, items + 3), (std::vector<int>{0, 0, 7}));
  EXPECT_EQ(__hipstdpar_realloc_array(items, SIZE_MAX / 2, 4), nullptr);
  EXPECT_EQ(items[2], 7);
  std::free(items);

  void* const aligned = __hipstdpar_operator_new_aligned(10, 512);
  EXPECT_TRUE(is_shared(aligned, 10));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(aligned) % 512, 0U);
  __hipstdpar_operator_delete_aligned(aligned, 512);

  void* const page = __hipstdpar_mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT_TRUE(is_shared(page, 4096));
  EXPECT_EQ(__hipstdpar_munmap(page, 4096), 0);
}

TEST(Interposed, FailsAsTheOriginalsDo) {
  const volatile std::size_t too_much = SIZE_MAX / 4;
  void* memory = nullptr;
  EXPECT_EQ(__hipstdpar_posix_aligned_alloc(&memory, 24, 8), EINVAL);
  EXPECT_EQ(__hipstdpar_posix_aligned_alloc(&memory, 32, too_much), ENOMEM);
  EXPECT_EQ(__hipstdpar_operator_new_nothrow(too_much, std::nothrow), nullptr);
  EXPECT_THROW(__hipstdpar_operator_new(too_much), std::bad_alloc);
}

TEST(Interposed, ACallSharesItsCallersStack) {
  const int captured = 0;
  impel::detail::stdpar::shared_pages::before_call();
  EXPECT_TRUE(is_shared(&captured, sizeof captured));
}

TEST(RocThrustNames, TheHostInvertsTheErrorFunction) {
  for (const double y : {1e-9, 0.3, 1.0, 1.7}) EXPECT_NEAR(std::erfc(erfcinv(y)) / y, 1, 1e-9);
  EXPECT_EQ(erfcinv(2), -INFINITY);
  EXPECT_TRUE(std::isnan(erfcinv(3)));
}

TEST(RocThrustNames, ParallelForWaitsOnlyIfItsPolicyDoes) {
  thrust::device_vector<int> items(3);
  int* const first = items.data().get();
  const auto nosync = thrust::hip_rocprim::par_nosync;
  thrust::hip_rocprim::parallel_for(
      nosync, [=](int i) { first[i] = i; }, 3);
  EXPECT_EQ(thrust::hip_rocprim::synchronize_optional(nosync), hipSuccess);
  EXPECT_GT(emulator::pending(nullptr), 0U);
  EXPECT_EQ(thrust::hip_rocprim::synchronize_optional(thrust::hip_rocprim::par), hipSuccess);
  EXPECT_EQ(emulator::pending(nullptr), 0U);
  EXPECT_EQ(items[2], 2);
}

}  // namespace rocthrust_test
