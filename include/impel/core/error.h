// The exceptions that the library throws. Codes and categories are the standard library's.
#pragma once

#include <cerrno>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>

#include "config.h"

IMPEL_NAMESPACE_BEGIN
namespace system {

using std::errc;
using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::is_error_code_enum;
using std::is_error_condition_enum;
using std::make_error_code;
using std::make_error_condition;
using std::system_category;

/// A failure that a backend's runtime reported. `code()` holds the runtime's own error number.
class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

/// A failed allocation, with a message that says what was asked for.
class bad_alloc : public std::bad_alloc {
 public:
  /// `where` names the call or the kind of memory.
  IMPEL_COLD bad_alloc(std::size_t bytes, const char* where)
      : message_("impel: cannot allocate " + std::to_string(bytes) + " bytes (" + where + ")") {}

  IMPEL_COLD explicit bad_alloc(const std::string& cause) : message_("std::bad_alloc: " + cause) {}

  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // Unlike a string, it copies without throwing.
};

}  // namespace system

using system::bad_alloc;
using system::errc;
using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::is_error_code_enum;
using system::is_error_condition_enum;
using system::make_error_code;
using system::make_error_condition;
using system::system_category;
using system::system_error;

IMPEL_NAMESPACE_END
