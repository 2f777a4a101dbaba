// A 16-bit floating-point type that computes as float.
#pragma once

#include <cmath>
#include <cstdint>

namespace emulator::detail {

template <int FractionBits>
class short_float {
 public:
  short_float() = default;
  short_float(float value) : bits_(encode(value)) {}

  operator float() const {
    const float magnitude = decode(bits_ & ~sign_bit);
    return (bits_ & sign_bit) != 0 ? -magnitude : magnitude;
  }

 private:
  static constexpr int sign_bit = 0x8000;
  static constexpr int hidden_bit = 1 << FractionBits;
  static constexpr int infinity = sign_bit - hidden_bit;
  /// The least subnormal is 2 to this power.
  static constexpr int least_power = 2 - (1 << (14 - FractionBits)) - FractionBits;

  static float decode(int bits) {
    if (bits >= infinity) {
      return bits == infinity ? INFINITY : NAN;
    }
    const int scale = bits < hidden_bit ? 0 : bits / hidden_bit - 1;
    return std::ldexp(static_cast<float>(bits - scale * hidden_bit), least_power + scale);
  }

  static int encode_magnitude(float value) {
    if (!std::isfinite(value)) {
      return std::isnan(value) ? infinity + hidden_bit / 2 : infinity;
    }
    const int excess = value == 0 ? 0 : std::ilogb(value) - FractionBits - least_power;
    const int scale = excess < 0 ? 0 : excess;
    const float units = std::nearbyint(std::ldexp(value, -least_power - scale));
    const int bits = scale * hidden_bit + static_cast<int>(units);
    return bits < infinity ? bits : infinity;
  }

  static std::uint16_t encode(float value) {
    return static_cast<std::uint16_t>((std::signbit(value) ? sign_bit : 0) |
                                      encode_magnitude(std::fabs(value)));
  }

  std::uint16_t bits_;
};

}  // namespace emulator::detail
