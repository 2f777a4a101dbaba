// build: emulated cuda
#include <emulator.h>

#include "primitive_checks.h"

namespace small_device_test {

/// The 64 KiB of shared memory that sm_75 has, where the tuning table asks for more.
class SmallDevice : public testing::Test {
 protected:
  void SetUp() override { emulator::settings().shared_memory_per_block = std::size_t{64} << 10; }

 private:
  emulator::saved_settings usual_;
};

TEST_F(SmallDevice, TilesShrinkToFit) {
  elements::check_every_primitive<elements::word>({{70001, 1, 5000, 3}});
  elements::check_every_primitive<elements::blob<64, 8>>({{3001, 1, 256, 9}});
}

TEST_F(SmallDevice, RadixTilesShrinkToFit) {
  auto keys = test::random_values<std::int64_t>(100003);
  auto device_keys = test::to_device(keys);
  auto values = device_keys;
  impel::sort_by_key(test::policy(), device_keys.begin(), device_keys.end(), values.begin());
  std::sort(keys.begin(), keys.end());
  EXPECT_TRUE(test::same(values, keys));
}

}  // namespace small_device_test
