// Comparison and text form, for every engine and distribution.
#pragma once

#include <iosfwd>

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// Sets a stream to a form that reads back exactly, until the end of the scope.
template <class Stream>
class exact_format {
 public:
  explicit exact_format(Stream& stream)
      : stream_(stream),
        flags_(stream.flags(Stream::dec | Stream::left | Stream::skipws)),
        precision_(stream.precision(digits_of_any_real)),
        fill_(stream.fill(stream.widen(' '))) {}
  exact_format(const exact_format&) = delete;
  exact_format& operator=(const exact_format&) = delete;

  ~exact_format() {
    stream_.flags(flags_);
    stream_.precision(precision_);
    stream_.fill(fill_);
  }

 private:
  static constexpr int digits_of_any_real = 21;

  Stream& stream_;
  typename Stream::fmtflags flags_;
  std::ptrdiff_t precision_;
  typename Stream::char_type fill_;
};

/// The base of every engine and distribution. `Self` supplies `operator==`, and `write(stream)`
/// and `read(stream)` for its state as numbers between spaces.
template <class Self>
struct with_state {
  IMPEL_HOST_DEVICE friend bool operator!=(const Self& a, const Self& b) { return !(a == b); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const Self& self) {
    const exact_format<std::basic_ostream<Char, Traits>> format(out);
    with_state::write(self, out);
    return out;
  }

  /// Leaves `self` as it was if the text is malformed.
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      Self& self) {
    const exact_format<std::basic_istream<Char, Traits>> format(in);
    Self parsed = self;
    with_state::read(parsed, in);
    if (in) self = parsed;
    return in;
  }

 private:
  template <class Stream>
  static void write(const Self& self, Stream& out) {
    self.write(out);
  }

  template <class Stream>
  static void read(Self& self, Stream& in) {
    self.read(in);
  }
};

}  // namespace detail::randomness
IMPEL_NAMESPACE_END
