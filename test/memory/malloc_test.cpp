// build: sample
#include <impel/algorithm/adjacent_difference.h>
#include <impel/algorithm/for_each.h>
#include <impel/memory/allocate_unique.h>
#include <impel/memory/device_new.h>
#include <impel/memory/system_memory.h>

#include <cstdint>

#include "support/support.h"

namespace malloc_test {

TEST(Malloc, GivesMemoryOfThePolicysSystem) {
  const impel::device_ptr<int> typed = impel::malloc<int>(impel::device, 3);
  const auto untyped = impel::device_malloc(3 * sizeof(int));
  const impel::cpp::pointer<int> on_host = impel::cpp::malloc<int>(3);
  for (int i = 0; i < 3; ++i) on_host[i] = i + 1;
  impel::copy_n(on_host, 3, typed);
  impel::copy_n(typed, 3, impel::device_ptr<int>(untyped));
  EXPECT_EQ(impel::device_ptr<int>(untyped)[2], 3);
  impel::free(impel::device, typed);
  impel::device_free(untyped);
  impel::device_free(nullptr);
  impel::cpp::free(on_host);
}

TEST(Malloc, RefusesACountThatOverflows) {
  EXPECT_THROW(impel::device_malloc<double>(SIZE_MAX / 8 + 2), std::bad_alloc);
  EXPECT_THROW(static_cast<void>(impel::device_allocator<double>().allocate(SIZE_MAX / 8 + 2)),
               std::bad_alloc);
}

struct double_through_a_buffer {
  IMPEL_HOST_DEVICE void operator()(int& item) const {
    const auto buffer = impel::get_temporary_buffer<int>(impel::seq, 2);
    buffer.first[1] = item;
    item += buffer.first[1];
    impel::return_temporary_buffer(impel::seq, buffer.first, buffer.second);
  }
};

TEST(Malloc, WorksInsideAKernel) {
  test::vector<int> items{1, 2};
  impel::for_each(items.begin(), items.end(), double_through_a_buffer{});
  EXPECT_TRUE(test::same(items, {2, 4}));
}

struct counting_policy : impel::device_execution_policy<counting_policy> {
  explicit counting_policy(std::size_t* bytes) : asked(bytes) {}
  std::size_t* asked;
  int frees = 0;
};

inline impel::device_ptr<void> malloc(counting_policy& policy, std::size_t bytes) {
  *policy.asked += bytes;
  return impel::device_malloc(bytes);
}

template <class Pointer>
void free(counting_policy& policy, Pointer memory) {
  ++policy.frees;
  impel::free(impel::device, memory);
}

TEST(Malloc, AsksThePolicysOwnMallocAndFree) {
  std::size_t asked = 0;
  counting_policy policy(&asked);
  const auto memory = impel::malloc<int>(policy, 3);
  *memory = 4;
  EXPECT_EQ(*memory, 4);
  impel::free(policy, memory);
  const auto buffer = impel::get_temporary_buffer<short>(policy, 5);
  EXPECT_EQ(buffer.second, 5);
  impel::return_temporary_buffer(policy, buffer.first, buffer.second);
  EXPECT_EQ(asked, 3 * sizeof(int) + 5 * sizeof(short));
  EXPECT_EQ(policy.frees, 2);
}

struct lending_policy : impel::host_execution_policy<lending_policy> {
  int room[4] = {};
  bool lent = false;
};

template <class T>
std::pair<T*, std::ptrdiff_t> get_temporary_buffer(lending_policy& policy, std::ptrdiff_t /*n*/) {
  policy.lent = true;
  return {reinterpret_cast<T*>(policy.room), 4};
}

template <class Pointer>
void return_temporary_buffer(lending_policy& policy, Pointer /*buffer*/) {
  policy.lent = false;
}

TEST(TemporaryBuffer, AsksThePolicysOwnOverloads) {
  lending_policy policy;
  const auto buffer = impel::get_temporary_buffer<int>(policy, 9);
  EXPECT_EQ(buffer.first.get(), &policy.room[0]);
  EXPECT_EQ(buffer.second, 4);
  EXPECT_TRUE(policy.lent);
  impel::return_temporary_buffer(policy, buffer.first, buffer.second);
  EXPECT_FALSE(policy.lent);
}

TEST(TemporaryBuffer, OneThatIsTooShortForAnAlgorithmIsGivenBack) {
  lending_policy policy;
  std::vector<int> items(100000);
  EXPECT_THROW(impel::adjacent_difference(policy, items.begin(), items.end(), items.begin()),
               std::bad_alloc);
  EXPECT_FALSE(policy.lent);
}

struct counting_allocator : impel::device_malloc_allocator<char> {
  std::size_t held = 0;

  pointer allocate(std::size_t n) { return impel::device_malloc<char>(held = n); }

  void deallocate(pointer memory, std::size_t n) {
    held -= n;
    impel::device_free(memory);
  }
};

TEST(TemporaryBuffer, ComesFromThePolicysAllocator) {
  counting_allocator allocator;
  const auto policy = impel::device(allocator);
  const auto buffer = impel::get_temporary_buffer<int>(policy, 5);
  EXPECT_EQ(allocator.held, 5 * sizeof(int));
  impel::return_temporary_buffer(policy, buffer.first, buffer.second);
  EXPECT_EQ(allocator.held, 0U);
}

/// Sets a flag in device memory when it ends there.
struct tripwire {
  int* flag = nullptr;

  IMPEL_HOST_DEVICE ~tripwire() {
    if (flag) *flag = 1;
  }
};

inline void arm(impel::device_ptr<tripwire> object, impel::device_ptr<int> flag) {
  *impel::device_ptr<int*>(reinterpret_cast<int**>(object.get())) = flag.get();
}

TEST(DeviceNew, ConstructsAndDeviceDeleteDestroys) {
  const auto flags = impel::device_new<int>(2);
  EXPECT_EQ(flags[1], 0);
  EXPECT_EQ(impel::device_new<int>(flags + 1, 7, 1)[0], 7);
  const auto objects = impel::device_new<tripwire>(2);
  arm(objects + 1, flags);
  impel::device_delete(objects, 2);
  EXPECT_EQ(flags[0], 1);
  impel::device_delete(flags, 2);
}

TEST(AllocateUnique, ConstructsAndDestroysWhereTheMemoryIs) {
  const auto flag = impel::device_make_unique<int>(5);
  EXPECT_EQ(*flag.get(), 5);
  auto objects = impel::allocate_unique_n<tripwire>(impel::device_allocator<char>(), 3);
  arm(objects.get() + 2, flag.get());
  objects.reset();
  EXPECT_EQ(*flag.get(), 1);
  EXPECT_EQ(impel::allocate_unique_n<std::string>(std::allocator<char>(), 2, 3U, 'a')[1], "aaa");
}

TEST(AllocateUnique, LeavesUninitializedMemoryAlone) {
  const auto flag = impel::device_make_unique<int>();
  auto object = impel::uninitialized_allocate_unique<tripwire>(impel::device_allocator<tripwire>());
  arm(object.get(), flag.get());
  object.reset();
  EXPECT_EQ(*flag.get(), 0);
}

}  // namespace malloc_test
