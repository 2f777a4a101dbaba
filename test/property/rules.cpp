#include <cmath>
#include <limits>
#include <type_traits>

#include "code.h"

namespace property {
namespace {

template <class T>
struct number : coding<T> {
  using coding<T>::encode;
  using coding<T>::decode;

  static code make_key(std::uint64_t bits, std::uint64_t noise, bool any_bits) {
    if (std::is_integral_v<T> || any_bits) return encode(decode(bits));
    const auto whole = static_cast<T>(static_cast<std::int64_t>(bits));
    return encode(whole == 0 && noise % 2 == 0 ? static_cast<T>(-whole)
                                               : static_cast<T>(whole / 8));
  }

  static code make_value(std::uint64_t bits) {
    constexpr int length_bits = 23;
    constexpr int digits = std::numeric_limits<T>::digits;
    constexpr bool wraps = std::is_unsigned_v<T> || digits < length_bits;
    if (wraps) return encode(decode(bits));
    constexpr int kept = wraps ? 0 : digits - length_bits;
    return encode(static_cast<T>(static_cast<std::int64_t>(bits) >> (63 - kept)));
  }

  static bool less(code x, code y) {
    return !std::isnan(decode(x)) && (std::isnan(decode(y)) || decode(x) < decode(y));
  }

  static bool equal(code x, code y) { return decode(x) == decode(y); }
  static code add(code x, code y) { return encode(static_cast<T>(decode(x) + decode(y))); }
  static code change(code x) { return encode(static_cast<T>(decode(x) / 2)); }
  static long double number_of(code x) { return static_cast<long double>(decode(x)); }
  static code code_of(long double x) { return encode(static_cast<T>(x)); }
};

}  // namespace

template <class T>
const rules& number_rules() {
  using of = number<T>;
  static const rules all{8 * sizeof(T), of::make_key, of::make_value, of::less,      of::equal,
                         of::add,       of::add,      of::change,     of::number_of, of::code_of};
  return all;
}

template const rules& number_rules<std::uint8_t>();
template const rules& number_rules<std::int16_t>();
template const rules& number_rules<std::int32_t>();
template const rules& number_rules<std::uint32_t>();
template const rules& number_rules<std::uint64_t>();
template const rules& number_rules<std::int64_t>();
template const rules& number_rules<float>();
template const rules& number_rules<double>();

const rules& own_float_rules() {
  static const rules all = [] {
    rules floats = number_rules<float>();
    floats.make_key = [](std::uint64_t bits, std::uint64_t noise, bool /*any_bits*/) {
      return number<float>::make_key(bits, noise, false);
    };
    return floats;
  }();
  return all;
}

const rules& tagged_rules() {
  using namespace tagged;
  const auto make_key = [](std::uint64_t bits, std::uint64_t noise, bool /*any_bits*/) -> code {
    return static_cast<std::uint32_t>(bits << tag_bits | (noise & tag_mask));
  };
  const auto make_value = [](std::uint64_t bits) -> code { return bits >> 32; };
  static const rules all{32 - tag_bits, make_key, make_value, less, equal, add, chain, change};
  return all;
}

}  // namespace property
