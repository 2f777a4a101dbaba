// What engines and distributions share: ranges, wide arithmetic, comparison and text form.
#pragma once

#include <iosfwd>

#include "../core/tuple.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

__extension__ using uint128 = unsigned __int128;
__extension__ using int128 = __int128;

template <class UInt>
inline constexpr std::size_t bits_of = sizeof(UInt) * 8;

/// The number whose lowest `count` bits are set.
template <class UInt>
IMPEL_HOST_DEVICE constexpr UInt low_bits(std::size_t count) {
  return static_cast<UInt>(count >= 64 ? ~0ULL : (1ULL << count) - 1);
}

/// An engine's least and greatest output. Ours have constants where the standard's have functions.
template <class Engine, class = void>
struct range_of {
  static constexpr auto least = Engine::min;
  static constexpr auto span = Engine::max - Engine::min;
};

template <class Engine>
struct range_of<Engine, std::enable_if_t<std::is_function_v<decltype(Engine::min)>>> {
  static constexpr auto least = Engine::min();
  static constexpr auto span = Engine::max() - Engine::min();
};

/// Sets a stream to a form that reads back exactly, until the end of the scope.
template <class Stream>
class exact_format {
 public:
  explicit exact_format(Stream& stream)
      : stream_(stream),
        flags_(stream.flags(Stream::dec | Stream::left | Stream::skipws)),
        precision_(stream.precision(digits_of_any_real)) {}
  exact_format(const exact_format&) = delete;
  exact_format& operator=(const exact_format&) = delete;

  ~exact_format() {
    stream_.flags(flags_);
    stream_.precision(precision_);
  }

 private:
  static constexpr int digits_of_any_real = 21;

  Stream& stream_;
  typename Stream::fmtflags flags_;
  std::ptrdiff_t precision_;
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

/// The base of a distribution that two numbers describe. `Self` supplies
/// `static draw(engine, parameters)`.
template <class Self, class T>
class distribution : public with_state<Self> {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  template <class Engine>
  IMPEL_HOST_DEVICE T operator()(Engine& engine) const {
    return Self::draw(engine, parameters_);
  }

  template <class Engine>
  IMPEL_HOST_DEVICE T operator()(Engine& engine, const param_type& parameters) const {
    return Self::draw(engine, parameters);
  }

  IMPEL_HOST_DEVICE param_type param() const { return parameters_; }
  IMPEL_HOST_DEVICE void param(const param_type& parameters) { parameters_ = parameters; }

  /// Has no effect, since no draw depends on an earlier one.
  IMPEL_HOST_DEVICE void reset() {}

  IMPEL_HOST_DEVICE friend bool operator==(const Self& a, const Self& b) {
    return a.param() == b.param();
  }

 protected:
  IMPEL_HOST_DEVICE explicit distribution(const param_type& parameters) : parameters_(parameters) {}

 private:
  friend with_state<Self>;

  template <class Stream>
  void write(Stream& out) const {
    out << +parameters_.first << ' ' << +parameters_.second;
  }

  template <class Stream>
  void read(Stream& in) {
    decltype(+T{}) first{};  // Promoted, so that a char is read as a number.
    decltype(+T{}) second{};
    in >> first >> second;
    parameters_ = param_type(first, second);
  }

  param_type parameters_;
};

}  // namespace detail::randomness
IMPEL_NAMESPACE_END
