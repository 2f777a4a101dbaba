// What the distributions share.
#pragma once

#include "../core/pair.h"
#include "with_state.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// A uniform draw is left as Thrust has it while it is uneven by at most one part in this.
inline constexpr int evenness = 1024;

/// An engine's least and greatest output. Ours have constants where the standard's have functions.
template <class Engine, class = void>
struct range_of {
  static constexpr auto least = Engine::min;
  static constexpr auto span = Engine::max - Engine::min;
};

template <class Engine>
struct range_of<Engine, std::enable_if_t<std::is_function_v<decltype(Engine::min)>>> {
  static constexpr auto least = (Engine::min)();
  static constexpr auto span = (Engine::max)() - (Engine::min)();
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
