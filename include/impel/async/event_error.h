// What a future or an event throws when it is asked for what it does not have.
#pragma once

#include "../core/error.h"

IMPEL_NAMESPACE_BEGIN

/// What a future or an event lacked, as the `code()` of an event_error.
enum class event_errc { unknown_event_error, no_state, no_content, last_event_error };

inline const error_category& event_category() {
  struct category final : error_category {
    const char* name() const noexcept override { return "event"; }

    std::string message(int code) const override {
      return code == static_cast<int>(event_errc::no_content)
                 ? "impel: this future has no result; assign it the result of an impel::async call."
                 : "impel: this event has no stream; assign it the result of an impel::async call "
                   "on a GPU.";
    }
  };
  static const category instance{};
  return instance;
}

/// What a future throws when it is asked for a result that it does not have.
class event_error : public std::logic_error {
 public:
  explicit event_error(error_code code) : std::logic_error(code.message()), code_(code) {}
  explicit event_error(event_errc cause)
      : event_error(error_code(static_cast<int>(cause), event_category())) {}

  const error_code& code() const noexcept { return code_; }

  friend bool operator==(const event_error& a, const event_error& b) noexcept {
    return a.code_ == b.code_;
  }

 private:
  error_code code_;
};

IMPEL_NAMESPACE_END
