// What a file with neither switch does for the tests beside it.
#pragma once

#include <impel/device_vector.h>

namespace plain {

impel::device_vector<int> make_vector(std::size_t n);
void free_vector(impel::device_vector<int>& v);

/// A misuse that does nothing when it goes unreported.
void copy_backward_range(impel::device_vector<int>& v);

}  // namespace plain
