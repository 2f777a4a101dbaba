// Reports a call that breaks its contract in a way that only shows at run time.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Throws std::invalid_argument with "impel::`call`: " and the text, which is formatted as by
/// printf and gives the cause and then the cure.
[[noreturn]] __attribute__((cold, format(printf, 2, 3))) inline void report_misuse(
    const char* call, const char* format, ...) {
  char text[512];
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(text, sizeof text, format, values);
  va_end(values);
#if defined(__cpp_exceptions)
  throw std::invalid_argument(std::string("impel::") + call + ": " + text);
#else
  std::fprintf(stderr, "impel::%s: %s\n", call, text);
  std::abort();
#endif
}

/// Unless `holds`, throws std::invalid_argument or, inside a kernel, traps.
IMPEL_HOST_DEVICE inline void require_that(bool holds, [[maybe_unused]] const char* call,
                                           [[maybe_unused]] const char* cause_and_cure) {
  if (holds) return;
#if IMPEL_DEVICE_PASS
  trap();
#else
  report_misuse(call, "%s", cause_and_cure);
#endif
}

}  // namespace detail
IMPEL_NAMESPACE_END
