// build: sample
#include <impel/device_vector.h>
#include <impel/unique_ptr.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "support/support.h"

namespace unique_ptr_test {

/// Counts the deaths of the copies that live in device memory.
struct mortal {
  int* deaths = nullptr;

  mortal() = default;
  mortal(const mortal&) = default;
  mortal& operator=(const mortal&) = default;
  IMPEL_HOST_DEVICE ~mortal() {
    if (deaths) ++*deaths;
  }
};

void watch(mortal* object, int* deaths) {
  *impel::device_ptr<int*>(reinterpret_cast<int**>(object)) = deaths;
}

TEST(UniquePtr, ReadsAndWritesItsObjectFromTheHost) {
  auto one = impel::make_unique<int>(7);
  *one += 1;
  impel::unique_ptr<const int> constant = std::move(one);
  EXPECT_EQ(*constant, 8);
  EXPECT_TRUE(one == nullptr && nullptr != constant);  // NOLINT(bugprone-use-after-move)
  EXPECT_EQ(constant.get_raw(), constant.get().get());
  EXPECT_EQ(*impel::make_unique<double>(), 0.0);
  EXPECT_TRUE(impel::make_unique_for_overwrite<int>());
}

TEST(UniquePtr, OwnsAnArray) {
  auto zeros = impel::make_unique<int[]>(3);
  auto unset = impel::make_unique_for_overwrite<int[]>(3);
  zeros[1] = 5;
  impel::copy_n(zeros.get(), 3, unset.get());
  const int* const address = unset.get_raw();
  swap(zeros, unset);
  EXPECT_EQ(zeros.get_raw(), address);
  EXPECT_EQ(test::to_host(zeros.get(), zeros.get() + 3), (std::vector<int>{0, 5, 0}));
  EXPECT_NE(zeros < unset, zeros >= unset);
  impel::unique_ptr<int[]> adopted(zeros.release().get());
  EXPECT_EQ(adopted[1], 5);
  static_assert(sizeof(adopted) == sizeof(int*));
}

TEST(UniquePtr, DestroysEachElementOnce) {
  test::vector<int> deaths(4);
  int* const counts = deaths.data().get();
  auto three = impel::make_unique<mortal[]>(3);
  auto one = impel::make_unique<mortal[]>(1);
  for (int i = 0; i < 3; ++i) watch(three.get_raw() + i, counts + i);
  watch(one.get_raw(), counts + 3);
  one = std::move(three);
  EXPECT_TRUE(test::same(deaths, {0, 0, 0, 1}));
  one.reset(impel::device_new<mortal>(2), 2);
  EXPECT_TRUE(test::same(deaths, {1, 1, 1, 1}));
  watch(one.get_raw() + 1, counts);
  one = nullptr;
  auto single = impel::make_unique<mortal>();
  watch(single.get_raw(), counts + 1);
  single.reset();
  EXPECT_TRUE(test::same(deaths, {2, 2, 1, 1}));
}

struct counting_delete {
  int calls = 0;

  void operator()(impel::device_ptr<int> object) {
    ++calls;
    impel::device_free(object);
  }
};

TEST(UniquePtr, CallsADeleterOfTheProgramsOwn) {
  counting_delete deleter;
  using borrower = impel::unique_ptr<int, counting_delete&>;
  static_assert(!std::is_constructible_v<borrower, impel::device_ptr<int>, counting_delete>);
  {
    borrower first(impel::device_new<int>(), deleter);
    const borrower second(std::move(first));
    const borrower empty(nullptr, deleter);
  }
  EXPECT_EQ(deleter.calls, 1);
}

struct front {
  int a;
};
struct back {
  int b;
};
struct whole : front, back {};

TEST(UniquePtr, RefusesABaseThatItCouldNotFree) {
  auto object = impel::make_unique<whole>();
  EXPECT_THROW(impel::unique_ptr<back>(std::move(object)), std::invalid_argument);
  ASSERT_TRUE(object);  // NOLINT(bugprone-use-after-move)
  const impel::unique_ptr<front> start(std::move(object));
  EXPECT_TRUE(start);
}

TEST(UniquePtr, LeavesAnUnqualifiedCallToTheStandard) {
  using std::make_unique;
  const std::unique_ptr<impel::device_ptr<int>> held =
      make_unique<impel::device_ptr<int>>(impel::device_ptr<int>());
  EXPECT_FALSE(*held);
}

}  // namespace unique_ptr_test
