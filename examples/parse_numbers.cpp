// Reads a text with one number on each line. A selection finds where the lines start, and a fold of
// each line's digits gives its value.
// Cost: two passes over the text, which is O(n) work, and 4 bytes for each letter.
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/segmented.h>

#include <string>

#include "check.h"
#include "pipelines/scramble.h"

/// Some digits: their value, and ten to the power of their number.
struct digits {
  unsigned value = 0;
  unsigned scale = 1;
};

struct digits_of_letter {
  IMPEL_HOST_DEVICE digits operator()(char letter) const {
    return letter == '\n' ? digits{} : digits{static_cast<unsigned>(letter - '0'), 10};
  }
};

struct append {
  IMPEL_HOST_DEVICE digits operator()(digits front, digits back) const {
    return {front.value * back.scale + back.value, front.scale * back.scale};
  }
};

struct value_of {
  IMPEL_HOST_DEVICE unsigned operator()(digits number) const { return number.value; }
};

int main() {
  impel::host_vector<unsigned> expected;
  std::string written;
  for (int line = 0; line < 20000; ++line) {
    expected.push_back(example::scramble(line, 1) >> line % 32);
    written += std::to_string(expected.back()) + '\n';
  }

  using impel::placeholders::_1;
  const auto policy = impel::device;
  const impel::device_vector<char> text(written.begin(), written.end());
  impel::device_vector<int> starts(text.size() + 1);
  const auto after_each = impel::iota(1, static_cast<int>(starts.size()));
  starts.erase(impel::copy_if(policy, after_each, text, starts.begin() + 1, _1 == '\n'),
               starts.end());

  impel::device_vector<unsigned> numbers(starts.size() - 1);
  impel::segmented_reduce(policy, text | impel::transform(digits_of_letter{}), starts,
                          impel::make_transform_output_iterator(numbers.begin(), value_of{}),
                          digits{}, append{});
  example::check(numbers == expected, "the numbers are those that were written");
}
