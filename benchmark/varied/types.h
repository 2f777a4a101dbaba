// The main operations on another element type.
#pragma once

#include "../rows/ordering.h"
#include "../rows/reductions.h"
#include "../rows/streaming.h"

namespace bench {

template <class T>
bool add_type(const char* name) {
  return add_variant(name, {},
                     {{"reduce", time_reduce<T>},
                      {"inclusive_scan", time_inclusive_scan<T>},
                      {"copy_if", time_copy_if<T>},
                      {"sort", time_sort<T>},
                      {"merge", time_merge<T>}});
}

}  // namespace bench
