#include <impel/memory/mr/sync_pool.h>
#include <impel/memory/mr/tls_pool.h>
#include <impel/memory/per_device_resource.h>

#include <cstdint>
#include <cstring>
#include <thread>

#include "support/support.h"

namespace pool_test {

namespace mr = impel::mr;

struct metered final : mr::new_delete_resource_base {
  std::size_t held = 0;
  std::size_t limit = SIZE_MAX;
  int calls = 0;

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (held + bytes > limit) throw std::bad_alloc();
    held += bytes;
    ++calls;
    return new_delete_resource_base::do_allocate(bytes, alignment);
  }

  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    held -= bytes;
    new_delete_resource_base::do_deallocate(memory, bytes, alignment);
  }
};

using pool = mr::unsynchronized_pool_resource<metered>;

inline mr::pool_options small_blocks() {
  mr::pool_options options = pool::get_default_options();
  options.largest_block_size = 256;
  return options;
}

/// Fills each block with a mark of its own, which any overlap would spoil.
inline void expect_separate_aligned_blocks(mr::memory_resource<>& resource, std::uint64_t seed) {
  struct block {
    unsigned char* start;
    std::size_t bytes;
    std::size_t alignment;
    unsigned char mark;
  };
  std::vector<block> live;
  test::random_bits bits(seed);
  for (int step = 0; step < 3000 || !live.empty(); ++step) {
    if (step < 3000 && (live.empty() || bits.below(5) < 3)) {
      block made{nullptr, bits.below(600), std::size_t{1} << bits.below(8),
                 static_cast<unsigned char>(bits())};
      made.start = static_cast<unsigned char*>(resource.allocate(made.bytes, made.alignment));
      ASSERT_EQ(reinterpret_cast<std::uintptr_t>(made.start) % made.alignment, 0U);
      std::memset(made.start, made.mark, made.bytes);
      live.push_back(made);
    } else {
      std::swap(live[bits.below(live.size())], live.back());
      const block old = live.back();
      live.pop_back();
      ASSERT_EQ(std::count(old.start, old.start + old.bytes, old.mark),
                static_cast<std::ptrdiff_t>(old.bytes));
      resource.deallocate(old.start, old.bytes, old.alignment);
    }
  }
}

TEST(Pool, GivesSeparateAlignedBlocksAndReturnsAllMemory) {
  metered upstream;
  metered books;
  {
    mr::disjoint_unsynchronized_pool_resource<metered, metered> resource(&upstream, &books,
                                                                         small_blocks());
    expect_separate_aligned_blocks(resource, 1);
    EXPECT_GT(books.held, 0U);
    resource.release();
    EXPECT_EQ(upstream.held, 0U);
    expect_separate_aligned_blocks(resource, 2);
  }
  EXPECT_EQ(upstream.held, 0U);
  EXPECT_EQ(books.held, 0U);
}

TEST(Pool, ServesSmallRequestsFromOneChunkAndReusesThem) {
  metered upstream;
  pool resource(&upstream);
  void* first = resource.allocate(12);
  EXPECT_NE(resource.allocate(16), first);
  resource.deallocate(first, 12);
  EXPECT_EQ(resource.allocate(9), first);
  EXPECT_EQ(upstream.calls, 1);
}

TEST(Pool, ReusesTheSmallestOversizedBlockThatIsNotFarTooLarge) {
  metered upstream;
  pool resource(&upstream, small_blocks());
  void* huge = resource.allocate(100000);
  void* large = resource.allocate(4000);
  void* medium = resource.allocate(2000);
  resource.deallocate(huge, 100000);
  resource.deallocate(large, 4000);
  resource.deallocate(medium, 2000);
  EXPECT_EQ(resource.allocate(1000), medium);
  EXPECT_EQ(resource.allocate(1000), large);
  EXPECT_NE(resource.allocate(1000), huge);
}

TEST(Pool, ReturnsOversizedBlocksAtOnceWhenToldNotToCache) {
  metered upstream;
  mr::pool_options options = small_blocks();
  options.cache_oversized = false;
  pool resource(&upstream, options);
  resource.deallocate(resource.allocate(1000), 1000);
  EXPECT_EQ(upstream.held, 0U);
}

TEST(Pool, GivesUpItsCacheBeforeItRunsOutOfMemory) {
  metered upstream;
  upstream.limit = 2500;
  pool resource(&upstream, small_blocks());
  resource.deallocate(resource.allocate(1000), 1000);
  EXPECT_NE(resource.allocate(2000), nullptr);
  EXPECT_THROW(static_cast<void>(resource.allocate(2000)), std::bad_alloc);
}

TEST(Pool, GivesUpItsIdleChunksBeforeItRunsOutOfMemory) {
  metered upstream;
  pool resource(&upstream, small_blocks());
  void* const kept = resource.allocate(64);
  const std::size_t first_chunk = upstream.held;
  std::vector<void*> blocks(500);
  for (void*& block : blocks) block = resource.allocate(64);
  for (void* const block : blocks) resource.deallocate(block, 64);
  upstream.limit = upstream.held;
  EXPECT_NE(resource.allocate(2000), nullptr);
  EXPECT_EQ(upstream.held, first_chunk + 2000);
  upstream.limit = SIZE_MAX;
  for (void*& block : blocks) block = resource.allocate(64);
  EXPECT_EQ(std::count(blocks.begin(), blocks.end(), kept), 0);
}

TEST(Pool, HoldsNothingWhenSqueezedIdleAndWorksOn) {
  metered upstream;
  mr::synchronized_pool_resource<metered> resource(&upstream, small_blocks());
  for (const std::uint64_t seed : {1U, 2U}) {
    expect_separate_aligned_blocks(resource, seed);
    EXPECT_GT(upstream.held, 0U);
    resource.squeeze();
    EXPECT_EQ(upstream.held, 0U);
  }
}

TEST(Pool, ChoosesAnAlignmentThatIsLeftUnset) {
  metered upstream;
  mr::pool_options options = small_blocks();
  options.alignment = 0;
  pool resource(&upstream, options);
  EXPECT_NE(resource.allocate(32), resource.allocate(32));
  EXPECT_EQ(upstream.calls, 1);
  expect_separate_aligned_blocks(resource, 3);
}

TEST(Pool, RefusesContradictoryOptions) {
  mr::pool_options options = pool::get_default_options();
  options.smallest_block_size = 24;
  EXPECT_THROW(pool{options}, std::invalid_argument);
  options = pool::get_default_options();
  options.max_bytes_per_chunk = options.largest_block_size;
  EXPECT_THROW(pool{options}, std::invalid_argument);
}

TEST(Pool, IsSharedByThreadsWhenSynchronized) {
  metered upstream;
  mr::synchronized_pool_resource<metered> resource(&upstream, small_blocks());
  std::thread other([&] { expect_separate_aligned_blocks(resource, 1); });
  expect_separate_aligned_blocks(resource, 2);
  other.join();
  resource.release();
  EXPECT_EQ(upstream.held, 0U);
}

TEST(Pool, BelongsToItsThreadWhenThreadLocal) {
  metered upstream;
  std::thread([&] {
    EXPECT_THROW(mr::tls_pool<metered>(), std::invalid_argument);
    pool& own = mr::tls_pool(&upstream);
    EXPECT_EQ(&mr::tls_pool<metered>(), &own);
    EXPECT_NE(own.allocate(1), nullptr);
    std::thread([&] { EXPECT_NE(&mr::tls_pool(&upstream), &own); }).join();
  }).join();
  EXPECT_EQ(upstream.calls, 1);
  EXPECT_EQ(upstream.held, 0U);
}

using device_pool = mr::unsynchronized_pool_resource<impel::device_memory_resource>;

TEST(Pool, BacksADeviceVectorThroughAPolymorphicAllocator) {
  using address = impel::device_memory_resource::pointer;
  using allocator = mr::polymorphic_allocator<int, address>;
  device_pool resource;
  mr::polymorphic_adaptor_resource<address> adaptor(&resource);
  const auto first = impel::device_vector<int, allocator>(3, allocator(&adaptor)).data();
  const impel::device_vector<int, allocator> items({1, 2, 3}, &adaptor);
  EXPECT_EQ(items.data(), first);
  EXPECT_TRUE(test::same(items, {1, 2, 3}));
}

TEST(PerDeviceAllocator, SharesOneResourceOnADevice) {
  using allocator = impel::per_device_allocator<int, device_pool, impel::device_system_tag>;
  EXPECT_EQ(allocator().resource(), impel::get_per_device_resource<device_pool>(impel::device));
  EXPECT_TRUE(allocator() == allocator());
  allocator().deallocate(allocator().allocate(3), 3);
}

}  // namespace pool_test
