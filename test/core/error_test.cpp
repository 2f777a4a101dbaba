#include <gtest/gtest.h>
#include <impel/system_error.h>

namespace error_test {

TEST(Errors, SystemErrorCarriesItsCodeAndPlace) {
  const impel::system_error error(EDOM, impel::generic_category(), "sort");
  const std::runtime_error& general = error;
  EXPECT_EQ(error.code(), impel::errc::argument_out_of_domain);
  EXPECT_EQ(std::string(general.what()).find("sort"), 0U);
}

TEST(Errors, BadAllocNamesTheSize) {
  const impel::bad_alloc error(12345, "sort");
  const std::bad_alloc& general = error;
  EXPECT_STREQ(general.what(), "impel: cannot allocate 12345 bytes (sort)");
}

}  // namespace error_test
